"""An adventure as scenes: Markdown whose rolls, clues and names become the Ghostmaster's buttons."""
