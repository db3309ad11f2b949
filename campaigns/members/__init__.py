"""Who sits at the table, and what their seat lets them know."""
