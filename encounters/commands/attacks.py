"""Shooting, dodging and brawling."""

from dataclasses import dataclass

from msgspec.structs import replace

from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.engine.table import State
from campaigns.log.events import Figure, Kind, RollCalled, ShotFired
from campaigns.log.wording import GHOSTMASTER_ONLY, secret, word
from characters import prompts, rolling, roster
from characters.commands import injuries
from characters.models import Ask, Character, Gear, Item, Prompt
from characters.rolling import BEST, Choice
from encounters import ground, holding, rounds, volleys
from encounters.fight import Fight, target_of
from encounters.models import Aimed, Fired, Participant
from ghosts.models import Ghost
from rules import combat
from rules.capture import Shot
from rules.combat import Range
from rules.dice import Outcome
from rules.pools import Pool, Trait, Use, best
from rules.refusal import Refusal


@dataclass(frozen=True)
class Aim:
    """How a shot is taken. Metres, if known, decide the range; a ruled difficulty overrides both."""

    gun: str = ""
    range: Range = Range.NORMAL
    metres: float | None = None
    difficulty: int | None = None


PLAINLY = Aim()


def guns(shooter: Character, victim: Character) -> list[Item]:
    """Only a stream troubles a ghost."""
    return shooter.working(Gear.Kind.STREAM, *([] if victim.is_ghost else [Gear.Kind.RANGED]))


def guns_in_hand(state: State, shooter: Character, victim: Character) -> list[Item]:
    in_hand = roster.gear_in_hand(state, shooter, Gear.Kind.STREAM, Gear.Kind.RANGED)
    return [gun for gun in guns(shooter, victim) if gun in in_hand]


def aimed_with(shooter: Character, victim: Character, aim: Aim) -> Item | None:
    return next((gun for gun in guns(shooter, victim) if aim.gun in ("", str(gun.id))), None)


def sight(fight: Fight, shooter: Participant, target: Participant, aim: Aim) -> tuple[Range, int]:
    victim = fight.character(target)
    gun = aimed_with(fight.character(shooter), victim, aim)
    reach = gun.reach if gun and gun.reach else combat.SHORT_REACH
    mapped = ground.distance(fight.state, shooter, target)
    metres = mapped.metres if mapped else aim.metres
    distance = aim.range if metres is None else Range.at(metres, reach)
    ruled = target.difficulty if aim.difficulty is None else aim.difficulty
    return distance, distance.difficulty(moving_ghost=victim.is_ghost) if ruled is None else ruled


def shot_at(victim: Character, difficulty: int, gun: Item | None = None) -> Ask:
    purpose, thrown = word("to hit ", victim), gun is not None and gun.is_thrown
    return Ask(purpose, (Trait.MOVES,), Use.SHOOTING, thrown=thrown, difficulty=difficulty, sealed=True)


def usual_pool(state: State, shooter: Character) -> Pool:
    """With a stream, shot after shot. Like any secret roll it has upgrades' dice, and no teammate's help."""
    ask = Ask(traits=(Trait.MOVES,), use=Use.SHOOTING, needs=GHOSTMASTER_ONLY)
    return rolling.open_pools(state, shooter, ask)[0]


def brawl_with(other: Character) -> Ask:
    return Ask(word("to brawl with ", other), (Trait.MUSCLES,), Use.BRAWLING, armed=True, sealed=True)


def _side_of_a_brawl(state: State, brawler: Character, other: Character) -> tuple[Character, Ask]:
    """A ghost's dice are counted now, or a volley that landed before it rolled would cost it some."""
    counted = best(roster.pools_of(state, brawler), (Trait.MUSCLES,)) if brawler.is_ghost else None
    return brawler, replace(brawl_with(other), fixed=counted)


def _engage(game: Game, participant: Participant, target: Participant) -> tuple[Fight, Character, Character]:
    fight = rounds.use_action(game, participant)
    attacker, victim = fight.character(participant), fight.character(target)
    if target == participant or target not in fight.in_play():
        raise Refusal("That target is not in the fight.")
    if not attacker.is_ghost and not fight.is_seen(target):
        raise Refusal("Reveal the target first: nobody can aim at what they do not know is there.")
    if roster.serves(game, attacker, victim):
        game.check_ghostmaster("turn a slave against their master")
        game.say(Kind.RULING, "By ruling, ", attacker, " turns on ", victim, ".")
    if fight.held_by(attacker.id) not in (None, target):
        holding.let_go(game, fight, attacker.id)
    return fight, attacker, victim


@command("shoot", players=True)
def shoot(
    game: Game,
    participant: Participant,
    target: Participant,
    choice: Choice = BEST,
    aim: Aim = PLAINLY,
    lent: tuple[tuple[str, int], ...] = (),
) -> None:
    fight, shooter, victim = _engage(game, participant, target)
    if shooter.is_ghost and victim.is_ghost:
        raise Refusal("Only people fire streams. For one ghost to hurt another, use Set Power.")
    if aim.difficulty is not None:
        game.check_ghostmaster("set the difficulty")
    armed = any(aim.gun in ("", str(gun.id)) for gun in guns_in_hand(game, shooter, victim))
    if not armed and not game.member.is_ghostmaster:
        raise Refusal(
            f"{shooter.name} has no working {'proton pack' if victim.is_ghost else 'weapon'} for that."
        )
    if not armed or aim.difficulty is not None:
        how = "without a working weapon" if not armed else f"at difficulty {aim.difficulty}"
        game.say(Kind.RULING, "By ruling, ", shooter, f" fires {how}.")

    participant.armed_by_ruling = not armed
    distance, difficulty = sight(fight, participant, target, aim)
    shot = shot_at(victim, difficulty, aimed_with(shooter, victim, aim))
    questions = [(shooter, replace(shot, lent=lent))]
    if defence := _defence(game, target, victim, shooter, distance):
        questions.append((victim, defence))
        game.say(
            Kind.PROMPT,
            shooter,
            " fires at ",
            victim,
            ", who may try to avoid it.",
            event=RollCalled(victim.id),
        )
    details = Aimed(target.id)
    prompts.put(game, "shot", *questions, encounter=fight.encounter.id, details=details, first_answer=choice)


def _defence(
    game: Game, target: Participant, victim: Character, shooter: Character, distance: Range
) -> Ask | None:
    if target.hold or roster.is_disabled(game, victim):
        return None
    solid = Trait.MOVES in victim.scores(game)
    declared = any(each.kind == "shot" and each.character_id == victim.id for each in prompts.waiting(game))
    dodge = not (target.dodged or declared) and (
        not victim.is_ghost or combat.ghost_may_dodge(solid, game.rules)
    )
    deflect = distance == Range.POINT_BLANK and solid
    if not (dodge or deflect):
        return None
    ways = ["dodge"] * dodge + ["deflect"] * deflect
    return Ask(
        word(f"to {' or '.join(ways)} ", shooter, "’s shot"),
        (Trait.MOVES,) * dodge + (Trait.MUSCLES,) * deflect,
        Use.DODGING if dodge else Use.BRAWLING,
        armed=deflect,
        refusable="Stand and take it",
        sealed=True,
    )


def land_shot(game: Game, group: list[Prompt]) -> None:
    shooter, ask, answer = prompts.side(game, group[0])
    target = target_of(game, group[0])
    victim = game.get(Character, target.character_id)
    difficulty, needs = ask.difficulty or 0, ""

    if defence := next((prompt for prompt in group[1:] if prompt.answer), None):
        _, terms, defended = prompts.side(game, defence)
        brawls = defended.pool.trait == Trait.MUSCLES or Use.BRAWLING in defended.pool.uses
        deflects = Trait.MUSCLES in terms.traits and brawls
        target.dodged = target.dodged or not deflects
        terms = replace(terms, purpose=word(f"to {'deflect' if deflects else 'dodge'} ", shooter, "’s shot"))
        stopped = Outcome.of(defended.roll.total > answer.roll.total, defended.roll.ghost)
        rolling.announce(game, victim, terms, defended, against=(), outcome=stopped)
        difficulty, needs = combat.difficulty_after_dodge(difficulty, defended.roll.total), victim.numbers_key

    shot = Shot(answer.roll.total, answer.roll.ghost, difficulty)
    sums = f": over by {shot.margin}" if shot.hit else f": short by {-shot.margin}"
    if shot.hit and victim.is_ghost:
        sums += f", {shot.damage} Power"
    against = secret(needs, f" against {difficulty}{sums}")
    damage = Figure(shot.damage, needs) if shot.hit and victim.is_ghost else None
    event = ShotFired(shooter.id, victim.id, shot.hit, damage)
    rolling.announce(
        game, shooter, ask, answer, against=against, outcome=answer.roll.against(difficulty), event=event
    )
    if isinstance(victim, Ghost):
        target.volley = (*target.volley, Fired(shooter.id, shot))
    elif shot.hit:
        injuries.suggest_injury(game, victim, shot.margin)


@command("brawl", players=True)
def brawl(game: Game, participant: Participant, target: Participant, choice: Choice = BEST) -> None:
    fight, attacker, victim = _engage(game, participant, target)
    if any(Trait.MUSCLES not in each.scores(game) for each in (attacker, victim)):
        raise Refusal("There is nothing solid to hit: a ghost must materialize to brawl.")
    game.say(Kind.PROMPT, attacker, " wades into ", victim, ".")
    questions = _side_of_a_brawl(game, attacker, victim), _side_of_a_brawl(game, victim, attacker)
    prompts.put(game, "brawl", *questions, encounter=fight.encounter.id, first_answer=choice)


def trade_blows(game: Game, group: list[Prompt]) -> None:
    attacker, defender = (prompts.side(game, prompt) for prompt in group)
    margin = rolling.announce_opposed(game, attacker, defender)
    winner, loser = (attacker[0], defender[0]) if margin >= 0 else (defender[0], attacker[0])
    by = secret(winner.numbers_key, secret(loser.numbers_key, f" by {abs(margin)}"))
    game.say(Kind.RESULT, winner, " wins the exchange", by, ".")
    injuries.suggest_injury(game, loser, abs(margin))
    if isinstance(loser, Ghost) and margin >= 0:
        volleys.ghost_hit(game, loser)
