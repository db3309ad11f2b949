"""Help, Distract and Throw the trap: something to do for Stars who are not holding."""

from msgspec.structs import replace

from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.engine.table import State
from campaigns.log import events
from campaigns.log.events import Kind
from campaigns.log.wording import word
from campaigns.web.house_rules import change_house_rules
from characters import prompts, rolling, roster
from characters.models import Ask, Character, Effect, Item, Prompt
from characters.rolling import BEST, Choice
from encounters import holding, rounds
from encounters.behaviours.paralyze import lose_concentration
from encounters.fight import Fight
from encounters.models import Aimed, Participant
from ghosts.models import Ghost
from rules import teamwork
from rules.pools import Pool, Trait
from rules.refusal import Refusal

# Two kinds of effect, and one of prompt.
HELPED, DISTRACTED, DISTRACTION = "helped", "distracted", "distraction"


@command("choose_teamwork")
def choose_teamwork(game: Game, on: bool) -> None:
    change_house_rules.play(game, {"teamwork": (game.rules.teamwork, "on" if on else "off")})


def is_free_to_assist(fight: Fight, participant: Participant) -> bool:
    return fight.character(participant).is_star and not fight.held_by(participant.character_id)


def _assist(game: Game, participant: Participant) -> tuple[Fight, Character]:
    if not teamwork.is_played(game.rules):
        raise Refusal("Teamwork is off. The Ghostmaster can turn it on in the house rules.")
    fight = rounds.use_action(game, participant)
    if not is_free_to_assist(fight, participant):
        raise Refusal("Teamwork is for Stars who are not holding a ghost.")
    return fight, fight.character(participant)


def _ghost_in_sight(game: Game, fight: Fight, star: Character, target: Participant) -> Ghost:
    ghost = fight.character(target)
    if not (isinstance(ghost, Ghost) and target in fight.in_play() and fight.is_seen(target)):
        raise Refusal("That takes a ghost in plain sight.")
    if roster.serves(game, star, ghost):
        game.check_ghostmaster("turn a slave against their master")
        game.say(Kind.RULING, "By ruling, ", star, " turns on ", ghost, ".")
    return ghost


def _succeeds(game: Game, star: Character, ask: Ask, choice: Choice) -> bool:
    answer = rolling.throw(game, star, ask, choice)
    rolling.announce(game, star, ask, answer)
    return answer.roll.against(teamwork.DIFFICULTY).succeeded


def could_use_help(fight: Fight, helper: Participant) -> list[Participant]:
    """Holders first, since one slip of theirs frees the ghost."""
    found = [
        each
        for each in fight.in_play()
        if each != helper
        and fight.is_seen(each)
        and not (person := fight.character(each)).is_ghost
        and not roster.effects_on(fight.state, person, HELPED)
    ]
    return sorted(found, key=lambda each: not fight.held_by(each.character_id))


def to_help(teammate: Character) -> Ask:
    return Ask(word("to help ", teammate), difficulty=teamwork.DIFFICULTY)


@command("help_teammate", players=True)
def help_teammate(
    game: Game, participant: Participant, teammate: Participant, how: str, choice: Choice = BEST
) -> None:
    fight, helper = _assist(game, participant)
    if teammate not in could_use_help(fight, participant):
        raise Refusal("Pick a teammate in this encounter whom nobody is helping yet.")
    helped = fight.character(teammate)
    ask = to_help(helped)
    if _succeeds(game, helper, replace(ask, purpose=word(ask.purpose, f" ({how})")), choice):
        name = f"Help from {helper.name} (+1 die on the next roll)"
        terms = {"kind": HELPED, "name": name, "rounds": teamwork.HELP_ROUNDS}
        game.add(Effect(character_id=helped.id, source_id=helper.id, **terms))
        event = events.Helped(helper.id, helped.id)
        game.say(Kind.EFFECT, helped, " adds a die to their next roll, thanks to ", helper, ".", event=event)


def to_distract(ghost: Character) -> Ask:
    return Ask(word("to distract ", ghost), (Trait.COOL,), sealed=True)


@command("distract", players=True)
def distract(game: Game, participant: Participant, target: Participant, choice: Choice = BEST) -> None:
    fight, star = _assist(game, participant)
    ghost = _ghost_in_sight(game, fight, star, target)
    game.say(Kind.PROMPT, star, " tries to get ", ghost, "’s attention.")
    ignoring = Ask(word("to ignore ", star), (Trait.COOL,), sealed=True, unasked=True)
    questions = (star, to_distract(ghost)), (ghost, ignoring)
    details = Aimed(target.id)
    prompts.put(
        game, DISTRACTION, *questions, encounter=fight.encounter.id, details=details, first_answer=choice
    )


def ghost_is_rolling(state: State, group: list[Prompt]) -> bool:
    """A roll that it has already begun keeps all its dice."""
    its = (group[1].character_id, group[1].encounter)
    return any((each.character_id, each.encounter) == its for each in prompts.waiting(state))


def resolve_distraction(game: Game, group: list[Prompt]) -> None:
    attempt, defence = (prompts.side(game, prompt) for prompt in group)
    star, ghost = attempt[0], game.get(Ghost, defence[0].id)
    if rolling.announce_opposed(game, attempt, defence) < 0:
        game.say(Kind.RESULT, ghost, " takes no notice.")
        return
    if not roster.effects_on(game, ghost, DISTRACTED):
        game.add(Effect(character_id=ghost.id, kind=DISTRACTED, name="Distracted: one die fewer on Power"))
    event = events.GhostDistracted(ghost.id, star.id)
    game.say(Kind.EFFECT, ghost, " is distracted! Its next Power roll has one die fewer.", event=event)
    lose_concentration(game, ghost)


def own_empty_trap(fight: Fight, participant: Participant) -> Item | None:
    traps = holding.empty_traps(fight)
    return next((trap for owner, trap in traps if owner.id == participant.character_id), None)


def awaits_a_trap(target: Participant) -> bool:
    return target.hold is not None and target.hold.thrown_trap is None


def to_throw_the_trap(ghost: Character) -> Ask:
    return Ask(
        word("to throw the trap under ", ghost), (Trait.MOVES,), thrown=True, difficulty=teamwork.DIFFICULTY
    )


@command("throw_trap", players=True)
def throw_trap(game: Game, participant: Participant, target: Participant, choice: Choice = BEST) -> None:
    fight, star = _assist(game, participant)
    ghost = _ghost_in_sight(game, fight, star, target)
    if target.hold is None:
        raise Refusal("The ghost must be held in the streams first.")
    if not awaits_a_trap(target):
        raise Refusal("There is a trap under it already.")
    if not (trap := own_empty_trap(fight, participant)):
        raise Refusal(f"{star.name} has no empty, working trap.")
    game.read(trap.id)
    if _succeeds(game, star, to_throw_the_trap(ghost), choice):
        target.hold = replace(target.hold, thrown_trap=trap.id)
        event = events.TrapThrown(ghost.id, star.id)
        game.say(Kind.CAPTURE, star, "’s trap skids to a stop right under ", ghost, "!", event=event)
        holding.count_a_turn(game, fight, target)


def _bearing_on(state: State, character: Character, ask: Ask, pool: Pool) -> list[Effect]:
    """A secret roll leaves help alone: its going would give the roll away."""
    distracted = roster.effects_on(state, character, DISTRACTED) if pool.trait == Trait.POWER else []
    return distracted if ask.needs else distracted + roster.effects_on(state, character, HELPED)


def extra_dice(state: State, character: Character, ask: Ask, pool: Pool) -> list[tuple[str, int]]:
    dice = {HELPED: ("Help", teamwork.HELP_DICE), DISTRACTED: ("Distracted", teamwork.DISTRACTION_DICE)}
    return [dice[effect.kind] for effect in _bearing_on(state, character, ask, pool)]


def use_up(game: Game, character: Character, ask: Ask, pool: Pool) -> None:
    for effect in _bearing_on(game, character, ask, pool):
        game.remove(effect)


def regain_composure(game: Game, character: Character) -> None:
    for effect in roster.effects_on(game, character, DISTRACTED):
        game.remove(effect)
