"""Turning Brownie Points into dice for good, and back."""

from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.engine.table import Gone, State
from campaigns.log.events import Awarded, Kind
from campaigns.log.wording import GHOSTMASTER_ONLY
from characters import ledger, roster
from characters.commands import injuries
from characters.models import LedgerRow, Person
from rules import brownie_points, stars, words
from rules.pools import HIGHEST_SCORE, TRAITS, Talent, Trait
from rules.refusal import Refusal

MOST_TALENTS = 60


@command("raise_trait", players=True)
def raise_trait(game: Game, star: Person, trait: Trait, explanation: str) -> None:
    game.check_controls(star)
    score = getattr(star, trait) + 1
    if score > HIGHEST_SCORE:
        raise Refusal(f"A Trait goes no higher than {HIGHEST_SCORE}.")
    ledger.spend(game, star, brownie_points.RAISE_TRAIT, LedgerRow.Reason.TRAIT, explanation)
    setattr(star, trait, score)
    price = words.points(brownie_points.RAISE_TRAIT)
    game.say(Kind.POINTS, star, f" raises {trait.label} to {score} for {price}: “{explanation}”")


def sacrificable(state: State, star: Person) -> list[Trait]:
    """A sacrifice must cost a die now."""
    left, rolled = injuries.dice_left(state, star), roster.current_scores(state, star)
    return [trait for trait in TRAITS if min(left[trait], rolled[trait]) > 1]


@command("sacrifice", players=True)
def sacrifice(game: Game, star: Person, trait: Trait) -> None:
    game.check_controls(star)
    score = brownie_points.sacrificed(getattr(star, trait))
    if trait not in sacrificable(game, star):
        raise Refusal(f"{star.name} has no {trait.label} die to spare just now, so it would cost nothing.")
    ledger.pay(game, star, brownie_points.SACRIFICE, LedgerRow.Reason.SACRIFICE, f"A {trait.label} die")
    setattr(star, trait, score)
    gain = words.points(brownie_points.SACRIFICE)
    game.say(Kind.POINTS, star, f" sacrifices a {trait.label} die for {gain}. {trait.label} is now {score}.")


def _learn(person: Person, talent: Talent) -> None:
    if len(person.talents) >= MOST_TALENTS:
        raise Refusal(f"A sheet holds at most {MOST_TALENTS} Talents.")
    stars.check_talent_names([*person.talents, talent])
    person.talents = (*person.talents, talent)


@command("buy_talent", players=True)
def buy_talent(game: Game, star: Person, talent: Talent, explanation: str) -> None:
    game.check_controls(star)
    _learn(star, talent)
    ledger.spend(game, star, brownie_points.BUY_TALENT, LedgerRow.Reason.TALENT, explanation)
    price = words.points(brownie_points.BUY_TALENT)
    game.say(Kind.POINTS, star, f" learns {talent.name} ({talent.trait.label}) for {price}: “{explanation}”")


@command("grant_talent")
def grant_talent(game: Game, person: Person, talent: Talent) -> None:
    _learn(person, talent)
    needs = "" if person.is_star else GHOSTMASTER_ONLY
    game.say(Kind.RULING, "The Ghostmaster gives ", person, f" the Talent {talent.name}.", needs=needs)


@command("remove_talent")
def remove_talent(game: Game, person: Person, name: str) -> None:
    kept = tuple(talent for talent in person.talents if talent.name != name)
    if kept == person.talents:
        raise Gone
    person.talents = kept
    needs = "" if person.is_star else GHOSTMASTER_ONLY
    game.say(Kind.RULING, "The Ghostmaster strikes ", person, f"’s Talent {name}.", needs=needs)


@command("award")
def award(game: Game, star: Person, points: int, reason: str) -> None:
    if not points:
        raise Refusal("Give a number above 0 to award, or below 0 to take away.")
    ledger.pay(game, star, points, LedgerRow.Reason.GHOSTMASTER, reason)
    game.say(
        Kind.POINTS,
        star,
        f" {'gains' if points > 0 else 'loses'} {words.points(abs(points))}: {reason}",
        event=Awarded(star.id, points),
    )
