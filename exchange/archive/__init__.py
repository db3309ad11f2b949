"""A whole campaign as one file. docs/data.md describes the format."""
