"""A player's page, and the pager that follows them."""
