from django.db.models import F

from campaigns.engine.game import Game
from campaigns.log.events import GhostHeals, GhostRests, Kind
from campaigns.log.wording import word
from characters import prompts, roster
from characters.models import Ask, Prompt
from encounters.fight import Fight, fight_of
from ghosts.models import Ghost
from rules import capture
from rules.ghosts import HEALS_IN
from rules.pools import Trait, trait_pool


def power_roll(game: Game, ghost: Ghost, power: int, purpose: str, **terms: object) -> Ask:
    """A roll of so much Power that the app makes without being asked."""
    pool = trait_pool(Trait.POWER, power, roster.modifiers_on(game, ghost))
    return Ask(word(purpose), fixed=pool, unasked=True, **terms)  # type: ignore[arg-type]


def ask_the_wounded(game: Game, fight: Fight) -> None:
    for _, ghost in fight.ghosts():
        if ghost.at_large and ghost.power < ghost.full_power:
            ask = power_roll(game, ghost, ghost.power, "to heal", complicates=False)
            prompts.put(game, "healing", (ghost, ask), encounter=fight.encounter.id)


def heal(game: Game, group: list[Prompt]) -> None:
    ghost = game.get(Ghost, group[0].character_id)
    before, ghost.power = ghost.power, capture.healed(ghost.power, ghost.full_power, group[0].roll)
    news = f" heals: Power {before} → {ghost.power}." if ghost.power > before else " does not heal."
    game.say(
        Kind.POWER,
        ghost,
        news,
        needs=ghost.numbers_key,
        event=GhostHeals(ghost.id) if ghost.power > before else None,
    )


def rest(game: Game, minutes: int) -> None:
    """Outside an encounter, an hour heals any ghost, even in a trap or the Grid."""
    wounded = Ghost.objects.filter(campaign=game.campaign, power__lt=F("full_power")).order_by("created")
    for ghost in game.take(wounded.exclude(fate__in=Ghost.NO_MORE)):
        if ghost.at_large and fight_of(game, ghost.id):
            continue
        ghost.rested += min(minutes, HEALS_IN)
        if ghost.rested >= HEALS_IN:
            ghost.power, ghost.rested = ghost.full_power, 0
            game.say(
                Kind.POWER,
                ghost,
                f" is back to Power {ghost.power}.",
                needs=ghost.numbers_key,
                event=GhostRests(ghost.id),
            )
