"""A season: a villain whose scheme shows through the jobs, and comes to a finale."""
