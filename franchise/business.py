"""The switch, and what the upgrades do while it is on."""

from collections.abc import Iterator

from campaigns.engine.game import Game
from campaigns.engine.table import State
from characters.models import Ask, Character, Person
from franchise.models import Installed, Upgrade
from ghosts.models import Ghost
from rules.franchise import CELLS
from rules.pools import Pool, Trait
from rules.refusal import Refusal

Does = Upgrade.Does


def is_on(state: State) -> bool:
    return state.campaign.house_rules.business == "on"


def check_on(game: Game) -> None:
    if game.rules.business != "on":
        raise Refusal("Running the business is off. The Ghostmaster can switch it on under House rules.")


def installed(state: State, does: str) -> list[Installed]:
    return [each for each in state.all(Installed) if each.perk.does == does] if is_on(state) else []


def benefit(state: State, does: str) -> int:
    upgrades = installed(state, does)
    if isinstance(state, Game):
        state.read(*upgrades)
    return sum(each.perk.amount for each in upgrades)


def _helping(state: State, character: Character, ask: Ask, pool: Pool) -> list[Installed]:
    if not (is_on(state) and isinstance(character, Person) and character.is_star):
        return []
    if ask.use and pool.trait == ask.use.trait:
        return installed(state, ask.use)
    return installed(state, Does.BRAINS) if pool.trait == Trait.BRAINS and state.campaign.adventure_id else []


def extra_dice(state: State, character: Character, ask: Ask, pool: Pool) -> Iterator[tuple[str, int]]:
    return ((each.name, each.perk.amount) for each in _helping(state, character, ask, pool))


def rest_on_upgrades(game: Game, character: Character, ask: Ask, pool: Pool) -> None:
    """So that buying one cannot be undone before the rolls that it helped."""
    game.read(*_helping(game, character, ask, pool))


def known_ghosts(state: State, *fates: str) -> list[Ghost]:
    """Only those that the players know of, or the electricity bill would count the others for them."""
    ghosts = Ghost.objects.filter(campaign=state.campaign, fate__in=fates).order_by("created")
    return [ghost for ghost in ghosts if state.is_revealed(ghost.presence_key)]


def inmates(state: State) -> list[Ghost]:
    return known_ghosts(state, Ghost.Fate.CONTAINED)


def cells(state: State) -> int:
    return CELLS + benefit(state, Does.CELLS)
