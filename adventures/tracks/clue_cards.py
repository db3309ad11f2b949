"""Clues as cards: who holds which, and playing one for dice."""

from adventures.models import Clue
from campaigns.engine.game import Game
from campaigns.engine.table import State
from campaigns.log.events import ClueFound, CluePlayed, Kind
from characters.models import Person
from ghosts.models import Ghost
from rules import tracks
from rules.refusal import Refusal

Lent = tuple[tuple[str, int], ...]


def _in_play(state: State) -> list[Clue]:
    """One that was found outside any job is kept from job to job. A player's own note is no clue."""
    if not tracks.are_played(state.campaign.house_rules):
        return []
    jobs = (None, state.campaign.adventure_id)
    return [each for each in state.all(Clue) if each.adventure_id in jobs and not each.author_id]


def held_by(state: State, star: Person) -> list[Clue]:
    """Those that they could play now."""
    theirs = (each for each in _in_play(state) if not each.readers or star.player_id in each.readers)
    return [each for each in theirs if not each.is_spent(state)]


def telling(state: State, ghost: Ghost, tells: str) -> list[Clue]:
    """Those that give away this ghost's Goal, or its weakness."""
    about = (None, ghost.card or ghost.id)
    return [each for each in _in_play(state) if each.tells == tells and each.about in about]


def weaknesses(state: State, star: Person, ghost: Ghost) -> list[Clue]:
    return [each for each in telling(state, ghost, Clue.Tells.WEAKNESS) if each in held_by(state, star)]


def dice_from(state: State, clue: Clue | None) -> Lent:
    return (("Clue", state.campaign.house_rules.clue_dice),) if clue else ()


def play(game: Game, star: Person, clue: Clue | None, helps: str) -> Lent:
    """It is played face up, so one that they had kept to themselves is everyone's."""
    if clue is None:
        return ()
    if clue not in held_by(game, star):
        raise Refusal(f"{star.name} does not hold that clue, or it has been played already on this job.")
    if not helps.strip():
        raise Refusal("Say how the clue helps.")
    game.read("house_rules", "adventure_id")
    if clue.readers:
        for twin in _in_play(game):
            if twin != clue and clue.cue and twin.cue == clue.cue:
                game.remove(twin)
        clue.readers = ()
        game.say(Kind.CLUE, star, f" shares a clue: {clue.text}", event=ClueFound(clue.id, clue.text))
    clue.played_in = game.campaign.adventure_id or game.campaign.id
    event = CluePlayed(clue.id, star.id, clue.text)
    game.say(Kind.TRACK, star, f" plays a clue: “{clue.text}” {helps}", event=event)
    return dice_from(game, clue)
