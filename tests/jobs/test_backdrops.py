"""No scene that Firehouse ships or rolls is left with the backdrop for anywhere."""

import random
from itertools import islice

from adventures.models import billed
from adventures.scenery.backdrops import called_up_by
from exchange.adventures.shipped import READY_MADE
from exchange.adventures.stat_blocks import Catalogues
from jobs.generator import JobGenerator


def backdrops_of(script):
    place = called_up_by(script.place)
    assert place, script.place
    return {
        billed(each.title): called_up_by(billed(each.title)) or place
        for each in script.scenes
        if not each.aside
    }


def test_every_shipped_scene_names_its_place_or_is_at_the_jobs():
    found = {slug: backdrops_of(each.read(Catalogues.shipped()).script) for slug, each in READY_MADE.items()}
    assert set(found["first-job"].values()) >= {"firehouse", "launderette"}
    assert set(found["starlite"].values()) >= {"rink", "diner", "theatre"}
    assert "factory" in found["efficiency-drive"].values()


def test_a_rolled_job_starts_at_the_firehouse_and_moves_about():
    for job in islice(JobGenerator.shipped().jobs(random.Random(1)), 300):
        first, *rest = backdrops_of(job.script()).values()
        assert first == "firehouse"
        assert len(set(rest)) >= 3
