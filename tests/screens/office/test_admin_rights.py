import pytest
from django.contrib import admin
from django.contrib.auth.models import Group, Permission
from django.test import Client

from accounts.models import User
from campaigns.content import content_models
from campaigns.engine.table import Table
from campaigns.models import Campaign, Entry
from characters.models import LedgerRow
from ghosts.models import GhostCard
from tests.screens.office.admin_pages import add, address, change, delete, delete_all
from tests.support.factories import FounderFactory, UserFactory
from tests.support.firm import fresh


def test_an_editor_sees_content_and_nothing_else_whatever_rights_they_are_given(editor, firm):
    editor.user.user_permissions.set(Permission.objects.all())
    listed = {model["model"] for app in editor.get("/admin/").context["app_list"] for model in app["models"]}
    assert listed == set(content_models())
    for model in admin.site._registry.keys() - listed:
        assert editor.get(address(model, "changelist")).status_code == 403
        for page in ("change", "history", "delete"):
            assert editor.get(address(model, page, model.objects.first().pk)).status_code == 403
    assert editor.get(firm.url("play")).status_code == 404


def test_an_editor_cannot_raise_their_own_rights_or_reset_a_password(editor, owner):
    promotion = {"username": "editor", "is_superuser": "on", "is_active": "on"}
    assert editor.post(address(User, "change", editor.user.pk), promotion).status_code == 403
    assert editor.get(f"/admin/accounts/user/{owner.user.pk}/password/").status_code == 403
    assert not fresh(editor.user).is_superuser


def test_a_campaigns_own_content_is_out_of_the_admin_sites_reach(owner, firm):
    card = firm.card("Our Secret")
    assert "Our Secret" not in owner.get(address(GhostCard, "changelist")).text
    for page in ("change", "history", "delete"):
        assert "Our Secret" not in owner.get(address(GhostCard, page, card.pk), follow=True).text
    delete_all(owner, GhostCard.objects.filter(pk=card.pk))
    assert fresh(card)


@pytest.mark.parametrize("model", [Campaign, Entry, LedgerRow])
def test_the_owner_reads_campaigns_the_log_and_the_ledger_but_changes_none(owner, firm, model):
    row, before = model.objects.first(), model.objects.count()
    assert (
        owner.get(address(model, "changelist"), {"q": "Spook" if model is Campaign else "ADA"})
        .context["cl"]
        .result_list
    )
    assert owner.get(address(model, "change", row.pk)).status_code == 200
    for page in (address(model, "add"), address(model, "change", row.pk), address(model, "delete", row.pk)):
        assert owner.post(page, {"post": "yes"}).status_code == 403
    delete_all(owner, model.objects.all())
    assert model.objects.count() == before


def test_joining_the_group_opens_the_admin_site_and_leaving_closes_it(owner):
    assert add(owner, User, username="scribe", password1="ecto-one-1984", password2="ecto-one-1984") == ""
    scribe = User.objects.get(username="scribe")
    assert change(owner, scribe, groups=[Group.objects.get().pk]) == ""
    assert fresh(scribe).is_staff
    change(owner, scribe, groups=[])
    assert not fresh(scribe).is_staff
    assert "Another account" in change(owner, scribe, username="OWNER")


def test_an_owner_cannot_lock_themselves_out(owner):
    change(owner, owner.user, is_superuser=False, is_active=False)
    assert "signed in with" in delete(owner, owner.user)
    assert "signed in with" in delete_all(owner, User.objects.all())
    assert fresh(owner.user).is_superuser


def test_deleting_an_account_leaves_its_campaign_whole_and_playable(owner, firm):
    user = UserFactory(username="leaver")
    founder = FounderFactory(user=user, name="Left Behind")
    assert "Their campaigns are kept" in delete(owner, user)

    campaign = fresh(founder.campaign)
    assert Entry.objects.filter(campaign=campaign).count() == 1
    assert Table.of(campaign).members[founder.id].user_id is None
    assert founder.personal_link in owner.get(address(Campaign, "change", campaign.pk)).text
    assert Client().post(founder.personal_link, follow=True).status_code == 200
