class Unreadable(ValueError):
    """The input is refused whole. The message is for the Ghostmaster: where, and why."""

    @classmethod
    def at(cls, place: str, cause: str) -> "Unreadable":
        return cls(f"{place}: {cause}")


def quote(text: str) -> str:
    """A short, printable excerpt for a message."""
    excerpt = " ".join("".join(c if c.isprintable() else " " for c in text[:60]).split())
    return f"“{excerpt}…”" if len(text) > 60 else f"“{excerpt}”"
