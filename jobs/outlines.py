"""The shapes that a job can take. Each is a file in `content/outlines/`: facts in TOML, then scenes."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

CONTENT = Path(__file__).parent / "content"


class Regular(Struct, frozen=True):
    """An Extra who comes with the outline, and is the same person each time."""

    name: str
    goal: str
    manner: str
    notes: str


class Outline(Struct, frozen=True, forbid_unknown_fields=True):
    slug: str
    name: str
    pitch: str
    # Ends the sentence that states the fee.
    terms: str
    # What the client adds when pressed.
    plea: str
    # Follows the reason for the haunting.
    truth: str
    # Each scene's text, by its title, which names a plain place.
    scenes: dict[str, str]
    # Follows the complaint.
    call: str = ""
    # The twists that would contradict or repeat it, by name.
    avoids: tuple[str, ...] = ()
    extras: tuple[Regular, ...] = ()
    # A second, feeble ghost.
    has_a_lodger: bool = False


def sections(text: str) -> dict[str, str]:
    sections = f"\n{text}".split("\n# ")[1:]
    return {heading: body.strip() for heading, _, body in (each.partition("\n") for each in sections)}


def _read(file: Path) -> Outline:
    _, facts, scenes = file.read_text(encoding="utf-8").split("+++\n")
    return msgspec.convert(tomllib.loads(facts) | {"slug": file.stem, "scenes": sections(scenes)}, Outline)


@cache
def outlines() -> Mapping[str, Outline]:
    return {file.stem: _read(file) for file in sorted(CONTENT.glob("outlines/*.md"))}


@cache
def passages() -> Mapping[str, str]:
    return sections((CONTENT / "passages.md").read_text(encoding="utf-8"))
