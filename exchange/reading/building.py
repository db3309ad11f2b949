"""From a draft to a checked record."""

import re
from dataclasses import replace
from typing import Literal

from .abilities import Catalogue, read_abilities
from .drafts import Draft, DraftField
from .errors import Unreadable
from .kinds import Namesakes, nobody, take_kind
from .limits import MAX_BROWNIE_POINTS, MAX_LONG_TEXT, MAX_NAME, MAX_SHORT_TEXT
from .records import TRAITS, GhostRecord, PersonRecord, Record
from .talents import place_talents, read_talents
from .text import comparable
from .values import (
    ANSWERS,
    CLASSES,
    TOUCHES,
    is_blank,
    take_choice,
    take_history,
    take_name,
    take_number,
    take_short_text,
    take_slaves,
)

_FACE_CODE = re.compile(r"[\w-]{1,200}", re.ASCII)
_UNSTORABLE = re.compile(r"[\0\ud800-\udfff]")
_PRIVATE = re.compile(
    r"^[^\w\n]{0,4}(?:(?:for[ ](?:the[ ])?)?(?:gm|dm|ghostmaster)(?:['’]s)?|secrets?|private|hidden)"
    r"(?:[ _-]?(?:notes?|only|info|secrets?|eyes[ ]only))?[^\w\n]{0,3}?(?::|$)",
    re.IGNORECASE | re.MULTILINE,
)


def build(draft: Draft, catalogue: Catalogue, namesakes: Namesakes = nobody) -> Record:
    try:
        return _record(draft, catalogue, namesakes)
    except Unreadable as refusal:
        if draft.amid_prose:
            raise Unreadable(f"{refusal} If this is a whole post, paste just the card.") from refusal
        raise


def _record(draft: Draft, catalogue: Catalogue, namesakes: Namesakes) -> Record:
    kind = take_kind(draft, namesakes)
    if kind == "star":
        _keep_from_the_player(draft)
    # Only a Star's notes are read by a player.
    notes = draft.take("notes") if kind == "star" else draft.take("notes", "secret_notes")
    draft.notes += [entry.text for entry in notes if entry.text]
    record: Record = _ghost(draft, catalogue) if kind == "ghost" else _person(draft, kind)
    for entry in draft.entries:
        if not (is_blank(entry.text) or entry.is_default):
            draft.set_aside(entry.place, str(entry))
    record = replace(record, notes="\n".join(draft.notes), place=draft.place, warnings=tuple(draft.warnings))
    _check_text(record)
    return record


def _ghost(draft: Draft, catalogue: Catalogue) -> GhostRecord:
    power, after_power = take_number(draft, "power")
    abilities = read_abilities(draft, [after_power] if after_power else [], catalogue)
    ectopresence = [entry for entry in draft.take("ectopresence") if not is_blank(entry.text)]
    for entry in ectopresence:
        draft.set_aside(entry.place, str(entry), "is not used in these rules")
    materialized = take_choice(draft, "materialized", ANSWERS, "yes or no")
    beyond_reason = take_choice(draft, "beyond_reason", ANSWERS, "yes or no")
    return GhostRecord(
        name=take_name(draft),
        brains=_bare_number(draft, *take_number(draft, "brains")),
        cool=_bare_number(draft, *take_number(draft, "cool")),
        power=power,
        touch=take_choice(draft, "touch", TOUCHES, "Nothing, Stun or Slime"),
        goal=take_short_text(draft, "goal"),
        mannerisms=take_short_text(draft, "mannerisms"),
        history=take_history(draft),
        ghost_class=take_choice(draft, "ghost_class", CLASSES, "a Class from I to VII"),
        materialized=bool(materialized),
        materialized_given=materialized is not None,
        abilities=read_abilities(draft, draft.take("abilities"), catalogue, abilities),
        victim_form=take_short_text(draft, "victim_form", MAX_NAME) or "",
        slaves=take_slaves(draft),
        looks_like=take_short_text(draft, "looks_like") or "",
        face=_face(draft),
        weakness=_weakness(draft),
        beyond_reason=bool(beyond_reason),
        beyond_reason_given=beyond_reason is not None,
        published=bool(ectopresence or abilities),
    )


def _weakness(draft: Draft) -> str:
    """A published card's “Weaknesses” stay in its notes as well, as does one too long for the card."""
    for entry in draft.entries:
        label = comparable(entry.label) if entry.field == "aside" else ""
        if label in ("weakness", "weaknesses") and 0 < len(entry.text) <= MAX_SHORT_TEXT:
            if label == "weakness":
                draft.entries.remove(entry)
            return (
                "" if is_blank(entry.text) or comparable(entry.text) in ("none", "noneknown") else entry.text
            )
    return ""


def _face(draft: Draft) -> str:
    """Anything that is no code is left for the notes."""
    entries = draft.take("face")
    codes = [entry for entry in entries if _FACE_CODE.fullmatch(entry.text)][:1]
    draft.entries += [entry for entry in entries if entry not in codes]
    return codes[0].text if codes else ""


def _person(draft: Draft, kind: Literal["star", "extra"]) -> PersonRecord:
    place_talents(draft)
    numbers = {trait: take_number(draft, trait) for trait in TRAITS}
    scores = {trait: score for trait, (score, _) in numbers.items()}
    talents = [rest for _, rest in numbers.values() if rest]
    talents += draft.take("talents", *(f"{trait}_talent" for trait in TRAITS))
    points = None
    if kind == "star":
        points = _bare_number(draft, *take_number(draft, "brownie_points", MAX_BROWNIE_POINTS))
    return PersonRecord(
        kind=kind,
        name=take_name(draft),
        brains=scores["brains"],
        muscles=scores["muscles"],
        moves=scores["moves"],
        cool=scores["cool"],
        goal=take_short_text(draft, "goal"),
        brownie_points=points,
        talents=read_talents(draft, talents, scores),
        secret_notes="\n".join(entry.text for entry in draft.take("secret_notes") if entry.text),
    )


def _bare_number(draft: Draft, number: int | None, rest: DraftField | None) -> int | None:
    if rest:
        draft.set_aside(rest.place, str(rest))
    return number


def _keep_from_the_player(draft: Draft) -> None:
    """Whatever follows a label such as “Secret” or “GM only” would otherwise end in the Star's notes."""
    entries, draft.entries = draft.entries, []
    for entry in entries:
        text = entry.text if entry.field == "notes" else str(entry)
        is_prose = entry.field in ("notes", "history", "aside") and not is_blank(entry.text)
        if is_prose and (private := _PRIVATE.search(text)):
            draft.entries.append(DraftField("secret_notes", "", text[private.start() :], entry.place))
            entry = replace(entry, label="", text=text[: private.start()].rstrip())
        draft.entries.append(entry)


def _check_text(record: Record) -> None:
    if len(record.notes) > MAX_LONG_TEXT:
        cause = f"the notes, with the text that fits no field, are longer than {MAX_LONG_TEXT:,} characters."
        raise Unreadable.at(record.place, cause)
    texts = [record.name, record.goal, record.notes]
    if isinstance(record, GhostRecord):
        texts += [record.mannerisms, record.history, record.victim_form, record.looks_like, *record.slaves]
        texts.append(record.weakness)
        for ability in record.abilities:
            texts += [ability.name, ability.description, *(str(value) for _, value in ability.settings)]
    else:
        texts += [record.secret_notes, *(talent.name for talent in record.talents)]
        if len(record.secret_notes) > MAX_LONG_TEXT:
            raise Unreadable.at(record.place, f"the GM's notes are longer than {MAX_LONG_TEXT:,} characters.")
    if any(text and _UNSTORABLE.search(text) for text in texts):
        raise Unreadable.at(
            record.place, "the text holds a null or broken character, which cannot be stored."
        )
