"""The game as pure functions: no Django, no clock, and every die passed in."""
