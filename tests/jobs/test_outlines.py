"""Each outline, played from the call to the bill by hired Stars, with the app in the chair."""

from random import Random

import pytest
from msgspec.structs import replace

from adventures.models import Clue, Track
from campaigns.members import the_app
from campaigns.models import Adventure
from characters.commands import people
from director.chair import outings, seating
from director.rehearsal import running
from jobs.generator import JobGenerator
from jobs.outlines import outlines
from rules.pools import TRAITS
from tests.support.firm import FIRE_WEAPON


@pytest.mark.parametrize("outline", outlines())
def test_the_app_runs_it_to_the_end_by_way_of_a_track_and_the_ghosts_goal(firm, outline):
    seating.hand_over_the_chair(firm.gm)
    app = the_app.seat_for(firm.id)
    for star in firm.stars:
        people.retire(app, star)
        people.make_star(
            app,
            f"Hired {star.name}",
            dict.fromkeys(TRAITS, 3),
            [FIRE_WEAPON],
            player=app.id,
            out_of_bounds=True,
        )
    generator = JobGenerator.of(firm.table)
    job = generator.job(replace(generator.roll(Random(outline)), outline=outline))
    assert running.play(app, outings.begin_job(app, job).made(Adventure), Random(1)).finished
    assert Track._base_manager.filter(kind__in=("chase", "ritual", "argument", "race")).exists()
    assert {"goal", "weakness"} <= set(Clue.objects.values_list("tells", flat=True))
