from campaigns.game import Game
from campaigns.wording import word
from characters import prompts
from characters.models import Ask, Prompt
from encounters.scene import Scene
from ghosts.models import Ghost
from rules import capture
from rules.pools import Pool, Trait


def power_roll(power: int, purpose: str, **terms: object) -> Ask:
    """A roll of so much Power that the app makes without being asked."""
    pool = Pool(Trait.POWER.label, Trait.POWER, ((Trait.POWER.label, power),))
    return Ask(word(purpose), fixed=pool, unasked=True, **terms)  # type: ignore[arg-type]


def ask_the_wounded(game: Game, scene: Scene) -> None:
    for _, ghost in scene.ghosts():
        if ghost.at_large and ghost.power < ghost.full_power:
            ask = power_roll(ghost.power, "to heal", complicates=False)
            prompts.put(game, "healing", (ghost, ask), encounter=scene.encounter.id)


@prompts.resolves("healing")
def _heal(game: Game, group: list[Prompt]) -> None:
    ghost = game.get(Ghost, group[0].character_id)
    before, ghost.power = ghost.power, capture.healed(ghost.power, ghost.full_power, group[0].roll)
    news = f" heals: Power {before} → {ghost.power}." if ghost.power > before else " does not heal."
    game.say("power", ghost, news, needs=ghost.numbers_key)
