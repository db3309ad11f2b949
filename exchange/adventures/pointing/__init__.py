"""Correcting a text by selecting some of it and saying what it is."""
