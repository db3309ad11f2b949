from dataclasses import dataclass, field


@dataclass(frozen=True)
class Document:
    """A write-up as ordinary Markdown, whatever it came as."""

    markdown: str
    # Pictures and maps as they came, by the names that the Markdown gives them.
    files: dict[str, bytes] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    # From its metadata or its file's name, for a text that has no title of its own.
    title: str = ""
    # Its author never saw this Markdown, so neither its line numbers nor its headings' wording are theirs.
    converted: bool = False
