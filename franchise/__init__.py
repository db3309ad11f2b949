"""Running the business: the cash book, bills, upgrades, reputation and the weeks between jobs."""
