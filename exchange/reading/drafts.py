"""What every layout is first read into: labelled pieces of text that remember their place."""

from dataclasses import dataclass, field

from .errors import Unreadable, quote
from .limits import MAX_FIELDS
from .records import Kind


@dataclass(frozen=True)
class DraftField:
    field: str
    label: str
    text: str
    place: str
    run_together: bool = False
    # Not in the input, but what its format means by leaving the field out.
    is_default: bool = False

    def __str__(self) -> str:
        return f"{self.label}: {self.text}" if self.label else self.text

    def refusal(self, cause: str) -> Unreadable:
        return Unreadable.at(self.place, cause)


@dataclass
class Draft:
    place: str
    likely_kind: Kind | None = None
    entries: list[DraftField] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    amid_prose: bool = False
    # A Star or an Extra, whatever its fields suggest.
    is_person: bool = False

    def add(self, entry: DraftField) -> None:
        if len(self.entries) == MAX_FIELDS:
            raise entry.refusal(f"one record has more than {MAX_FIELDS:,} fields.")
        self.entries.append(entry)

    def take(self, *fields: str) -> list[DraftField]:
        """Remove these fields and return them. Whatever is never taken ends in the notes."""
        taken = [entry for entry in self.entries if entry.field in fields]
        self.entries = [entry for entry in self.entries if entry.field not in fields]
        return taken

    def warn(self, place: str, message: str) -> None:
        self.warnings.append(f"{place}: {message}")

    def set_aside(self, place: str, text: str, reason: str = "fits no field") -> None:
        if len(self.notes) >= MAX_FIELDS:
            raise Unreadable.at(place, f"one record has more than {MAX_FIELDS:,} remarks that fit no field.")
        self.notes.append(text)
        self.warn(place, f"{quote(text)} {reason}, so it is kept in the notes.")
