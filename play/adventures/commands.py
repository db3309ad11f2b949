from collections.abc import Mapping
from dataclasses import dataclass

from campaigns.boundary import command
from campaigns.forms import Edits, apply_edits
from campaigns.game import Game
from campaigns.models import Adventure
from campaigns.wording import GHOSTMASTER_ONLY
from characters import ledger, roster
from characters.commands import offers
from characters.models import LedgerRow, Offer, Person
from rules import words
from rules.brownie_points import Grade, award
from rules.refusal import Refusal


@dataclass(frozen=True)
class Share:
    """How one Star's award departs from the adventure's."""

    grade: Grade | None = None
    adjustment: int = 0


@dataclass(frozen=True)
class Payout:
    spent: int
    grade: Grade
    points: int


def payout(star: Person, adventure: Adventure, grade: Grade, share: Share, count_between: bool) -> Payout:
    spent = ledger.spent_in(star, adventure) + (ledger.spent_between_adventures(star) if count_between else 0)
    grade = share.grade or grade
    return Payout(spent, grade, award(spent, grade) + share.adjustment)


@command()
def plan_adventure(game: Game, title: str, notes: str = "", begin: bool = False) -> Adventure:
    adventure = game.add(Adventure(title=title, notes=notes))
    game.say("adventure", f"Planned: {title}.", needs=GHOSTMASTER_ONLY)
    if begin:
        open_adventure.play(game, adventure)
    return adventure


@command(undoable=False)
def edit_adventure(game: Game, adventure: Adventure, edits: Edits) -> None:
    apply_edits(adventure, edits)


@command()
def open_adventure(game: Game, adventure: Adventure) -> None:
    if adventure.state != Adventure.State.PLANNED:
        raise Refusal(f"That adventure is already {adventure.state}.")
    if game.campaign.adventure_id:
        raise Refusal(f"Close {game.get(Adventure, game.campaign.adventure_id).title} first.")
    adventure.state, game.campaign.adventure_id = Adventure.State.UNDER_WAY, adventure.id
    game.say("adventure", f"A new job: {adventure.title}.")


@command()
def close_adventure(
    game: Game,
    adventure: Adventure,
    grade: Grade,
    shares: Mapping[Person, Share],
    count_between: bool = False,
    decline_offers: bool = False,
) -> None:
    if adventure.state != Adventure.State.UNDER_WAY:
        raise Refusal("That adventure is not under way. An adventure pays once.")
    if game.all(Offer) and not decline_offers:
        raise Refusal("Settle the open offers first, or tick the box that declines them.")
    game.say("adventure", f"{adventure.title} is closed: {grade}.")
    game.read(*roster.stars(game))
    for offer in game.all(Offer):
        offers.decline_offer.play(game, offer)

    for star, share in shares.items():
        paid = payout(star, adventure, grade, share, count_between)
        if paid.points < 0:
            raise Refusal(f"{star.name}’s award would be {paid.points}. Use a penalty to take points away.")
        sums = f"{paid.grade}, {paid.spent} spent" + (
            f", {share.adjustment:+} by ruling" if share.adjustment else ""
        )
        ledger.pay(game, star, paid.points, LedgerRow.Reason.ADVENTURE, f"{adventure.title}: {sums}")
        game.say("points", star, f" is awarded {words.points(paid.points)} ({sums}).")
        if count_between:
            star.repaid_through = game.entry.number
    adventure.state, adventure.grade, game.campaign.adventure_id = Adventure.State.CLOSED, grade, None
