"""What every app's pages and forms are built from, and the pages about a campaign's members."""
