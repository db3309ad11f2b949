from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from characters import effects
from characters.models import Character, Effect
from rules.pools import Modifier, Trait


@command("add_effect")
def add_effect(
    game: Game,
    character: Character,
    name: str,
    traits: tuple[Trait, ...] = (),
    dice: int = 0,
    halves: bool = False,
    disables: bool = False,
    rounds: int | None = None,
    minutes: int | None = None,
) -> None:
    modifiers = tuple(Modifier(name, trait, dice, halves) for trait in traits if dice or halves)
    due = None if minutes is None else game.now + minutes
    effects.begin(game, character, name, modifiers=modifiers, disables=disables, rounds=rounds, due=due)


@command("end_effect")
def end_effect(game: Game, effect: Effect) -> None:
    effects.end(game, effect)
