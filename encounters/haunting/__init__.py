"""What ghosts do to people, and what becomes of ghosts."""
