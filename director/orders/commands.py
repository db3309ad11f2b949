from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.engine.table import State, Table
from campaigns.log.events import Kind
from campaigns.web.house_rules import change_house_rules
from characters import roster
from characters.commands.rolls import check_plays
from characters.models import Person
from characters.models.effect import is_commandeered
from director.models import Intentions, Orders, SelfEndingRounds
from director.orders import situation, wording
from encounters.commands import attacks
from encounters.fight import Fight
from encounters.models import Encounter, Participant
from rules.brownie_points import balance_after
from rules.refusal import Refusal

NOT_FOR_THEM = "Standing orders are for a player’s Star, in an encounter that is running."
_BY_POST = (Orders, SelfEndingRounds)


def is_by_post(table: Table) -> bool:
    def ever_used() -> bool:
        given, ended = (
            model._base_manager.filter(campaign=table.campaign).order_by().values("id") for model in _BY_POST
        )
        return given.union(ended).exists()

    switch = table.campaign.house_rules.by_post
    return table.until_changed("by post", _BY_POST, ever_used) if switch == "once_used" else switch == "on"


@command("choose_by_post")
def choose_by_post(game: Game, on: bool) -> None:
    change_house_rules.play(game, {"by_post": (game.rules.by_post, "on" if on else "off")})


def orders_of(state: State, participant: Participant) -> Orders | None:
    return next((each for each in state.all(Orders) if each.participant_id == participant.id), None)


def self_ending(state: State, encounter: Encounter) -> SelfEndingRounds | None:
    return next((each for each in state.all(SelfEndingRounds) if each.encounter_id == encounter.id), None)


def may_have_orders(fight: Fight, participant: Participant) -> bool:
    star = fight.character(participant)
    played = isinstance(star, Person) and star.is_star and star.player_id is not None
    return played and fight.encounter.running and not is_commandeered(fight.state, star)


def targets(fight: Fight, star: Person) -> list[Participant]:
    """Those that the Star may fire at without a ruling."""
    return [
        place
        for place in situation.ghosts_in_sight(fight)
        if attacks.guns_in_hand(fight.state, star, fight.character(place))
        and not roster.serves(fight.state, star, fight.character(place))
    ]


def others_may_fire(fight: Fight, target: Participant) -> bool:
    """In a later step of this round. A teammate who has left no word of their turn still may."""
    later = (each for each in fight.in_play() if each.status == Participant.Status.WAITING)
    return not target.hold and any(_may_fire(fight, each, target) for each in later)


def _may_fire(fight: Fight, place: Participant, target: Participant) -> bool:
    star, orders = fight.character(place), orders_of(fight.state, place)
    if not (isinstance(star, Person) and star.is_star) or roster.is_disabled(fight.state, star):
        return False
    if orders and not orders.lapsed and (orders.plan.target or orders.plan.passes):
        return orders.plan.target == target.id
    return target in targets(fight, star)


@command("give_orders", players=True)
def give_orders(game: Game, participant: Participant, plan: Intentions) -> None:
    """They replace any earlier ones, and are followed at once if the Star's step has come."""
    fight = Fight.around(game, participant)
    check_plays(game, fight.character(participant))
    if not may_have_orders(fight, participant):
        raise Refusal(NOT_FOR_THEM)
    star = game.get(Person, participant.character_id)
    if plan.target and plan.target not in (each.id for each in targets(fight, star)):
        raise Refusal(
            f"{star.name} cannot fire at that. It takes a working pack, and a ghost in plain sight."
        )
    if not wording.clauses(game, plan):
        raise Refusal("Choose at least one order.")
    if plan.points and not (plan.holds and plan.explanation):
        raise Refusal("Points are for holding: tick that order, and say what makes it possible.")
    balance_after(star.name, star.points, -plan.points)

    if earlier := orders_of(game, participant):
        game.remove(earlier)
    now = situation.as_it_stands(fight, star)
    game.add(Orders(participant_id=participant.id, star_id=star.id, plan=plan, situation=now))
    game.say(Kind.ORDERS, star, " has standing orders: ", wording.in_a_line(game, plan), ".")


@command("cancel_orders", players=True)
def cancel_orders(game: Game, participant: Participant) -> None:
    star = Fight.around(game, participant).character(participant)
    game.check_controls(star)
    orders = orders_of(game, participant)
    if orders is None:
        raise Refusal(f"{star.name} has no standing orders.")
    game.remove(orders)
    game.say(Kind.ORDERS, star, " has no standing orders now.")


@command("let_rounds_end")
def let_rounds_end(game: Game, encounter: Encounter) -> None:
    if not encounter.running:
        raise Refusal("This encounter is not running.")
    if self_ending(game, encounter):
        raise Refusal("Its rounds already end by themselves.")
    game.add(SelfEndingRounds(encounter_id=encounter.id))
    game.say(Kind.ORDERS, f"In {encounter.name}, each round now ends once everyone has acted.")


@command("end_rounds_by_hand")
def end_rounds_by_hand(game: Game, encounter: Encounter) -> None:
    leave = self_ending(game, encounter)
    if leave is None:
        raise Refusal("Its rounds already wait for you.")
    game.remove(leave)
    game.say(Kind.ORDERS, f"In {encounter.name}, each round now waits for the Ghostmaster to end it.")
