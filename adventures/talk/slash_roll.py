"""Reads "/roll Brains 10 to read the runes", typed where talk goes."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from adventures.talk.voices import voice_field, voices
from campaigns.log.wording import fold
from campaigns.web.forms import CommandForm, text
from characters import roster
from characters.models import Person
from characters.rolling import Choice
from rules import dice, words
from rules.pools import Pool
from rules.refusal import Refusal

SLASH_ROLL = re.compile(r"[ \t]*/r(o+l+)?\b", re.IGNORECASE)
EXAMPLE = "/roll Brains 10"
LONGEST_REASON = 120
_AGAINST = ("against", "vs", "vs.", "v", "at", "difficulty")
_Named = TypeVar("_Named", Person, Pool)


def _leading(typed: Sequence[str], rows: Iterable[_Named]) -> tuple[_Named | None, Sequence[str]]:
    """The row with the longest name that these words start with, and the words that are left."""

    def plain(each: Iterable[str]) -> list[str]:
        return [fold(word).rstrip(":,") for word in each]

    for row in sorted(rows, key=lambda row: -len(row.name.split())):
        name = plain(row.name.split())
        if plain(typed[: len(name)]) == name:
            return row, typed[len(name) :]
    return None, typed


def _difficulty(typed: Sequence[str]) -> tuple[int | None, Sequence[str]]:
    if len(typed) > 1 and typed[0].casefold() in _AGAINST and typed[1][0].isdigit():
        typed = typed[1:]
    if not (typed and re.match(r"[-+−]|\d", typed[0])):
        return None, typed
    number = typed[0].rstrip(":,.")
    if not (number.isdecimal() and len(number) < 10 and int(number) <= dice.HARDEST):
        raise Refusal(
            f"The difficulty is a whole number from 0 to {dice.HARDEST}, as in “{EXAMPLE}”. "
            "For extra dice, roll from the sheet."
        )
    return int(number), typed[1:]


class SlashRollForm(CommandForm):
    title = submit = "Roll"

    message = text(500, "Roll")
    voice = voice_field()

    def prepare(self) -> None:
        self.voices = voices(self.seat)
        self.choose_from("voice", [(key, person.name) for key, person in self.voices.items()])

    def _roller(self, typed: Sequence[str]) -> tuple[Person, Sequence[str]]:
        mine = list(self.voices.values())
        named, rest = _leading(typed, mine)
        if not mine:
            raise Refusal("There is nobody for you to roll for yet. Take a Star first.")
        only = mine[0] if len(mine) == 1 and not self.seat.is_ghostmaster else None
        roller = (rest and named) or self.voices.get(self.cleaned_data["voice"]) or only
        if roller is None:
            raise Refusal(f"Say who rolls, by their full name, as in “/roll {mine[0].name} Brains 10”.")
        return roller, rest if roller is named else typed

    def arguments(self) -> dict[str, Any]:
        roller, typed = self._roller(SLASH_ROLL.sub("", self.cleaned_data["message"], count=1).split())
        pools = roster.pools_of(self.table, roller)
        pool, typed = _leading(typed, pools)
        if pool is None:
            has = words.listed(each.name for each in pools)
            raise Refusal(f"Name a Trait or Talent, as in “{EXAMPLE}”. {roller.name} has {has}.")
        difficulty, typed = _difficulty(typed)
        reason = " ".join(typed)
        if len(reason) > LONGEST_REASON:
            raise Refusal(f"Keep what it is for to {LONGEST_REASON} characters, and say the rest separately.")
        return {"character": roller, "choice": Choice(pool.name), "difficulty": difficulty, "reason": reason}
