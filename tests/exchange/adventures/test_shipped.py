import re

import pytest

from adventures.scenes import running_order
from adventures.scenes.cues.breakage import Breakage
from adventures.scenes.cues.encounter import Showdown
from adventures.scenes.cues.passage import Passage
from adventures.scenes.cues.roll import WrittenRoll
from adventures.scenes.names import Names
from adventures.scenes.playbook import Playbook
from adventures.tracks.cues.rest import Farewell
from adventures.tracks.cues.track import WrittenTrack
from campaigns.models import Adventure
from director.chair import gaps
from director.chair.case import Case
from exchange.adventures import shipped
from exchange.adventures.stat_blocks import Catalogues
from rules.pools import TRAITS

each_adventure = pytest.mark.parametrize("case", shipped.ready_made(), ids=lambda case: case.slug)


@each_adventure
def test_a_ready_made_adventure_reads_without_a_warning(case):
    manuscript = case.read(Catalogues.shipped())
    assert manuscript.warnings == []
    assert manuscript.script.title == case.title
    assert manuscript.pictures
    assert all(ghost.fields["looks_like"] for ghost in manuscript.script.ghosts)


@each_adventure
def test_every_roll_and_encounter_in_a_ready_made_adventure_is_a_button(firm, case):
    assert firm.browser().post(firm.url("add-ready-made", case.slug)).headers["HX-Redirect"]
    job, started = Adventure.objects.get(), set()
    names = Names(firm.table, job.id)
    for scene in (each for each in running_order.scenes_of(firm.table, job.id) if not each.aside):
        playbook = Playbook(firm.table, scene)
        marked = playbook.marked
        assert marked.all(Passage), scene.title
        left = " ".join(piece for piece in marked.pieces if isinstance(piece, str))
        assert not re.search(rf"(?<!\()({'|'.join(TRAITS)})(, \w| or | against)", left, re.IGNORECASE), (
            scene.title
        )
        for roll in (each for each in marked.all(WrittenRoll) if each.terms.difficulty is None):
            assert names.opponent(roll.terms.opponent), roll.words
        assert all(each.cost for each in marked.all(Breakage))
        started |= {each.encounter(playbook) for each in marked.all(Showdown)}
    assert started == set(names.encounters)


def test_the_first_job_is_offered_first_and_each_only_once(firm):
    assert shipped.on_offer(firm.campaign)[0] is shipped.FIRST_JOB
    for page in ("home", "adventures"):
        assert firm.url("add-ready-made", "first-job") in firm.browser().get(firm.url(page)).text
        assert "Odd Sock" not in firm.browser(firm.players[0]).get(firm.url(page)).text
    shipped.add_shipped_adventure(firm.gm, "first-job")
    assert shipped.on_offer(firm.campaign) == [shipped.STARLITE, shipped.DEMON]
    assert firm.browser().post(firm.url("add-ready-made", "no-such-job")).status_code == 422
    assert firm.browser(firm.players[0]).post(firm.url("add-ready-made", "starlite")).status_code == 404


@each_adventure
def test_a_ready_made_adventure_has_a_track_a_kind_ending_and_words_for_every_lead(firm, case):
    job = shipped.add_shipped_adventure(firm.gm, case.slug).made(Adventure)
    played = Case(firm.table, job)
    books = [each.playbook for each in played.visits]
    tracks = [cue.terms for book in books for cue in book.marked.all(WrittenTrack)]
    assert any(each.approaches for each in tracks)
    assert not any(each.doubts or each.problem for each in tracks)
    chief = played.ghosts_in(played.finale.showdown.encounter(played.finale.playbook))[0]
    assert chief.weakness
    assert {clue.tells for _, _, clue in played.clues if clue.ghost == chief.name} == {"goal", "weakness"}
    endings = {cue.card(book).name: cue for book in books for cue in book.marked.all(Farewell)}
    assert len(endings[chief.name].approaches) == len(TRAITS)
    assert list(gaps.in_adventure(firm.table, job)) == []
    for lead in (lead for visit in played.visits for lead in visit.reading.leads):
        assert lead.results.keys() == {"Success", "Failure"}, lead.label
