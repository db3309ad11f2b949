"""The Stars who rehearse."""

from collections.abc import Sequence
from random import Random

from campaigns.engine.table import State
from characters import roster
from characters.commands.injuries import dice_left
from characters.models import CatalogueTalent
from director.rehearsal.report import Understudy
from rules.house import HouseRules
from rules.pools import TRAITS, Talent, Trait, Use


def standing_in_for(state: State) -> list[Understudy]:
    return [
        Understudy(star.name, dice_left(state, star), star.talents, star.points)
        for star in roster.stars(state)
    ]


def with_attack_dice(team: Sequence[int], chance: Random) -> list[Understudy]:
    """New Stars, whose other Traits and Talents are rolled."""
    catalogue = [each.learned(HouseRules().talent_bonus) for each in CatalogueTalent.offered_in(None)]
    catalogue.sort(key=lambda each: each.name)
    return [_rolled(f"No.{number}", dice, catalogue, chance) for number, dice in enumerate(team, 1)]


def _rolled(name: str, dice: int, catalogue: list[Talent], chance: Random) -> Understudy:
    rules, others = HouseRules(), [each for each in TRAITS if each != Trait.MOVES]
    is_trained = dice > rules.trait_maximum
    moves = dice - rules.talent_bonus * is_trained
    to_share = max(rules.trait_points - min(moves, rules.trait_maximum) - len(others), 0)
    spare = chance.sample(others * (rules.trait_maximum - 1), to_share)
    scores = {each: 1 + spare.count(each) for each in others} | {Trait.MOVES: moves}

    def talent(trait: Trait) -> Talent:
        shoots = is_trained and trait == Trait.MOVES
        return chance.choice(
            [e for e in catalogue if e.trait == trait and (Use.SHOOTING in e.uses) == shoots]
        )

    return Understudy(name, scores, tuple(map(talent, TRAITS)))
