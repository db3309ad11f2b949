"""Where a scene seems to be: its backdrop, its light and its sounds."""
