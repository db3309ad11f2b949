"""What the site's owner shares with every campaign, when a campaign moves to a site without it."""

import pytest

from adventures.case_files.commands import edit_adventure, plan_adventure
from campaigns.models import Adventure
from ghosts.models import Ability, GhostCard
from tests.exchange.archives import essence, packed, unpacked
from tests.support.factories import AbilityFactory

HICCUPS = {"contest": "victim", "against": "cool", "does": "condition", "feels": "Hiccups"}


def reword(name, description):
    ability = Ability.objects.get(campaign=None, name=name)
    ability.description = description
    ability.save()


@pytest.fixture
def archive(firm):
    for name in ("Hiccups", "Yodel", "Unused"):
        Ability.objects.create(name=name, **HICCUPS)
    reword("Possess", "As the owner has it.")
    for name in ("Alpine Al", "Unused"):
        GhostCard.objects.create(name=name, brains=1, cool=1, power=2, touch="stun", abilities=("Yodel",))
    firm.card(abilities=("Hiccups", "Possess", "Zip"))
    job = plan_adventure(firm.gm, "The chalet").made(Adventure)
    edit_adventure(firm.gm, job, {"cards": ((), (GhostCard.objects.get(name="Alpine Al").id,))})
    return packed(firm.campaign)


def own(model, campaign):
    return sorted(model.objects.filter(campaign=campaign).values_list("name", flat=True))


def test_what_cards_and_case_files_use_becomes_the_campaigns_own_on_a_site_without_it(firm, archive):
    before = Ability.terms_in(firm.campaign)
    Ability.objects.filter(name__in=["Hiccups", "Unused", "Zip"]).delete()
    reword("Yodel", "Something else here.")
    reword("Possess", "Something else here.")
    GhostCard.objects.filter(name__in=["Alpine Al", "Unused"]).delete()
    campaign = unpacked(archive).campaign

    assert own(Ability, campaign) == ["Hiccups", "Possess", "Yodel", "Zip"]
    assert Ability.terms_in(campaign) == {name: terms for name, terms in before.items() if name != "Unused"}
    assert own(GhostCard, campaign) == ["Alpine Al", "Grimble"]
    assert Adventure.objects.get(campaign=campaign).cards == (GhostCard.objects.get(name="Alpine Al").id,)
    assert "Hiccups" not in own(Ability, None)


def test_nothing_is_copied_where_the_site_has_the_same_or_its_own_version_of_a_shipped_row(archive):
    reword("Zip", "As a later release has it.")
    campaign = unpacked(archive).campaign
    assert (own(Ability, campaign), own(GhostCard, campaign)) == ([], ["Grimble"])
    assert essence(packed(campaign)) == essence(archive)


def test_the_campaigns_own_ability_is_not_joined_by_the_shared_one_that_it_replaces(firm, archive):
    AbilityFactory(by=firm.gm, name="Hiccups", description="Ours.")
    data = packed(firm.campaign)
    Ability.objects.filter(campaign=None, name="Hiccups").delete()
    assert Ability.objects.get(campaign=unpacked(data).campaign).description == "Ours."
