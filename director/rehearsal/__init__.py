"""Hired Stars play an adventure, or rolled jobs, with the app in the chair. Nothing is saved."""
