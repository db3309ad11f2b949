"""The roll and effect of a custom ability, as the JSON object that follows it on an exported card."""

import json
from dataclasses import asdict, fields

import msgspec

from rules.abilities import Terms

from .drafts import DraftField
from .errors import quote
from .records import Settings

# An ability's place in the generator's table belongs to its campaign, and not to a card.
_DEFAULTS = {
    field.name: field.default
    for field in fields(Terms)
    if field.name not in ("name", "description", "table_list", "table_row")
}


def settings_of(terms: Terms) -> Settings:
    """Whatever sets it apart from an action that the Ghostmaster describes."""
    plain = msgspec.to_builtins(asdict(terms))
    return tuple((name, plain[name]) for name, default in _DEFAULTS.items() if plain[name] != default)


def write_settings(settings: Settings) -> str:
    return json.dumps(dict(settings), ensure_ascii=False)


def read_settings(entry: DraftField, name: str, text: str) -> Settings:
    try:
        given = msgspec.json.decode(text, type=dict[str, str | int | bool | None])
        terms = msgspec.convert(given | {"name": name}, Terms)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise entry.refusal(f"the roll of {quote(name)} cannot be read: {quote(str(error))}.") from error
    if unknown := given.keys() - _DEFAULTS.keys():
        raise entry.refusal(f"the roll of {quote(name)} has no setting called {quote(min(unknown))}.")
    return settings_of(terms)
