"""Plays standing orders, within whichever command brought their step. Undoing that takes them back too."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy

from msgspec.structs import replace

from campaigns.engine.game import Game
from campaigns.log.events import Kind, OrderFollowed, OrdersLapse
from campaigns.log.wording import GHOSTMASTER_ONLY, Piece
from campaigns.members.seats import Seat
from characters import prompts, rolling
from characters.commands import rolls
from characters.models import Character, Person, Prompt
from characters.rolling import BEST, Choice
from director.models import Orders
from director.orders import self_ending, situation
from director.orders.commands import orders_of, others_may_fire, targets
from encounters.commands import attacks, turns
from encounters.fight import Fight
from encounters.haunting.using import ABILITY_ROLL
from encounters.models import Participant
from rules.odds import Stake, points_to_reach
from rules.pools import Use

# A holder buys dice until the chance of holding on is this good.
GOOD_ENOUGH = 0.8


def play_on(game: Game) -> bool:
    """Does one thing, so that the order of play moves on before the next, and says whether it did."""
    standing = game.all(Orders)
    return (
        any(_review(game, orders) for orders in standing)
        or any(_follow(game, orders) for orders in standing if not orders.lapsed)
        or self_ending.end_a_round(game)
    )


def _review(game: Game, orders: Orders) -> bool:
    place, star = game.get(Participant, orders.participant_id), game.get(Person, orders.star_id)
    fight = Fight.around(game, place)
    if place.gone:
        game.remove(orders)
    elif star.player_id != orders.situation.player:
        # Seats change outside play, so this may be noticed in an entry that must stay secret.
        game.remove(orders)
        game.say(Kind.ORDERS, star, " has changed hands, and has no orders now.", needs=GHOSTMASTER_ONLY)
    elif situation.all_trapped(fight, orders):
        game.remove(orders)
    elif not orders.lapsed and (why := next(_objections(game, fight, star, orders), "")):
        orders.lapsed = why[:300]
        game.say(Kind.ORDERS, star, f"’s standing orders lapse: {why}.", event=OrdersLapse(star.id))
    else:
        return False
    return True


def _objections(game: Game, fight: Fight, star: Person, orders: Orders) -> Iterator[str]:
    """Whatever would refuse the player must be found here, or it would refuse someone else's command."""
    yield from situation.changes(fight, star, orders.situation)
    if orders.plan.target and orders.plan.target not in (each.id for each in targets(fight, star)):
        yield f"{star.name} cannot fire at that ghost"
    elif orders.plan.target:
        yield from situation.second_thoughts(game, game.get(Participant, orders.plan.target))


def _follow(game: Game, orders: Orders) -> bool:
    place, star = game.get(Participant, orders.participant_id), game.get(Person, orders.star_id)
    fight = Fight.around(game, place)
    if not fight.encounter.running:
        return False
    with _as_their_player(game, star):
        asked = (each for each in prompts.waiting(game) if each.character_id == star.id)
        return any(_answer(game, orders, star, each) for each in asked) or _act(game, orders, fight, place)


@contextmanager
def _as_their_player(game: Game, star: Person) -> Iterator[None]:
    """With no more than a player's rights, so that an order is never a ruling."""
    assert star.player_id
    sender, player = game.member, copy(game.table.members[star.player_id])
    player.is_ghostmaster = False
    game.member, game.seat = player, Seat(game.table, player)
    try:
        yield
    finally:
        game.member, game.seat = sender, Seat(game.table, sender)


def _mark(game: Game, orders: Orders, *does: Piece) -> None:
    star = game.get(Person, orders.star_id)
    game.read(orders)
    game.say(Kind.ORDERS, "By standing order, ", star, *does, ".", event=OrderFollowed(star.id))


def _answer(game: Game, orders: Orders, star: Person, prompt: Prompt) -> bool:
    plan, choice = orders.plan, BEST
    dodging = prompt.ask.use == Use.DODGING
    if prompt.ask.needs:
        return False
    if prompt.kind == "holding" and plan.holds:
        _mark(game, orders, " holds on")
        choice = Choice(points=_points_to_hold(game, star, prompt, plan.points), explanation=plan.explanation)
        orders.plan = replace(plan, points=plan.points - choice.points)
    elif dodging and plan.dodges:
        _mark(game, orders, " dodges")
    elif prompt.kind == ABILITY_ROLL and not dodging and plan.resists:
        _mark(game, orders, " resists")
    else:
        return False
    rolls.answer_prompt.play(game, prompt, choice)
    return True


def _points_to_hold(game: Game, star: Person, prompt: Prompt, allowed: int) -> int:
    pool = rolling.open_pools(game, star, prompt.ask)[0].dice
    return points_to_reach(pool, prompt.ask.difficulty or 0, Stake(GOOD_ENOUGH, min(allowed, star.points)))


def _act(game: Game, orders: Orders, fight: Fight, place: Participant) -> bool:
    plan = orders.plan
    if not place.may_act or not (plan.target or plan.passes):
        return False
    target = game.get(Participant, plan.target) if plan.target else None
    if target is None or (target.hold and not plan.fires_once_caught):
        _mark(game, orders, " stands by")
        turns.pass_turn.play(game, place)
    elif plan.waits_for_volley and others_may_fire(fight, target):
        if place.aim == target.id:
            return False
        _mark(game, orders, " waits for the team")
        turns.hold_fire.play(game, place, target)
    else:
        _fire(game, orders, place, target)
    return True


def _fire(game: Game, orders: Orders, place: Participant, target: Participant) -> None:
    _mark(game, orders, " fires at ", game.get(Character, target.character_id))
    attacks.shoot.play(game, place, target)


def stop_waiting(game: Game, fight: Fight) -> None:
    """The round is being ended on teammates who never came, which must not cost anyone else their shot."""
    for place in fight.in_play():
        orders = orders_of(game, place)
        if orders and not orders.lapsed and place.aim and place.aim == orders.plan.target:
            with _as_their_player(game, game.get(Person, orders.star_id)):
                _fire(game, orders, place, game.get(Participant, place.aim))
