import json

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from ghosts.models import Ghost


def test_odds_prints_json_alone(capsys):
    call_command("odds", "--dice", "3", "--difficulty", "10", "--json")
    expected = {
        "success": 0.472222,
        "success_with_ghost": 0.027778,
        "failure": 0.361111,
        "failure_with_ghost": 0.138889,
    }
    assert json.loads(capsys.readouterr().out) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("dice", ["501", "-1"])
def test_odds_refuses_an_impossible_pool(dice):
    with pytest.raises(CommandError):
        call_command("odds", f"--dice={dice}", "--difficulty=10")


def test_the_demo_is_in_progress_and_keeps_mister_marrow_from_the_players(db, capsys):
    call_command("demo", "--json")
    links = json.loads(capsys.readouterr().out)
    pages = [Client().post(link, follow=True).text for link in (links["ghostmaster"], *links["players"])]
    assert ["Mister Marrow" in page for page in pages] == [True, False, False, False, False]
    assert all("Round 1" in page for page in pages)
    assert Ghost.objects.count() > 1
    call_command("verify")
