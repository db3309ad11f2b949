"""One adventure as a Markdown file. docs/adventure-files.md describes the format."""
