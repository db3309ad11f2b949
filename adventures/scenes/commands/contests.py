"""Setting a Star against an Extra or a ghost, each with their best pool."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from adventures.models import Beat, Scene
from adventures.scenes import running_order
from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.engine.table import State
from campaigns.log.wording import fold
from characters import prompts, roster
from characters.commands import rolls
from characters.models import Character, Person, Prompt
from rules.pools import Pool, Trait, best


def best_named(
    state: State, character: Character, names: Collection[str], otherwise: Collection[Trait]
) -> Pool:
    pools, wanted = roster.pools_of(state, character), set(map(fold, names))
    named = [pool for pool in pools if fold(pool.name) in wanted]
    return max(named, key=lambda pool: pool.dice) if named else best(pools, otherwise)


def best_under(state: State, character: Character, trait: Trait) -> Pool:
    """The Trait, or the best of its Talents."""
    talents = [each.name for each in character.known_talents() if each.trait == trait]
    return best_named(state, character, [trait, *talents], [trait])


def contest_cue(extra: Person) -> str:
    return f"extra:{extra.id.hex}"


def as_called(pool: Pool) -> tuple[str, ...]:
    return (pool.name, pool.trait.label) if pool.is_talent else (pool.name,)


@contextmanager
def noted(game: Game, scene: Scene | None, cue: str) -> Iterator[None]:
    """Remembers the prompts that are put meanwhile, whose answers go beneath the cue."""
    earlier = set(game.all(Prompt))
    yield
    asked = tuple(row.id for row in game.rows.values() if isinstance(row, Prompt) and row not in earlier)
    if scene:
        game.add(Beat(scene_id=scene.id, cue=cue, prompts=asked))


@command("oppose_extra")
def oppose_extra(game: Game, extra: Person, star: Person, trait: Trait) -> None:
    with noted(game, running_order.current(game), contest_cue(extra)):
        hold(game, star, best_under(game, star, trait), extra, best_under(game, extra, trait))


def hold(game: Game, star: Person, attack: Pool, opponent: Character, defence: Pool) -> None:
    """The opponent's dice are thrown at once, and stay sealed until the Star has rolled."""
    rolls.oppose.play(game, star, opponent, as_called(attack), as_called(defence))
    if game.rules.real_dice != "always":
        prompts.answer(game, [each for each in prompts.waiting(game) if each.character_id == opponent.id][-1])
