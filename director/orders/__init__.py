"""Playing by post: what a Star does while their player is away, and rounds that end by themselves."""
