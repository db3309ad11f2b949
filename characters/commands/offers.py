"""Haggling over a failure or an injury."""

from collections.abc import Collection
from itertools import islice
from uuid import UUID

from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.engine.table import Gone
from campaigns.log import history
from campaigns.log.events import Kind, OfferSettled
from campaigns.members.seats import Seat
from characters import ledger
from characters.commands import injuries
from characters.models import Effect, LedgerRow, Offer, Person
from rules import combat, words
from rules.brownie_points import balance_after
from rules.refusal import Refusal

ENTRIES_SEARCHED = 200
FAILURES_OFFERED = 5


def recent_failures(seat: Seat, star: Person) -> dict[UUID, str]:
    """Read as any player would, since an offer repeats the words to the whole table."""
    return seat.table.once(("failures", star.id), lambda: _failures(seat, star))


def _failures(seat: Seat, star: Person) -> dict[UUID, str]:
    entries = islice(history.seen(Seat(seat.table), history.newest(seat.table)), ENTRIES_SEARCHED)
    failures = (
        (entry.id, line.text)
        for entry in entries
        if not entry.undone
        for line in entry.lines
        if line.throw
        and line.throw.roller == star.id
        and line.throw.outcome
        and not line.throw.outcome.succeeded
    )
    recent = dict(islice(failures, FAILURES_OFFERED))
    lessened = _lessened(star.id, recent)
    return {entry: text for entry, text in recent.items() if entry not in lessened}


def _lessened(star: UUID, failures: Collection[UUID]) -> set[UUID | None]:
    paid = Offer._base_manager.filter(star=star, failure__in=list(failures), paid=True)
    return set(paid.values_list("failure", flat=True))


def _check_not_lessened(star: Person, failure: UUID | None) -> None:
    if failure and _lessened(star.id, [failure]):
        raise Refusal("That failure has been lessened already, and once is all.")


def _make(game: Game, star: Person, offer: Offer) -> None:
    game.check_controls(ledger.as_star(star))
    balance_after(star.name, star.points, -offer.points)
    about = (star.id, offer.injury_id, offer.failure)
    if any((other.star_id, other.injury_id, other.failure) == about for other in game.all(Offer)):
        raise Refusal("There is already an offer on that. Wait for the answer, or withdraw it.")
    offer.star_id = star.id
    game.add(offer)
    game.say(
        Kind.OFFER,
        star,
        f" offers {words.points(offer.points)} to lessen {offer.what}: “{offer.explanation}”",
    )


@command("offer_for_failure", players=True)
def offer_for_failure(game: Game, star: Person, failure: UUID, points: int, explanation: str) -> None:
    _check_not_lessened(star, failure)
    failed = recent_failures(game.seat, star).get(failure)
    if failed is None:
        raise Gone
    game.read(failure)
    _make(
        game,
        star,
        Offer(
            what=f"a failure ({failed[:180].rstrip('.')})",
            failure=failure,
            points=points,
            explanation=explanation,
        ),
    )


@command("offer_for_injury", players=True)
def offer_for_injury(game: Game, injury: Effect, less: int, points: int, explanation: str) -> None:
    if injury.kind not in (injuries.WOUND, injuries.DAYS_OWED):
        raise Refusal("Only a fresh injury, or days owed to the hospital, can be lessened.")
    combat.lessened(injury.amount, less)
    unit = "level" if injury.kind == injuries.WOUND else "day"
    what = f"an injury ({injury.name}) by {words.count(less, unit)}"
    offer = Offer(injury_id=injury.id, less=less, what=what, points=points, explanation=explanation)
    _make(game, game.get(Person, injury.character_id), offer)


@command("name_price")
def name_price(game: Game, offer: Offer, points: int) -> None:
    offer.points, offer.countered = points, True
    star = game.get(Person, offer.star_id)
    game.say(
        Kind.OFFER,
        f"{game.table.whoever_runs_it} asks ",
        star,
        f" for {words.points(points)} to lessen {offer.what}.",
    )


@command("accept_offer", players=True)
def accept_offer(game: Game, offer: Offer, points: int) -> None:
    """`points` is the price as the accepter saw it."""
    star = game.get(Person, offer.star_id)
    game.check_controls(star)
    if not offer.countered:
        game.check_ghostmaster("accept that offer")
    if points != offer.points:
        raise Refusal(f"The price has changed to {words.points(offer.points)}.")
    _check_not_lessened(star, offer.failure)
    offer.paid = True
    reason = LedgerRow.Reason.INJURY if offer.injury_id else LedgerRow.Reason.FAILURE
    ledger.spend(game, star, points, reason, offer.explanation)
    game.remove(offer)
    game.say(
        Kind.POINTS,
        star,
        f" pays {words.points(points)} to lessen {offer.what}: “{offer.explanation}”",
        event=OfferSettled(star.id, accepted=True),
    )
    if offer.injury_id:
        injuries.lessen(game, game.get(Effect, offer.injury_id), offer.less)


@command("decline_offer", players=True)
def decline_offer(game: Game, offer: Offer) -> None:
    star = game.get(Person, offer.star_id)
    game.check_controls(star)
    game.remove(offer)
    game.say(
        Kind.OFFER, "No deal for ", star, f" on {offer.what}.", event=OfferSettled(star.id, accepted=False)
    )
