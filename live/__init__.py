"""Server-sent event streams that keep open pages current. Nothing here knows the game."""
