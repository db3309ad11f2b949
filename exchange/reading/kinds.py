"""Whether a draft is a Star, an Extra or a ghost."""

from collections.abc import Callable, Collection

from .drafts import Draft
from .labels import kind_named
from .records import Kind
from .values import is_blank

# The kinds of those in the campaign who have this name.
Namesakes = Callable[[str], Collection[Kind]]

PEOPLE: tuple[Kind, ...] = ("star", "extra")
_ONLY_GHOSTS = {"power", "ectopresence"}
_ONLY_PEOPLE = {"muscles", "moves", "brownie_points", "talents"}
_MOSTLY_GHOSTS = {"touch", "abilities", "ghost_class", "materialized"}


def nobody(name: str) -> Collection[Kind]:
    return ()


def take_kind(draft: Draft, namesakes: Namesakes) -> Kind:
    """What the input says, or else what the campaign already has by that name, or else a guess."""
    if stated := _stated(draft):
        return stated
    filled = {entry.field for entry in draft.entries if not is_blank(entry.text)}
    if filled & _ONLY_GHOSTS and not draft.is_person:
        return "ghost"
    is_person = draft.is_person or bool(filled & _ONLY_PEOPLE)
    looks_like_a_ghost = not is_person and bool(filled & _MOSTLY_GHOSTS)
    if draft.likely_kind:
        return "ghost" if looks_like_a_ghost else draft.likely_kind

    columns = {entry.field for entry in draft.entries}
    among_ghosts = columns & _ONLY_GHOSTS or (columns & _MOSTLY_GHOSTS and not columns & _ONLY_PEOPLE)
    guess: Kind = "ghost" if looks_like_a_ghost or (among_ghosts and not is_person) else "star"
    name = next((entry.text for entry in draft.entries if entry.field == "name" and entry.text), "")
    here = sorted(kind for kind in namesakes(name) if kind in PEOPLE or not is_person)
    if len(here) > 1:
        draft.warn(draft.place, "more than one kind of character has this name. Add a Kind to choose.")
    if here:
        return guess if guess in here else here[0]
    if guess == "star" and "brownie_points" not in filled:
        draft.warn(draft.place, "nothing says whether this is a Star or an Extra, so it is read as a Star.")
    return guess


def _stated(draft: Draft) -> Kind | None:
    entries = draft.take("kind")
    kinds = {kind for entry in entries if (kind := kind_named(entry.text))}
    if len(kinds) > 1:
        raise entries[-1].refusal(f"one record cannot be both {' and '.join(sorted(kinds))}.")
    draft.entries += [entry for entry in entries if not kind_named(entry.text)]
    return kinds.pop() if kinds else None
