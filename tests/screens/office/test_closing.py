from datetime import timedelta
from uuid import uuid4

import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from campaigns import deleting
from campaigns.engine import triggers
from campaigns.members import membership
from campaigns.models import Campaign, Entry, Member, Picture, Presence
from firehouse import chores
from firehouse.demo import make_demo
from rules.refusal import Refusal
from tests.support.factories import UserFactory
from tests.support.firm import Firm


def test_an_archived_campaign_can_be_read_but_not_changed_until_it_is_reopened(firm):
    gm = firm.browser()
    gm.post(firm.url("archive-campaign"))
    with pytest.raises(Refusal, match="archived"):
        firm.extra()
    assert firm.browser(firm.players[0]).get(firm.url("play")).status_code == 200
    assert "Reopen the campaign" in gm.get(firm.url("campaign-settings")).text

    gm.post(firm.url("reopen-campaign"))
    assert firm.extra()
    assert "back in business" in firm.log(firm.players[0])


def test_deleting_takes_the_founder_and_the_right_name(firm):
    membership.add_member(firm.gm, "Deputy", is_ghostmaster=True)
    page, name = firm.url("campaign-settings"), {"name": " spook  shifters"}
    assert "Nothing was deleted" in firm.browser().post(page, {"name": "Spook"}).text
    assert firm.browser(Member.objects.get(name="Deputy")).post(page, name).status_code == 422
    assert firm.browser(firm.players[0]).post(page, name).status_code == 404
    assert firm.campaign

    doomed = Firm("Doomed")
    done = doomed.browser(htmx=False).post(doomed.url("campaign-settings"), {"name": " doomed"}, follow=True)
    assert "Doomed has been deleted" in done.text
    assert list(Campaign.objects.all()) == [firm.campaign]


def every_row():
    models = apps.get_models(include_auto_created=True)
    return {model._meta.label: set(model._base_manager.values_list("pk", flat=True)) for model in models}


def test_erasing_leaves_no_row_behind_and_touches_no_other_campaign(firm):
    firm.bust()
    before = every_row()
    doomed = Firm("Doomed")
    doomed.bust(power=2)
    doomed.shoot(doomed.ada, 12)
    doomed.undo()
    Picture.objects.create(campaign=doomed.campaign, data=b"", width=1, height=1)
    Presence.objects.create(id=uuid4(), member=doomed.players[0], expires=timezone.now())
    demo = make_demo().ghostmaster.campaign_id

    deleting.erase_campaign(doomed.id)
    deleting.erase_campaign(demo)
    assert every_row() == before
    connection.check_constraints()
    assert triggers.missing() == []


def test_every_table_that_points_into_a_campaign_is_deleted_with_it():
    models = apps.get_models(include_auto_created=True)
    doomed = {Campaign, *filter(deleting._way_home, models)}
    assert {model for model in models if {f.related_model for f in model._meta.fields} & doomed} <= doomed


def test_erasing_loads_no_history(firm, monkeypatch):
    doomed = Firm("Doomed")
    with monkeypatch.context() as patch:
        patch.setattr(Entry, "from_db", lambda *row: pytest.fail("A long log would not fit in memory."))
        deleting.erase_campaign(doomed.id)
    assert not Entry.objects.filter(campaign=doomed.id).exists()


@pytest.mark.parametrize("archived", [False, True])
def test_a_deleted_campaign_is_closed_to_everyone_until_its_founder_restores_it(firm, archived):
    firm.bust()
    membership.add_member(firm.gm, "Deputy", is_ghostmaster=True)
    if archived:
        firm.browser().post(firm.url("archive-campaign"))
    campaign, log = firm.campaign, firm.log()
    gm, *others = (firm.browser(each, htmx=False) for each in campaign.members.all())
    doors = [firm.url("play"), firm.players[0].personal_link, reverse("join", args=[campaign.join_token])]
    deleting.delete_campaign(firm.id)

    assert [gm.get(door).status_code for door in doors] == [404] * 3
    assert "erased in 30 days" in gm.get("/").text
    for other in others:
        assert campaign.name not in other.get("/").text
        for name in ("restore-campaign", "erase-campaign"):
            other.post(reverse(name, args=[firm.id]))
    assert not Campaign.objects.exists()

    for _ in range(2):
        gm.post(reverse("restore-campaign", args=[firm.id]))
    gm.post(reverse("erase-campaign", args=[firm.id]))  # From a tab that was left open.
    assert firm.log() == f"{log}\n{campaign.name} was deleted, and is back from the dead."
    assert {other.get(firm.url("play")).status_code for other in others} == {200}


def test_a_founder_without_an_account_gets_back_to_it_by_their_link_and_can_erase_it(db, client):
    founder = membership.found_campaign(None, "Doomed")
    deleting.delete_campaign(founder.campaign_id)
    assert "Restore it" in client.post(founder.personal_link, follow=True).text
    client.post(reverse("erase-campaign", args=[founder.campaign_id]))
    assert not Campaign._base_manager.exists()


def test_a_new_password_ends_the_links_into_a_deleted_campaign_too(db):
    user, campaign = UserFactory(), membership.found_campaign(None, "Doomed").campaign
    seat = membership.join(campaign, "Rex", user=user)
    deleting.delete_campaign(campaign.id)
    user.set_password("something new")
    user.save()
    assert Member.objects.get(id=seat.id).token != seat.token


def test_after_thirty_days_it_is_erased(db, settings):
    settings.AUTOMATIC_BACKUPS = False
    for days in (29, 30, None):
        campaign = membership.found_campaign(None, str(days)).campaign_id
        Campaign.objects.filter(id=campaign).update(deleted=days and timezone.now() - timedelta(days))
    assert [founder.campaign.name for founder in deleting.restorable()] == ["29"]
    chores.do_what_is_due()
    assert [campaign.name for campaign in Campaign._base_manager.all()] == ["29", "None"]
