"""A cue whose words are corrected is still the same cue: read, billed, answered or found."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from adventures.models import Beat, Clue, Scene
from adventures.scenes.cue_kinds import Cue
from adventures.scenes.marking import mark
from adventures.scenes.names import talents_in
from campaigns.engine.game import Game
from campaigns.models import Adventure
from characters.models import Person
from encounters.models import Encounter

# The texts in which cues can be pressed.
TEXTS: dict[type[object], str] = {Scene: "body", Adventure: "notes", Encounter: "notes", Person: "notes"}
# Beyond this it is rewritten, and players must not be handed what the Ghostmaster has not given them.
MOST_WORDS_CHANGED = 3
LEAST_LIKENESS = 0.6


def follow_corrections(game: Game) -> None:
    for id_, before in list(game.originals.items()):
        name, row = TEXTS.get(type(before), ""), game.rows[id_]
        if name and getattr(before, name) != getattr(row, name):
            _follow(game, getattr(before, name), getattr(row, name), row if isinstance(row, Scene) else None)


def _follow(game: Game, before: str, after: str, scene: Scene | None) -> None:
    beats = [each for each in game.all(Beat) if scene is None or each.scene_id == scene.id]
    if not (used := {each.cue for each in beats} | {each.cue for each in game.all(Clue)}):
        return
    old, new = (
        {cue.key: cue for cue in reversed(mark(text, talents_in(game)).all(Cue))} for text in (before, after)
    )
    lost = [cue for key, cue in old.items() if key in used and key not in new]
    for misspelt, corrected in _paired(lost, [cue for key, cue in new.items() if key not in old]):
        corrected.take_over(game, misspelt)
        for beat in beats:
            if beat.cue == misspelt.key:
                beat.cue = corrected.key


def _paired(lost: Sequence[Cue], added: list[Cue]) -> Iterator[tuple[Cue, Cue]]:
    for old in lost:
        alike = {new: _likeness(old.words, new.words) for new in added if type(new) is type(old)}
        if alike and alike[best := max(alike, key=alike.__getitem__)] >= LEAST_LIKENESS:
            added.remove(best)
            yield old, best


def _likeness(old: str, new: str) -> float:
    """The share of the letters that stay, or 0 if more than a few words change."""
    before, after = old.split(), new.split()
    if len(set(before) ^ set(after)) > 2 * MOST_WORDS_CHANGED or len(after) - len(before) > 2:
        return 0
    changes = [each for each in SequenceMatcher(None, before, after).get_opcodes() if each[0] != "equal"]
    if sum(max(j - i, y - x) for _, i, j, x, y in changes) > MOST_WORDS_CHANGED:
        return 0
    lost = 0.0
    for _, i, j, x, y in changes:
        was, now = " ".join(before[i:j]), " ".join(after[x:y])
        lost += (len(was) + len(now)) * (1 - SequenceMatcher(None, was[:200], now[:200]).ratio())
    return 1 - lost / (len(old) + len(new))
