"""What an adventure lacks for the app to run it. It counts, and quotes nothing, since players read this."""

from collections.abc import Iterator

from adventures.scenes.cues.encounter import Showdown
from adventures.scenes.cues.passage import Passage
from campaigns.engine.table import State
from campaigns.models import Adventure
from director.chair import grading
from director.chair.case import Case
from director.chair.reading import LOOKING_ROUND
from rules import words


def in_adventure(state: State, job: Adventure) -> Iterator[str]:
    case = Case(state, job)
    leads = [lead for visit in case.visits for lead in visit.reading.leads]
    if not case.visits:
        yield "It has no scenes."
    elif not leads:
        yield "It has no rolls or clues to follow."
    if silent := sum(not visit.playbook.marked.all(Passage) for visit in case.visits):
        yield f"There is nothing to read aloud in {words.count(silent, 'scene')}."
    if unnamed := sum(not lead.label for lead in leads):
        yield f"The app can name {words.count(unnamed, 'roll')} only by Trait or Talent."
    if any(lead.heads == [LOOKING_ROUND] for lead in leads):
        yield "Some clues have no roll, so looking round finds them."
    busts = [(each, visit.playbook) for visit in case.visits for each in visit.playbook.marked.all(Showdown)]
    if any(not any(each.opposition(playbook)) for each, playbook in busts):
        yield "A bust names a ghost that has no card, and is left out."
    if not (busts or case.uncued):
        yield "It has no bust."
    if not (grading.as_written(state, job) or grading.from_the_cards(state, job)):
        yield "It does not say what was really going on."
