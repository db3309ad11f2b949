"""Pages, links, Markdown and reading the log."""
