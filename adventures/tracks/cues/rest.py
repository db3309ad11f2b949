"""`At rest: [[A ghost]] drifts off, humming.` is what the table is told if they lay it to rest."""

from dataclasses import dataclass

from msgspec.structs import replace

from adventures.scenes import running_order
from adventures.scenes.controls import Drawing
from adventures.scenes.cue_kinds import Cue, CueKind, CueLine
from adventures.scenes.playbook import Playbook
from adventures.track_terms import Approach, Stakes
from adventures.tracks import written
from campaigns.engine.table import State
from ghosts.models import Ghost, GhostCard


@dataclass(frozen=True)
class Farewell(Cue):
    """For the first ghost that it links to, or else for any."""

    names: tuple[str, ...]
    approaches: tuple[Approach, ...]
    stakes: Stakes
    doubts: tuple[str, ...]

    def card(self, playbook: Playbook) -> GhostCard | None:
        found = (playbook.names.find(name, GhostCard) for name in self.names)
        return next((each for each in found if isinstance(each, GhostCard)), None)

    def control(self, drawing: Drawing) -> tuple[str, ...]:
        return self.doubts

    def shown(self, drawing: Drawing) -> str:
        return " · ".join([self.stakes.winning, *(each.words for each in self.approaches)])


def written_for(state: State, ghost: Ghost) -> Farewell | None:
    """One that names it comes first, and then the current scene's."""

    def find() -> Farewell | None:
        scenes = running_order.scenes_of(state, state.campaign.adventure_id)
        playbooks = (Playbook(state, each) for each in sorted(scenes, key=lambda each: not each.current))
        found = [(cue, cue.card(book)) for book in playbooks for cue in book.marked.all(Farewell)]
        its_own = (cue for cue, card in found if card and card.id == ghost.card)
        return next(its_own, None) or next((cue for cue, card in found if card is None), None)

    return state.once(("farewell", ghost.id), find)


def _read(line: CueLine) -> Farewell:
    terms, names = written.read(line), tuple(link.name for link in (*line.remark_links, *line.links))
    stakes = replace(terms.stakes, winning=f"{terms.first_line} {terms.stakes.winning}".strip())
    return Farewell(line.words, names, terms.approaches, stakes, terms.doubts)


KIND = CueKind(
    examples={"At rest: [[A ghost]] drifts off.": "is told if they lay it to rest."},
    label="At rest",
    exact=True,
    parts=written.PARTS,
    from_line=_read,
)
