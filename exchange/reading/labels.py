"""The ways people spell the name of each field."""

import re

from .records import TRAITS, Kind
from .text import comparable

SPELLINGS = {
    "name": ("name", "character name", "ghost name", "star name"),
    "kind": ("kind", "type"),
    "brains": ("brains", "brain", "brn"),
    "muscles": ("muscles", "muscle", "mus"),
    "moves": ("moves", "move", "mov"),
    "cool": ("cool",),
    "power": ("power", "pwr"),
    "ectopresence": ("ectopresence", "ecto presence", "max ectopresence"),
    "brownie_points": ("brownie points", "brownie point", "brownie pts", "brownies", "bp", "bps"),
    "touch": ("touch result", "touch"),
    "goal": ("goal", "goals"),
    "mannerisms": ("mannerisms", "mannerism", "distinctive mannerisms", "distinctive mannerism"),
    "history": ("history", "background", "backstory"),
    "notes": ("notes", "note"),
    "secret_notes": ("gm notes", "gm's notes", "gm’s notes", "ghostmaster notes", "secret notes"),
    "ghost_class": ("class", "ghost class"),
    "materialized": ("materialized", "materialised", "materialized for good", "materialised for good"),
    "abilities": (
        "ghostly abilities",
        "ghostly ability",
        "special abilities",
        "abilities",
        "ability",
        "powers",
    ),
    "victim_form": ("turns victims into", "victim form"),
    "slaves": ("slaves",),
    "looks_like": ("looks like",),
    "beyond_reason": ("beyond reason", "cannot be reasoned with"),
    "face": ("face code",),
    "talents": ("talents", "talent"),
    **{f"{trait}_talent": (f"{trait} talent", f"{trait} talents", f"talent {trait}") for trait in TRAITS},
    # Common on published cards. Knowing them tells where the field before them ends.
    "aside": ("weaknesses", "weakness", "concept", "description", "equipment", "residence", "phone", "telex"),
}
SCORES = frozenset({*TRAITS, "power"})
NUMBERS = SCORES | {"ectopresence", "brownie_points"}
SHORT_TEXTS = frozenset({"goal", "mannerisms", "victim_form", "looks_like"})
LONG_TEXTS = frozenset({"history", "notes", "secret_notes", "aside"})
SINGLES = NUMBERS | {"name", "touch", "goal", "mannerisms", "history"}

_FIELDS = {comparable(spelling): field for field, spellings in SPELLINGS.items() for spelling in spellings}
_COLUMNS = _FIELDS | dict.fromkeys(("ghost", "star", "extra", "character", "npc", "entity"), "name")
_COLUMN_REMARK = re.compile(r"\([^()]*\)$|\d$")
_NUMBERED = ("abilities", "talents", "notes", "secret_notes")
_SECTION = re.compile(
    r"(?:the|game|basic|base|character|ghost|personal|and)*+"
    r"(?:traits?|stats|statblock|statistics|attributes|characteristics|scores|sheet|details|info|vitals"
    r"|appearance|personality|bio|biography|gear)(?:(?:and)?(?:talents|skills|abilities))?"
)
_KINDS: dict[str, Kind] = {
    "star": "star",
    "pc": "star",
    "player": "star",
    "ghostbuster": "star",
    "extra": "extra",
    "npc": "extra",
    "ghost": "ghost",
}


def field_labelled(label: str) -> str | None:
    return _FIELDS.get(comparable(label))


def field_of_column(heading: str) -> str | None:
    """Columns may also be numbered or annotated: `Ability 2`, `Power (dice)`."""
    if len(heading) > 60:
        return None
    if field := _COLUMNS.get(comparable(heading)):
        return field
    field = field_labelled(_COLUMN_REMARK.sub("", heading))
    return None if heading[-1:].isdigit() and field not in _NUMBERED else field


def is_section(heading: str) -> bool:
    """Whether it heads a part of a sheet: `TRAITS (Base/Now)`, `Game statistics`."""
    return len(heading) <= 60 and bool(_SECTION.fullmatch(comparable(heading.partition("(")[0])))


def kind_named(word: str) -> Kind | None:
    return _KINDS.get(comparable(word).removesuffix("s"))
