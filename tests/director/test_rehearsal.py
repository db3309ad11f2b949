"""Rehearsals, from the command line and from a case file."""

import json
import os
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command

from campaigns.models import Adventure, Campaign, Entry
from director.rehearsal import apart
from exchange.adventures.shipped import add_shipped_adventure

ADVENTURE = """# The Damp Patch

## Scene: The cellar

Searching is Brains, 8.

- Clue: It is wet.
- Encounter: [[Damp]]

## Ghosts

Damp
Brains 1, Cool 1, Power {power}
Touch Result: Slime
"""


def rehearse(capsys, *arguments):
    call_command("rehearse", "--json", "--seed=1", *arguments)
    return json.loads(capsys.readouterr().out)


def test_rolled_jobs_all_finish_in_both_ways_and_nothing_is_saved(db, capsys):
    found = rehearse(capsys, "--runs=8")
    assert (found["runs"], found["finished"], sum(found["grades"].values())) == (8, 8, 8)
    assert found["endings"]["trapped"] > 0 < found["endings"]["at_rest"]
    assert found["median_rounds"] <= 6
    assert found["median_points_spent"] >= 5
    assert not Campaign.objects.exists()


def test_the_same_seed_gives_the_same_result_from_an_empty_data_folder(db, capsys, tmp_path):
    command = [sys.executable, "-m", "firehouse", "rehearse", "--json", "--seed=1", "--runs=2"]
    own = {"FIREHOUSE_DATA": str(tmp_path), "DJANGO_SETTINGS_MODULE": "firehouse.settings"}
    printed = subprocess.run(command, env=os.environ | own, capture_output=True, check=True).stdout
    assert json.loads(printed) == rehearse(capsys, "--runs=2")
    assert [each.name for each in tmp_path.iterdir()] == ["secret-key"]


def test_it_tells_a_pushover_from_a_ghost_that_is_too_much(db, capsys, tmp_path):
    def botched(power):
        (file := tmp_path / "damp.md").write_text(ADVENTURE.format(power=power))
        return rehearse(capsys, str(file), "--runs=2")["endings"]["got_away"]

    assert (botched(1), botched(60)) == (0, 2)


@pytest.mark.parametrize("wrong", ["--runs=0", "--team=five", "--team=0", "no-such-file.md"])
def test_bad_arguments_are_named(wrong):
    with pytest.raises(CommandError):
        call_command("rehearse", wrong)


def test_a_ghostmaster_rehearses_a_case_file_and_players_cannot(firm, monkeypatch):
    monkeypatch.setattr(apart, "RUNS", 2)
    job = add_shipped_adventure(firm.gm, "first-job").made(Adventure)
    address, entries = firm.url("rehearsal", job), Entry.objects.count()
    assert address in firm.browser(htmx=False).get(firm.url("adventure", job)).text
    page = firm.browser(htmx=False).post(address).text
    assert "2 of 2" in page
    assert "Ada, Ben and Cy" in page
    assert Entry.objects.count() == entries
    assert firm.browser(firm.players[0]).post(address).status_code == 404
