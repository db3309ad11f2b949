"""The one question that starting a campaign asks."""

import pytest
from django.urls import reverse

from campaigns.models import Campaign
from franchise.models import CashRow
from rules.house import ADDITIONS
from tests.support.factories import UserFactory


@pytest.fixture
def found(client, db):
    client.force_login(UserFactory(owner=True))

    def post(**answers):
        client.post(reverse("campaigns"), {"name": "Boo Ltd", **answers})
        return Campaign.objects.get().house_rules

    return post


@pytest.mark.parametrize("answer", ["on", "off"])
def test_one_answer_sets_every_addition(found, answer):
    rules = found(additions=answer)
    assert {getattr(rules, name) for name in ADDITIONS} == {answer}
    assert CashRow.objects.exists() == (answer == "on")
    assert rules.by_post != "on"


def test_a_single_switch_overrides_the_answer(found):
    rules = found(additions="on", business="off", by_post="on")
    assert (rules.gadgets, rules.business, rules.by_post) == ("on", "off", "on")


def test_the_single_switches_are_folded_away(found, client):
    asked, _, folded = client.get(reverse("campaigns")).text.partition('<details class="tucked">')
    assert "By the book" in asked
    for name in ADDITIONS:
        assert f'name="{name}"' in folded
        assert f'name="{name}"' not in asked
