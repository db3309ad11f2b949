"""From the records that were read to Stars, Extras and ghost cards in a campaign."""
