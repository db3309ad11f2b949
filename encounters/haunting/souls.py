"""Soul-Sucking. What is taken sits on the victim as an effect; when that ends, the demon loses it."""

from collections.abc import Iterator, Sequence

from django.dispatch import receiver

from campaigns.boundary import command
from campaigns.events import Kind
from campaigns.game import Game
from campaigns.table import State
from campaigns.wording import GHOSTMASTER_ONLY
from characters import effects, roster
from characters.commands import people
from characters.models import Character, Effect
from encounters import holding, rounds
from encounters.commands import staging
from encounters.fight import Fight, fight_of
from encounters.haunting.attempt import Attempt, Result, ability_behind
from encounters.models import Participant
from ghosts.commands.cards import SLAVE, drained_by
from ghosts.models import Ghost
from ghosts.models.ghost import DRAINED, DRAINING, ENSLAVED, RECOVERING
from rules import souls, words
from rules.abilities import Does
from rules.pools import Trait
from rules.refusal import Refusal

BARRED = "barred"
SOUL = (Trait.BRAINS, Trait.COOL)


def defence(state: State, victim: Character) -> tuple[Trait, int]:
    scores = roster.current_scores(state, victim)
    return max(((trait, scores[trait]) for trait in SOUL), key=lambda found: found[1])


def feedable(ghost: Ghost) -> list[str]:
    return [ability.name for ability in ghost.repertoire if ability.does != Does.SUCK_SOUL]


def check_feeding(ghost: Ghost, attempt: Attempt) -> None:
    if attempt.plan.feeds not in (feedable(ghost) or [""]):
        raise Refusal("Pick which of its other abilities the dice go to.")


def objections(game: Game, ghost: Ghost, victims: Sequence[Character]) -> Iterator[str]:
    if ghost.sustaining(game, DRAINING):
        yield "It is still busy with its last victim."
    for bar in ghost.sustaining(game, BARRED):
        if any(victim.id == bar.character_id for victim in victims):
            yield f"It has failed on them, and cannot try again for {effects.remaining(bar, game.now)}."


def suck(game: Game, attempt: Attempt, victim: Character, result: Result) -> None:
    if not result.ghost_for_it:
        game.say(Kind.EFFECT, victim, " senses something evil.")
    if not result.succeeded:
        due = game.now + souls.BARRED_FOR
        effects.begin(
            game, victim, "Driven to leave this place", kind=BARRED, source_id=attempt.ghost, due=due
        )
        return
    ghost, details = game.get(Ghost, attempt.ghost), {"feeds": attempt.plan.feeds}
    resumed = (each for each in _drains(game, ghost, victim) if each.details == details)
    drain = next(resumed, None) or game.add(Effect(character_id=victim.id, source_id=ghost.id))
    drain.details = details
    drain.kind, drain.name, drain.due = DRAINING, "Being drained", None
    _feed(game, ghost, drain)
    fight = fight_of(game, ghost.id)
    if fight and (place := fight.place_of(ghost.id)) and place.hold:
        _let_victims_go(game, ghost)  # It was caught while the victim was still rolling.


def _drains(game: Game, ghost: Ghost, victim: Character) -> list[Effect]:
    return [each for each in ghost.sustaining(game, *DRAINED) if each.character_id == victim.id]


def _taken(drain: Effect, trait: Trait) -> int:
    return -sum(modifier.dice for modifier in drain.modifiers if modifier.trait == trait)


def _left(game: Game, victim: Character) -> list[int]:
    drains, scores = roster.effects_on(game, victim, *DRAINED), victim.scores(game)
    return [max(scores[trait] - sum(_taken(each, trait) for each in drains), 0) for trait in SOUL]


def _set_taken(game: Game, drain: Effect, brains: int, cool: int) -> None:
    _change_score(game, drain, brains + cool - drain.amount)
    drain.modifiers, drain.amount = drained_by(brains, cool), brains + cool


def _change_score(game: Game, drain: Effect, by: int) -> None:
    if drain.source_id and (name := drain.details.get("feeds")) and by:
        ghost = game.get(Ghost, drain.source_id)
        score = max(ghost.soul_scores.get(name, 0) + by, 0)
        ghost.soul_scores = ghost.soul_scores | {name: score}
        game.say(Kind.ABILITY, ghost, f"’s {name} score is now {score}.", needs=GHOSTMASTER_ONLY)


def _feed(game: Game, ghost: Ghost, drain: Effect) -> None:
    victim = game.get(Character, drain.character_id)
    brains, cool = souls.drain(*_left(game, victim))
    lost = [f"{dice} {trait.label}" for trait, dice in zip(SOUL, (brains, cool), strict=True) if dice]
    game.say(Kind.EFFECT, victim, f" is drained of {words.listed(lost or ['what little was left'])}.")
    _set_taken(game, drain, _taken(drain, Trait.BRAINS) + brains, _taken(drain, Trait.COOL) + cool)
    if not any(_left(game, victim)):
        _enslave(game, ghost, victim)


def _enslave(game: Game, ghost: Ghost, victim: Character) -> None:
    for drain in _drains(game, ghost, victim):
        drain.kind, drain.name, drain.due = ENSLAVED, SLAVE, None
    game.say(Kind.EFFECT, victim, " is a mindless slave.")
    for effect in roster.effects_on(game, victim):
        if (behind := ability_behind(game, effect)) and behind[1].controls_mind:
            effects.end(game, effect)
    if fight := fight_of(game, victim.id):
        holding.let_go(game, fight, victim.id)


@receiver(rounds.turn_begun)
def _feed_on_its_turn(game: Game, fight: Fight, participant: Participant, **signal: object) -> None:
    ghost = fight.character(participant)
    if isinstance(ghost, Ghost):
        for drain in ghost.sustaining(game, DRAINING):
            participant.status = Participant.Status.ACTED
            _feed(game, ghost, drain)


def _demon_behind(game: Game, drain: Effect) -> Ghost:
    if drain.kind != DRAINING or drain.source_id is None:
        raise Refusal("They are no longer being drained.")
    return game.get(Ghost, drain.source_id)


@command("drain_again")
def drain_again(game: Game, effect: Effect) -> None:
    """For when no rounds are being counted."""
    _feed(game, _demon_behind(game, effect), effect)


@command("get_away")
def get_away(game: Game, effect: Effect) -> None:
    _demon_behind(game, effect)
    effect.kind, effect.name, effect.due = RECOVERING, "Drained", game.now + souls.RETURNS_EVERY
    game.say(Kind.EFFECT, game.get(Character, effect.character_id), " gets away, and will slowly recover.")


@effects.when_due(RECOVERING)
def _recover_a_die(game: Game, drain: Effect) -> None:
    game.say(Kind.EFFECT, game.get(Character, drain.character_id), " regains a die.")
    _set_taken(game, drain, *souls.give_one_back(*(_taken(drain, trait) for trait in SOUL)))
    if drain.amount:
        drain.due = game.now + souls.RETURNS_EVERY
    else:
        effects.end(game, drain)


@effects.when_ended(DRAINING)
@effects.when_ended(RECOVERING)
@effects.when_ended(ENSLAVED)
def _lose_the_gain(game: Game, drain: Effect) -> None:
    _change_score(game, drain, -drain.amount)


@receiver(holding.ghost_caught)
def _let_victims_go(game: Game, ghost: Ghost, **signal: object) -> None:
    for drain in ghost.sustaining(game, DRAINING):
        get_away.play(game, drain)


@receiver([staging.standing_down, people.leaving_play])
def _part_company(game: Game, character: Character, **signal: object) -> None:
    for drain in game.all(Effect):
        if drain.kind == DRAINING and character.id in (drain.character_id, drain.source_id):
            get_away.play(game, drain)


@receiver(effects.time_passed)
def _get_away_in_time(game: Game, minutes: int, **signal: object) -> None:
    """Draining goes by rounds, so it stopped when the clock began to move."""
    for drain in game.all(Effect):
        if drain.kind == DRAINING:
            get_away.play(game, drain)
            for _ in range(min(minutes // souls.RETURNS_EVERY, drain.amount)):
                _recover_a_die(game, drain)
            drain.due = game.now + souls.RETURNS_EVERY - minutes % souls.RETURNS_EVERY


def restore_victims(game: Game, demon: Ghost) -> None:
    for effect in demon.sustaining(game, *DRAINED, BARRED):
        effects.end(game, effect)
    # What its card said that it had already eaten goes too.
    demon.soul_scores = {
        name: score for name, score in demon.soul_scores.items() if name not in feedable(demon)
    }


@command("set_scores")
def set_scores(game: Game, ghost: Ghost, scores: dict[str, int]) -> None:
    ghost.soul_scores = dict(scores)
    news = ", ".join(f"{name} {score}" for name, score in scores.items())
    game.say(Kind.RULING, "The Ghostmaster sets ", ghost, f"’s scores: {news}.", needs=GHOSTMASTER_ONLY)
