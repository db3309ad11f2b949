"""Stat blocks for other games. Whoever has one is an Extra, whose notes keep the figures."""

import re
from typing import NamedTuple

from exchange.adventures.guessing.lines import bare

# The D6 games grew out of Ghostbusters, and their dice are the same size.
_TRAITS = {
    "brains": "knowledge|intellect|know?",
    "muscles": "strength|physique|str",
    "moves": "dexterity|agility|reflexes|dex",
    "cool": "perception|presence|charisma|perc?",
}
ATTRIBUTE = re.compile("|".join(f"(?P<{trait}>{names})" for trait, names in _TRAITS.items()), re.IGNORECASE)
_D6 = re.compile(rf"\b(?:{ATTRIBUTE.pattern}):? ?(?P<dice>[1-9])D\b", re.IGNORECASE)
_OLD_SCHOOL = re.compile(r"\b(?P<label>HD|AC|HP|hp|THAC0|ML|MV):? ?-?\d|\b\d{1,2} ?(?P<after>HD|HP|hp)\b")


class ForeignScores(NamedTuple):
    # The words before the figures, and the figures.
    lead: str
    figures: str
    values: dict[str, int]


def on(line: str) -> ForeignScores | None:
    if len(line) > 2000 or not re.search(r"\dD|HD|AC", line) or line.lstrip().startswith(("|", ">")):
        return None
    words = bare(line)
    found = list(_D6.finditer(words))
    values = {trait: int(each["dice"]) for each in found for trait in _TRAITS if each[trait]}
    if len(values) < 3:
        found, values = list(_OLD_SCHOOL.finditer(words)), {}
        if len({each["label"] or each["after"] for each in found}) < 2:
            return None
    lead, figures = words[: found[0].start()], words[found[0].start() :]
    if (opened := lead.rfind("(")) > lead.rfind(")"):
        lead, figures = lead[: opened + 1], re.split(r"\)(?:[ .,;]|$)", words[opened + 1 :])[0]
    return ForeignScores(lead, figures, values)
