from uuid import uuid4

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from campaigns.engine import triggers
from campaigns.members import membership
from campaigns.models import Campaign, Entry, Member, Picture, Presence
from firehouse.demo import make_demo
from rules.refusal import Refusal
from screens.settings import closing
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


def test_deleting_leaves_no_row_behind_and_touches_no_other_campaign(firm):
    firm.bust()
    before = every_row()
    doomed = Firm("Doomed")
    doomed.bust(power=2)
    doomed.shoot(doomed.ada, 12)
    doomed.undo()
    Picture.objects.create(campaign=doomed.campaign, data=b"", width=1, height=1)
    Presence.objects.create(id=uuid4(), member=doomed.players[0], expires=timezone.now())
    demo = make_demo().ghostmaster.campaign_id

    closing.delete_campaign(doomed.id)
    closing.delete_campaign(demo)
    assert every_row() == before
    connection.check_constraints()
    assert triggers.missing() == []


def test_every_table_that_points_into_a_campaign_is_deleted_with_it():
    models = apps.get_models(include_auto_created=True)
    doomed = {Campaign, *filter(closing._way_home, models)}
    assert {model for model in models if {f.related_model for f in model._meta.fields} & doomed} <= doomed


def test_deleting_loads_no_history(firm, monkeypatch):
    doomed = Firm("Doomed")
    with monkeypatch.context() as patch:
        patch.setattr(Entry, "from_db", lambda *row: pytest.fail("A long log would not fit in memory."))
        closing.delete_campaign(doomed.id)
    assert not Entry.objects.filter(campaign=doomed.id).exists()
