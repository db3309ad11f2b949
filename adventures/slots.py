"""A row borrows words from the rest of its job by naming them in braces: “{ghost} hid in {nook}.”"""

import re
from collections.abc import Mapping

PEOPLE = ("client", "ghost", "witness", "visitor")
OF_THE_PLACE = ("things", "fixture", "nook", "arena", "records", "crowd", "event")
PRONOUNS = {
    "he": {"he": "he", "him": "him", "his": "his", "himself": "himself"},
    "she": {"he": "she", "him": "her", "his": "her", "himself": "herself"},
    "it": {"he": "it", "him": "it", "his": "its", "himself": "itself"},
}
SLOTS = (*PEOPLE, "place", *OF_THE_PLACE, *PRONOUNS["he"])

_LABEL = r"(?:Clue|Success|Failure|Win|Lose|Prize|\]\)): "
_SLOT = re.compile(rf"(?P<opening>^[>*# -]*|[.!?]”? |“|{_LABEL})?\{{(?P<name>[^{{}}]*)\}}", re.MULTILINE)


def named_in(text: str) -> list[str]:
    return [match["name"] for match in _SLOT.finditer(text)]


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def fill(text: str, words: Mapping[str, str]) -> str:
    """A word that opens a sentence gets its capital."""

    def word(match: re.Match[str]) -> str:
        found = words.get(match["name"], match["name"])
        return found if match["opening"] is None else match["opening"] + capitalised(found)

    return _SLOT.sub(word, text)
