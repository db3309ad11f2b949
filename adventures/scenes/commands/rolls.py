"""Calling the rolls that a scene's text asks for, and setting its Extras against Stars."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

from adventures.models import Beat, Scene
from adventures.scenes import running_order
from adventures.scenes.cues import WrittenRoll
from adventures.scenes.playbook import Playbook
from adventures.scenes.written_rolls import RollTerms
from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.engine.table import State
from campaigns.log.wording import fold
from characters import prompts, roster
from characters.commands import rolls
from characters.models import Character, Person, Prompt
from rules.pools import Pool, Trait, best
from rules.refusal import Refusal


def best_named(
    state: State, character: Character, names: Collection[str], otherwise: Collection[Trait]
) -> Pool:
    pools, wanted = roster.pools_of(state, character), set(map(fold, names))
    named = [pool for pool in pools if fold(pool.name) in wanted]
    return max(named, key=lambda pool: pool.dice) if named else best(pools, otherwise)


def best_for(state: State, star: Character, terms: RollTerms) -> Pool:
    return best_named(state, star, (*terms.traits, *terms.talents), terms.traits)


def best_under(state: State, character: Character, trait: Trait) -> Pool:
    """The Trait, or the best of its Talents."""
    talents = [each.name for each in character.known_talents() if each.trait == trait]
    return best_named(state, character, [trait, *talents], [trait])


def contest_cue(extra: Person) -> str:
    return f"extra:{extra.id.hex}"


def _as_called(pool: Pool) -> tuple[str, ...]:
    return (pool.name, pool.trait.label) if pool.is_talent else (pool.name,)


@contextmanager
def _noted(game: Game, scene: Scene | None, cue: str) -> Iterator[None]:
    """Remembers the prompts that are put meanwhile, whose answers go beneath the cue."""
    earlier = set(game.all(Prompt))
    yield
    asked = tuple(row.id for row in game.rows.values() if isinstance(row, Prompt) and row not in earlier)
    if scene:
        game.add(Beat(scene_id=scene.id, cue=cue, prompts=asked))


@command("call_written_roll")
def call_written_roll(
    game: Game,
    scene: Scene,
    cue: str,
    stars: Sequence[Person] = (),
    opponent: Character | None = None,
    hidden: bool = False,
) -> None:
    """With no Stars named, from all who are fit to roll."""
    playbook = Playbook(game, scene)
    terms = playbook.cue(WrittenRoll, cue).terms
    asked = {each for beat in playbook.beats_for(cue) for each in beat.prompts}
    awaited = {each.character_id for each in prompts.waiting(game) if each.id in asked}
    wanted = stars or [each for each in roster.stars(game) if not roster.is_disabled(game, each)]
    rollers = [each for each in wanted if each.id not in awaited]
    if not rollers:
        raise Refusal("They have been asked already." if wanted else "No Star is fit to roll.")
    with _noted(game, scene, cue):
        if terms.difficulty is None:
            _oppose_as_written(game, terms, rollers, opponent or playbook.names.opponent(terms.opponent))
            return
        by_pool = defaultdict(list)
        for star in rollers:
            by_pool[_as_called(best_for(game, star, terms))].append(star)
        rolls.put_a_call(game, by_pool, terms.difficulty, hidden)


def _oppose_as_written(
    game: Game, terms: RollTerms, stars: Sequence[Person], opponent: Character | None
) -> None:
    if opponent is None or len(stars) != 1:
        raise Refusal("An opposed roll takes one Star and one opponent. Choose them.")
    defence = best_named(game, opponent, terms.defence, terms.traits)
    _contest(game, stars[0], best_for(game, stars[0], terms), opponent, defence)


@command("oppose_extra")
def oppose_extra(game: Game, extra: Person, star: Person, trait: Trait) -> None:
    with _noted(game, running_order.current(game), contest_cue(extra)):
        _contest(game, star, best_under(game, star, trait), extra, best_under(game, extra, trait))


def _contest(game: Game, star: Person, attack: Pool, opponent: Character, defence: Pool) -> None:
    """The opponent's dice are thrown at once, and stay sealed until the Star has rolled."""
    rolls.oppose.play(game, star, opponent, _as_called(attack), _as_called(defence))
    if game.rules.real_dice != "always":
        prompts.answer(game, [each for each in prompts.waiting(game) if each.character_id == opponent.id][-1])
