"""Reads "/roll 3d6": so many dice, where no Trait or Talent gives the number."""

import re
from typing import Any

from adventures.talk.slash_roll import SlashRollForm, leading, read_terms
from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.log.events import Kind
from campaigns.log.wording import Throw, word
from characters import rolling
from characters.commands import rolls
from characters.models import Ask, Person
from characters.rolling import BEST, Choice
from rules import dice
from rules.pools import Pool, Trait
from rules.refusal import Refusal

# Dice come before any other number.
NAMES_DICE = re.compile(r"\D*?(?<!\S)(\d+d\d*|d\d+)\b", re.IGNORECASE)
_DICE = re.compile(r"(\d{0,6})d6?[:,.]?", re.IGNORECASE)


@command("roll_dice", players=True)
def roll_dice(
    game: Game,
    number: int,
    character: Person | None = None,
    choice: Choice = BEST,
    difficulty: int | None = None,
    reason: str = "",
    plain: bool = False,
) -> None:
    """One of them is the Ghost Die, unless they are `plain`. With no character, the member rolls."""
    if not 1 <= number <= dice.LARGEST_POOL:
        raise Refusal(f"Roll from 1 to {dice.LARGEST_POOL} dice.")
    if choice.points and (plain or not (character and character.is_star)):
        raise Refusal("Brownie Points add dice only to a Star’s own roll, with the Ghost Die in it.")
    name, purpose = f"{number}d6", f"({reason})" if reason else ""
    if character:
        rolls.check_plays(game, character)
        # No person has Power, so nothing that helps one of their Traits adds to it.
        pool = Pool(name, Trait.POWER, (("Dice", number),))
        ask = Ask(word(purpose), fixed=pool, all_plain=plain, difficulty=difficulty)
        rolling.announce(game, character, ask, rolling.throw(game, character, ask, choice))
        return
    rolled = dice.roll(game.dice, number, all_plain=plain)
    outcome, against = (
        (None, "") if difficulty is None else (rolled.against(difficulty), f" against {difficulty}")
    )
    told = f"{game.member.name} rolls {name}{purpose and ' '}{purpose}: {rolled.total}{against}."
    game.say(Kind.ROLL, told, throw=Throw(game.member.id, rolled, outcome))


class BareDiceForm(SlashRollForm):
    def arguments(self) -> dict[str, Any]:
        named, typed = leading(self.typed(), self.voices.values())
        if not (typed and (found := _DICE.fullmatch(typed[0]))):
            raise Refusal(
                "Give six-sided dice and nothing else, as in “/roll 3d6”, or else name a Trait or Talent. "
                "Nothing is added to a total."
            )
        plain = [each.casefold() for each in typed[1:2]] == ["plain"]
        terms = read_terms(typed[1 + plain :])
        return {
            "number": int(found[1] or 1),
            "character": named or self.unnamed_roller(),
            "choice": Choice(points=terms.points, explanation=terms.explanation),
            "difficulty": terms.difficulty,
            "reason": terms.reason,
            "plain": plain,
        }
