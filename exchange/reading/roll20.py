"""Roll20's Ghostbusters sheet, as VTT Enhancement Suite exports it."""

import html
import json
import re
from collections.abc import Iterator
from typing import Any

from .abilities import Catalogue, exact_form
from .drafts import Draft, DraftField
from .errors import Unreadable, quote
from .labels import NUMBERS, field_labelled
from .records import TRAITS, AbilityRecord
from .text import even, unix_lines

_SCHEMAS = ("1", "2", "3")
_PERSON, _GHOST = _TABS = ("1", "2")
_DEFAULT_BONUS = "3"
_DEFAULT_BROWNIE_POINTS = "20"
_FIELDS = {"character_name": "name", "character_bp": "brownie_points"}
# The sheet's boxes that have no field here.
_NOTED = {
    "residence": "Residence",
    "phone": "Phone",
    "telex": "Telex",
    "character_startingbp": "Starting Brownie Points",
}
_ORDER = "_reporder_"
_ROW = "repeating_ghostabilities_"
_FOREIGN = "Firehouse does not read this kind of JSON. Paste the card as text, or save it as CSV."
_ABILITY = re.compile(rf"{_ROW}.+_specialability")
_SIGNS = re.compile(r"""["“']attribs["”']""")
_ESCAPE = re.compile(r"%u([0-9A-F]{4})|%([0-9A-F]{2})")
_LINE_BREAK = re.compile(r"<(?:br ?/?|/p|/div|/li|/h\d)>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][^<>]*+>")
_ENTITY = re.compile(r"&#?\w{1,32};")


def read_roll20(text: str, catalogue: Catalogue) -> Iterator[Draft]:
    if not _SIGNS.search(text):
        raise Unreadable(_FOREIGN)
    try:
        document = json.loads(text, parse_int=str, parse_float=_decimal, parse_constant=str, strict=False)
    except json.JSONDecodeError as error:
        cause = f"this is not valid JSON ({error.msg}, at column {error.colno}). Export it from Roll20 again."
        raise Unreadable.at(f"Line {error.lineno}", cause) from error
    except RecursionError as error:
        raise Unreadable("This JSON is nested too deeply to be a Roll20 character.") from error
    for number, export in enumerate(document if isinstance(document, list) else [document], 1):
        place = f"Roll20 character {number}"
        yield _draft(_character(export, number, place), place, catalogue)


def _decimal(number: str) -> str:
    return number.removesuffix(".0")


def _character(export: Any, number: int, place: str) -> dict[str, Any]:
    character = export.get("character", export) if isinstance(export, dict) else None
    if not isinstance(character, dict) or not isinstance(character.get("attribs"), list):
        raise Unreadable.at(f"Item {number}", _FOREIGN)
    if (schema := _text(export.get("schema_version", "1"), place)) not in _SCHEMAS:
        raise Unreadable.at(place, f"schema version {quote(schema)} is unknown. Versions 1 to 3 are read.")
    return character


def _draft(character: dict[str, Any], place: str, catalogue: Catalogue) -> Draft:
    draft = Draft(place)
    sheet = _attributes(character["attribs"], place)
    tab = sheet.pop("tab", _PERSON)
    if tab not in _TABS:
        raise Unreadable.at(place, f"“tab” must be 1 (a person) or 2 (a ghost), not {quote(tab)}.")
    draft.is_person = tab == _PERSON
    if tab == _GHOST:
        draft.add(DraftField("kind", "tab", "ghost", place))
    _add_name(draft, sheet, _text(character.get("name"), place))
    _add_talents(draft, sheet)
    _add_abilities(draft, sheet, catalogue)
    if draft.is_person and "character_bp" not in sheet:
        draft.add(
            DraftField("brownie_points", "character_bp", _DEFAULT_BROWNIE_POINTS, place, is_default=True)
        )
    _add_ectopresence(draft, sheet)
    for name, value in sheet.items():
        if name in _NOTED:
            draft.add(DraftField("notes", "", f"{_NOTED[name]}: {value}", place))
        elif not name.startswith(_ORDER):
            draft.add(DraftField(_field(name), name, value, place))
    for name, field in (
        ("bio", "notes" if draft.is_person else "history"),
        ("gmnotes", "secret_notes"),
    ):
        if prose := _prose(_text(character.get(name), place)):
            draft.add(DraftField(field, name, prose, place))
    if character.get("abilities"):
        draft.warn(place, "Roll20 macros are left out.")
    return draft


def _field(attribute: str) -> str:
    return _FIELDS.get(attribute) or field_labelled(attribute) or "aside"


def _attributes(attribs: list[Any], place: str) -> dict[str, str]:
    sheet: dict[str, str] = {}
    for attrib in attribs:
        if not isinstance(attrib, dict) or not (name := _text(attrib.get("name"), place).lower()):
            raise Unreadable.at(place, "one of the “attribs” has no name.")
        value, most = (_text(attrib.get(key), f"{place}, {quote(name)}") for key in ("current", "max"))
        if most and most != value:
            if _field(name) in NUMBERS - {"brownie_points"}:
                value = f"{most} / {value}" if value else most
            else:
                sheet[f"{name} (max)"] = most
        if value and sheet.setdefault(name, value) != value:
            raise Unreadable.at(
                place, f"{quote(name)} is given twice, as {quote(sheet[name])} and {quote(value)}."
            )
    return sheet


def _add_name(draft: Draft, sheet: dict[str, str], journal_name: str) -> None:
    name = sheet.pop("character_name", journal_name)
    draft.add(DraftField("name", "name", name, draft.place))
    if journal_name not in ("", name):
        draft.add(DraftField("aside", "Name in the journal", journal_name, draft.place))


def _add_talents(draft: Draft, sheet: dict[str, str]) -> None:
    for number, trait in enumerate(TRAITS, 1):
        name = sheet.pop(f"talent_{number}", "")
        bonus = sheet.pop(f"talent_{number}_val", _DEFAULT_BONUS).removeprefix("+")
        if not name:
            if bonus != _DEFAULT_BONUS:
                draft.add(DraftField("aside", f"talent_{number}_val", bonus, draft.place))
        elif bonus.isdecimal() and len(bonus) <= 2:
            draft.add(DraftField(f"{trait}_talent", f"talent_{number}", f"{name} +{bonus}", draft.place))
        else:
            raise Unreadable.at(draft.place, f"talent_{number}_val must be from 0 to 99, not {quote(bonus)}.")


def _add_ectopresence(draft: Draft, sheet: dict[str, str]) -> None:
    most, now = sheet.pop("maxectopresence", ""), sheet.pop("currectopresence", "")
    text = f"{most} (now {now})" if most and now not in ("", most) else most or now
    draft.add(DraftField("ectopresence", "Ectopresence", text, draft.place))


def _add_abilities(draft: Draft, sheet: dict[str, str], catalogue: Catalogue) -> None:
    dragged = sheet.get(_ORDER + _ROW.rstrip("_"), "").lower().split(",")
    order = {f"{_ROW}{row.strip()}_specialability": at for at, row in enumerate(dragged)}
    for row in sorted(filter(_ABILITY.fullmatch, sheet), key=lambda row: order.get(row, len(dragged))):
        name, description = sheet.pop(row), sheet.pop(f"{row}desc", "")
        known = catalogue.find(name)
        text = exact_form(AbilityRecord(name, description)) if description and not known else name
        draft.add(DraftField("abilities", "Special ability", text, draft.place))
        if known and description:
            draft.add(DraftField("aside", known, description, draft.place))


def _text(value: Any, place: str) -> str:
    if isinstance(value, list | dict):
        raise Unreadable.at(place, "a list or an object stands where text or a number belongs.")
    return "" if value is None else even(unix_lines(str(value))).strip()


def _prose(markup: str) -> str:
    """Roll20 keeps HTML here, often passed through JavaScript's `escape`."""
    if " " not in markup:
        markup = _ESCAPE.sub(lambda found: chr(int(found[1] or found[2], 16)), markup)
        markup = markup.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = _TAG.sub("", _LINE_BREAK.sub("\n", markup))
    return even(_ENTITY.sub(lambda found: html.unescape(found[0]), text)).strip()
