import json
from dataclasses import asdict

import pytest

from campaigns.log import history
from campaigns.web.house_rules import HouseRulesForm
from rules.house import HouseRules


def save(firm, **changes):
    original = asdict(firm.campaign.house_rules)
    typed = {name: HouseRulesForm.base_fields[name].prepare_value(value) for name, value in original.items()}
    return firm.browser().post(firm.url("house-rules"), typed | changes | {"original": json.dumps(original)})


def test_every_setting_is_on_the_page_with_a_line_on_what_it_does():
    assert all(HouseRulesForm.base_fields[name].help_text for name in asdict(HouseRules()))


def test_only_what_changed_is_logged_and_it_can_be_undone(firm):
    save(firm, capture_tie="caught", bands="1, 5, 10, 15, 20, 30")
    assert firm.log(firm.players[0]).splitlines()[-2:] == [
        "House rule. A tied capture roll: It is caught.",
        "House rule. Difficulty bands: 1, 5, 10, 15, 20, 30.",
    ]
    assert firm.log().count("House rule.") == 2
    firm.undo()
    assert firm.campaign.house_rules == HouseRules()


def test_saving_without_a_change_logs_nothing(firm):
    before = history.last_undoable(firm.table)
    assert save(firm).status_code == 200
    assert firm.log().count("House rule.") == 0
    assert history.last_undoable(firm.table) == before


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"bands": "1, 2, 3"}, "Give six"),
        ({"bands": "1,2,3,3,4,5"}, "each higher"),
        ({"injury_names": "x" * 41 + ",b,c,d,e,f"}, "40 characters"),
        ({"trait_maximum": 2}, "cannot add up"),
    ],
)
def test_unplayable_figures_are_refused(firm, changes, why):
    assert why in save(firm, **changes).text
    assert firm.campaign.house_rules == HouseRules()
