"""What the log's lines are made of, and who may read which."""
