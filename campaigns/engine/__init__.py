"""The one way to change a campaign, the table that it keeps, and undo."""
