"""Tracks, the clues that are played on them, and laying a ghost to rest, which is one."""
