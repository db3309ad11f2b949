class Refusal(Exception):
    """Something the game does not allow, in words for the person who tried it."""
