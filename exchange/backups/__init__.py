"""A whole installation as one file: accounts, links, every campaign and the secret key."""
