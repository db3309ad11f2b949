"""The app in the Ghostmaster's chair."""
