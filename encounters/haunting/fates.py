"""How a ghost leaves play, what ends when it does, and how it comes back."""

from collections.abc import Sequence

from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.log import events
from campaigns.log.events import Kind
from campaigns.log.wording import GHOSTMASTER_ONLY
from characters import effects
from characters.commands import people
from characters.models import Character
from encounters import rounds
from encounters.commands import staging
from encounters.fight import Fight
from encounters.haunting.attempt import ability_behind
from encounters.models import Encounter, Participant
from ghosts.commands import cards, secrets
from ghosts.models import Ghost, GhostCard, Grid
from rules.refusal import Refusal
from toolkit.wires import Hook

Fate = Ghost.Fate
NEWS = {
    Fate.FLED: " flees!",
    Fate.DISPELLED: " is dispelled!",
    Fate.EXORCISED: " is exorcised!",
    Fate.DESTROYED: " is destroyed!",
    Fate.AT_REST: " is laid to rest, and goes in peace.",
}
MISHAPS = {
    Grid.Status.POWER_FAILURE: "The Containment Grid loses power!",
    Grid.Status.SHUT_DOWN: "The Containment Grid is shut down!",
    Grid.Status.DESTROYED: "The Containment Grid is destroyed!",
}


# It is trapped or is no more, and what it sustained has ended.
gone_for_good: Hook[[Game, Ghost]] = Hook("a ghost is gone for good")


@command("unleash")
def unleash(
    game: Game,
    card: GhostCard,
    encounter: Encounter | None = None,
    power: int | None = None,
    known: Sequence[str] = (),
) -> Ghost:
    """Puts a card into play, in an encounter or simply at large in the world."""
    ghost = cards.summon(game, card, power)
    if encounter:
        staging.bring_on(game, encounter, ghost, known)
    else:
        game.say(Kind.GHOST, ghost, " is at large.", needs=GHOSTMASTER_ONLY)
        secrets.disclose(game, ghost, known)
    return ghost


@command("meet_fate")
def meet_fate(game: Game, ghost: Ghost, fate: str) -> None:
    if fate not in NEWS:
        raise Refusal("A ghost can flee, or be dispelled, exorcised, destroyed or laid to rest.")
    if ghost.fate in Ghost.NO_MORE or (fate in Ghost.AWAY and not ghost.at_large):
        raise Refusal(f"{ghost.name} is not at large.")
    ghost.fate = fate
    kind = Kind.ESCAPE if fate == Fate.FLED else Kind.GHOST
    game.say(kind, ghost, NEWS[Fate(fate)], event=events.GhostLeaves(ghost.id, fate))
    people.leave_play(game, ghost)


def end_what_it_sustained(game: Game, character: Character) -> None:
    if not isinstance(character, Ghost):
        return
    character.shares = ()
    for effect in character.sustaining(game):
        if (behind := ability_behind(game, effect)) and behind[1].sustained:
            effects.end(game, effect)
    if character.fate not in Ghost.AWAY:
        gone_for_good(game, character)


@command("set_loose")
def set_loose(game: Game, ghost: Ghost) -> None:
    """Brings back one that had fled or was dispelled, or opens its trap."""
    if ghost.fate not in (*Ghost.AWAY, Fate.TRAPPED):
        raise Refusal(f"{ghost.name} is {ghost.get_fate_display().lower()}.")
    if ghost.fate == Fate.TRAPPED:
        game.say(Kind.ESCAPE, ghost, " is out of the trap!", event=events.GhostReturns(ghost.id, "trap"))
    else:
        game.say(Kind.ESCAPE, ghost, " is back.", event=events.GhostReturns(ghost.id, "hiding"))
    ghost.fate = Fate.AT_LARGE
    for place in _places(game, ghost):
        place.status = Participant.Status.WAITING
        rounds.count_initiative(game, place)


def _places(game: Game, ghost: Ghost) -> list[Participant]:
    return [place for place in game.all(Participant) if place.character_id == ghost.id]


def _grid(game: Game) -> Grid:
    grid = Grid.of(game)
    return grid if grid.campaign_id else game.add(grid)


@command("empty_trap", players=True)
def empty_trap(game: Game, ghost: Ghost) -> None:
    if ghost.fate != Fate.TRAPPED:
        raise Refusal("That ghost is not in a trap.")
    grid = Grid.of(game)
    game.read(*game.all(Grid))
    if not grid.running:
        raise Refusal("The Containment Grid is not running.")
    ghost.fate = Fate.CONTAINED
    game.say(
        Kind.GHOST, ghost, " is emptied into the Containment Grid.", event=events.GhostContained(ghost.id)
    )


@command("fail_grid")
def fail_grid(
    game: Game,
    status: str,
    freed: Sequence[Ghost] = (),
    encounter_name: str = "",
    people: Sequence[Character] = (),
) -> Encounter | None:
    """With a name for it, the ghosts go straight into a new encounter."""
    grid, inmates = _grid(game), game.take(Ghost.objects.filter(campaign=game.campaign, fate=Fate.CONTAINED))
    if status not in MISHAPS or grid.status == Grid.Status.DESTROYED:
        raise Refusal("That cannot happen to the Grid as it stands.")
    if any(ghost not in inmates for ghost in freed):
        raise Refusal("One of those ghosts is no longer in the Grid.")
    grid.status = status
    game.read(*inmates)
    game.say(Kind.ESCAPE, MISHAPS[Grid.Status(status)], event=events.GridChanges(status))
    freed = inmates if status == Grid.Status.DESTROYED else freed
    for ghost in freed:
        for place in _places(game, ghost):
            staging.leave(game, Fight.around(game, place), place)
        ghost.fate, ghost.trap = Fate.AT_LARGE, None
        game.say(Kind.ESCAPE, ghost, " is loose again!", event=events.GhostReturns(ghost.id, "grid"))
    if not encounter_name:
        return None
    if not freed:
        raise Refusal("No ghost gets out, so there is nothing to put into an encounter.")
    encounter = staging.prepare_encounter.play(game, encounter_name, [*people, *freed], start=True)
    assert isinstance(encounter, Encounter)
    return encounter


@command("restore_grid")
def restore_grid(game: Game) -> None:
    grid = _grid(game)
    if grid.running:
        raise Refusal("The Containment Grid is running.")
    rebuilt, grid.status = grid.status == Grid.Status.DESTROYED, Grid.Status.RUNNING
    game.say(
        Kind.GHOST,
        f"The Containment Grid is {'rebuilt' if rebuilt else 'running again'}.",
        event=events.GridChanges(grid.status),
    )
