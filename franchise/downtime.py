"""The week between jobs: each Star picks one thing, and rolls for it when the week passes."""

from collections.abc import Callable

from msgspec import Struct

from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.engine.table import State
from campaigns.log.events import Awarded, Kind, ReputationMoves
from campaigns.log.wording import word
from characters import ledger, prompts, roster
from characters.clock import advance_clock, check_it_is_still
from characters.commands import injuries
from characters.models import Ask, LedgerRow, Person, Prompt
from encounters.fight import Fight
from franchise import business, cash_book, reputation, shopping
from franchise.models import Activity, Franchise, Pastime, Upgrade
from franchise.models.content import Undertaking
from ghosts.commands import secrets
from ghosts.models import Ghost
from rules import words
from rules.refusal import Refusal
from rules.time import WEEK

DOWNTIME = "downtime"
Does = Activity.Does


class DowntimeRoll(Struct, frozen=True):
    undertaking: Undertaking


def between_jobs(state: State) -> bool:
    return business.is_on(state) and not state.campaign.adventure_id and not Fight.running(state)


def week_can_pass(state: State) -> bool:
    return between_jobs(state) and not Franchise.of(state).week_passing


def _check_between_jobs(game: Game) -> None:
    business.check_on(game)
    game.read("adventure_id")
    if not between_jobs(game):
        raise Refusal("That is for between jobs. Close the job, and end any encounter, first.")
    if Franchise.of(game).week_passing:
        raise Refusal("The week is already passing. It ends as soon as its rolls are made or called off.")


def pastime_of(state: State, star: Person) -> Pastime | None:
    return next((each for each in state.all(Pastime) if each.star_id == star.id), None)


def _captives(state: State) -> list[Ghost]:
    return business.known_ghosts(state, Ghost.Fate.TRAPPED, Ghost.Fate.CONTAINED)


def obstacle(state: State, star: Person, does: str) -> str:
    if does == Does.RECOVER:
        return "" if roster.effects_on(state, star, injuries.INJURED) else "has nothing to recover from"
    if roster.is_disabled(state, star):
        return "is in no state to"
    if does == Does.MEND and not shopping.toasted(state):
        return "finds nothing to mend"
    return "has no ghost to study" if does == Does.STUDY and not _captives(state) else ""


def open_to(state: State, star: Person) -> list[Activity]:
    return [each for each in Activity.in_force(state.campaign) if not obstacle(state, star, each.does)]


def ask_for(state: State, undertaking: Undertaking) -> Ask:
    return Ask(
        word(f"for the week ({undertaking.name})"),
        (undertaking.trait,),
        suggested=tuple(filter(None, map(str.strip, undertaking.talents.split(",")))),
        difficulty=undertaking.difficulty,
        unasked=True,
        complicates=False,
        lent=tuple(
            (each.name, each.perk.amount) for each in business.installed(state, Upgrade.Does.DOWNTIME)
        ),
    )


@command("pick_pastime", players=True)
def pick(game: Game, star: Person, undertaking: Undertaking) -> None:
    _check_between_jobs(game)
    game.check_controls(ledger.as_star(star))
    if why_not := obstacle(game, star, undertaking.does):
        raise Refusal(f"{star.name} {why_not}.")
    pastime = pastime_of(game, star) or game.add(Pastime(star_id=star.id))
    pastime.undertaking = undertaking
    game.say(Kind.MONEY, star, f" has plans for the week: {undertaking.name}.")


@command("pass_the_week")
def pass_the_week(game: Game, since: int | None = None) -> None:
    """The rolls come before the bills, so that a week's moonlighting can pay its rent."""
    _check_between_jobs(game)
    check_it_is_still(game, since)
    game.say(Kind.CLOCK, "A week goes by at the firehouse.")
    game.read(*business.installed(game, Upgrade.Does.DOWNTIME))
    plans = {pastime.star_id: pastime for pastime in game.all(Pastime)}
    for pastime in plans.values():
        game.remove(pastime)
    for star in roster.stars(game):
        if plan := plans.get(star.id):
            _set_about(game, star, plan.undertaking)
    if Franchise.of(game).week_owed:
        Franchise.of(game).week_owed = False
    if _rolls_awaited(game):
        Franchise.to_change(game).week_passing = True
    else:
        advance_clock.play(game, WEEK)


def _rolls_awaited(state: State) -> list[Prompt]:
    return [each for each in prompts.waiting(state) if each.kind == DOWNTIME]


def end_the_week(game: Game) -> None:
    """Once its last roll is in, or as soon as play has moved on without it."""
    passing = business.is_on(game.table) and Franchise.of(game).week_passing
    if passing and not (between_jobs(game) and _rolls_awaited(game)):
        roll_what_is_left(game)
        Franchise.of(game).week_passing = False
        advance_clock.play(game, WEEK)


def roll_what_is_left(game: Game, minutes: int = 0) -> None:
    """However the clock is moved, no bill gets in ahead of the week's earnings."""
    for prompt in _rolls_awaited(game):
        prompts.answer(game, prompt)


def _set_about(game: Game, star: Person, undertaking: Undertaking) -> None:
    if why_not := obstacle(game, star, undertaking.does):
        game.say(Kind.RESULT, star, f" had plans ({undertaking.name}), but {why_not}.")
    else:
        prompts.put(game, DOWNTIME, (star, ask_for(game, undertaking)), details=DowntimeRoll(undertaking))


def resolve(game: Game, group: list[Prompt]) -> None:
    [prompt] = group
    star, undertaking = game.get(Person, prompt.character_id), prompt.details.read(DowntimeRoll).undertaking
    succeeded = prompt.roll.against(undertaking.difficulty).succeeded
    game.say(Kind.RESULT, star, f" {undertaking.success if succeeded else undertaking.failure}")
    if succeeded:
        if reward := _REWARDS.get(undertaking.does):
            reward(game, star, undertaking)
        cash_book.enter(game, undertaking.dollars, cash_book.Reason.DOWNTIME, star, f", {undertaking.name}")
    if prompt.roll.ghost and undertaking.mishap:
        game.say(Kind.COMPLICATION, star, f": {undertaking.mishap}")
        cash_book.enter(
            game, -undertaking.mishap_dollars, cash_book.Reason.DOWNTIME, star, "’s little mishap"
        )


def _mend(game: Game, star: Person, undertaking: Undertaking) -> None:
    their_own_first = sorted(shopping.toasted(game), key=lambda each: each[0] != star)
    for owner, item in their_own_first[: undertaking.amount]:
        shopping.mend(game, owner, item)


def _study(game: Game, star: Person, undertaking: Undertaking) -> None:
    for ghost in game.take(reversed(_captives(game))):
        if unknown := [facet for facet in secrets.facets(ghost) if not game.is_revealed(ghost.key(facet))]:
            secrets.disclose(game, ghost, unknown[: undertaking.amount])
            return


def _court_the_press(game: Game, star: Person, undertaking: Undertaking) -> None:
    reputation.move(game, undertaking.amount, star.name, ReputationMoves(undertaking.amount))


def _chase_a_goal(game: Game, star: Person, undertaking: Undertaking) -> None:
    points, why = undertaking.amount, f"a week spent on {star.goal or 'their Goal'}"
    ledger.pay(game, star, points, LedgerRow.Reason.GHOSTMASTER, f"For {why}")
    game.say(Kind.POINTS, star, f" gains {words.points(points)} for {why}.", event=Awarded(star.id, points))


def _recover(game: Game, star: Person, undertaking: Undertaking) -> None:
    for _ in range(undertaking.amount):
        for injured in roster.effects_on(game, star, injuries.INJURED):
            injuries.recover_a_die(game, injured)


_REWARDS: dict[str, Callable[[Game, Person, Undertaking], None]] = {
    Does.MEND: _mend,
    Does.STUDY: _study,
    Does.PRESS: _court_the_press,
    Does.GOAL: _chase_a_goal,
    Does.RECOVER: _recover,
}
