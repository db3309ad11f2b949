import re
from pathlib import Path

import pytest
from django.conf import settings

from ghosts.models import Ability
from rules.house import HouseRules
from screens.reference import rulebook
from tests.screens.office.admin_pages import add, change
from tests.support.factories import AbilityFactory


def read(firm, slug, **headers):
    return firm.browser(firm.players[0]).get(firm.url("rule", slug), headers=headers).text


def test_every_topic_is_whole_and_its_links_lead_somewhere(firm):
    player = firm.browser(firm.players[0], htmx=False)
    for topic in rulebook.topics(firm.campaign):
        page = player.get(firm.url("rule", topic.slug)).text
        assert "<h1>" in page
        assert "unlinked" not in page
        assert "$" not in page


def test_every_rule_that_a_form_or_page_points_to_exists(firm):
    files = [*settings.ROOT.glob("[a-z]*/**/*.py"), *Path(settings.ROOT, "templates").rglob("*.html")]
    pointers = r"""\brule = "([\w-]+)"|at 'rule' '([\w-]+)'"""
    named = {"".join(found) for file in files for found in re.findall(pointers, file.read_text())}
    assert "capture" in named
    assert named <= {topic.slug for topic in rulebook.topics(firm.campaign)}


def test_every_setting_is_shown_beside_a_rule_that_it_changes(firm):
    shown = {setting for topic in rulebook.topics(firm.campaign) for setting in topic.settings}
    assert shown == {rulebook.setting(HouseRules(), name) for name in vars(HouseRules())}


@pytest.mark.parametrize(
    ("change", "slug", "before", "after"),
    [
        ({"trait_points": 14}, "stars", "Share 12 points", "Share 14 points"),
        ({"bands": (1, 2, 9, 14, 19, 40)}, "injuries", "19–29", "19–39"),
        ({"recovery_days": 3}, "injuries", "takes 7 days", "takes 3 days"),
        ({"ghost_dodging": "all"}, "dodging", "The only ghosts", "Any ghost can dodge"),
        ({"injury_names": ("<b>|*x*", *"bcdef")}, "injuries", "<td>Banged Up", "<td>&lt;b&gt;|*x*</td>"),
    ],
)
def test_the_text_follows_the_campaigns_settings(firm, change, slug, before, after):
    assert before in read(firm, slug)
    firm.house_rules(**change)
    page = read(firm, slug)
    assert after in page
    assert before not in page
    assert "Changed" in page


def test_the_abilities_follow_the_admin_site_and_leave_out_a_campaigns_own(firm, editor):
    edits = {
        "name": "Spook",
        "description": "*Boo*, for $5.",
        "duration": 45,
        "reach": 2,
        "needs_slime": True,
    }
    assert change(editor, Ability.objects.get(name="Terrorize"), **edits) == ""
    assert add(editor, Ability, name="Hum") == ""
    AbilityFactory(by=firm.gm, name="Curdle")
    page = read(firm, "abilities")
    assert "Spook</strong> (Power against Cool; within 2 spaces; lasts 45 minutes). *Boo*, for $5." in page
    assert "<strong>Hum" in page.partition("Not in the table")[2]
    assert not any(name in page for name in ("Terrorize", "Curdle"))
    assert "can have Slime Attack and Spook." in read(firm, "rolling-abilities")


def test_search_ignores_case_and_puts_the_best_topic_first(firm):
    topics = rulebook.topics(firm.campaign)
    assert rulebook.search(topics, "DODGING")[0][0].slug == "dodging"
    found = {topic.slug: passage for topic, passage in rulebook.search(topics, "electricity bill")}
    assert list(found) == ["business", "grid"]
    assert "electricity bill" in found["grid"]


def test_a_search_that_finds_nothing_says_what_to_try(firm):
    page = firm.browser().get(firm.url("reference"), {"q": "<zuul>"}).text
    assert "No rule mentions “&lt;zuul&gt;”" in page


def test_a_form_offers_its_rule_and_the_rule_comes_without_a_frame(firm):
    assert firm.url("rule", "stars") in firm.browser().get(firm.url("make-star")).text
    inside = read(firm, "capture", **{"HX-Target": "rule-in-form"})
    assert "Rulings" in inside
    assert "form-title" not in inside


def test_an_unknown_rule_is_not_found(firm):
    assert firm.browser().get(firm.url("rule", "cricket")).status_code == 404
