import json

import pytest
from django.test import Client

from accounts.models import Invitation, User
from campaigns.members import membership
from campaigns.models import Campaign, Entry, Member
from rules.refusal import Refusal
from tests.support.factories import FounderFactory
from tests.support.firm import fresh

ACCOUNT = {"username": "dana", "password1": "slime and tide", "password2": "slime and tide"}


def can_play(client, firm):
    return client.get(firm.url("play")).status_code == 200


def test_the_first_run_link_makes_one_owner_and_a_get_does_not_use_it_up(db, client):
    link = Invitation.for_owner().get_absolute_url()
    assert [client.get(link).status_code for _ in range(2)] == [200, 200]
    client.post(link, ACCOUNT)
    assert User.objects.get().is_superuser
    assert (Client().post(link, ACCOUNT | {"username": "eve"}).status_code, Invitation.for_owner()) == (
        404,
        None,
    )


def test_the_owner_invites_ghostmasters_who_invite_nobody(admin_client):
    admin_client.post("/invitations/", {"note": "For Dana"})
    dana = Client()
    dana.post(Invitation.objects.get().get_absolute_url(), ACCOUNT)
    for name in ("First", "Second"):
        dana.post("/", {"name": name})
    assert Member.objects.filter(user__username="dana", is_ghostmaster=True).count() == 2
    assert dana.get("/invitations/").status_code == 404


def test_sign_up_is_off_until_it_is_turned_on(db, client, settings):
    assert client.post("/sign-up/", ACCOUNT).status_code == 404
    settings.OPEN_SIGN_UP = True
    client.post("/sign-up/", ACCOUNT)
    assert (User.objects.get().is_ghostmaster, User.objects.get().is_staff) == (True, False)


def test_a_player_joins_with_a_name_and_a_double_tap_makes_one_seat(firm):
    for client in (Client(), Client()):
        client.post(f"/join/{firm.campaign.join_token}/", {"name": "Zoë 👻", "key": "k"})
        assert can_play(client, firm)
    assert Member.objects.filter(name="Zoë 👻").count() == 1


def test_a_name_already_at_the_table_does_not_open_that_seat(firm, client):
    page = client.post(f"/join/{firm.campaign.join_token}/", {"name": "player a"})
    assert "already at this table" in page.text
    assert not can_play(client, firm)


def test_a_personal_link_signs_in_only_by_its_button(firm, client):
    page = client.get(firm.players[0].personal_link).text
    assert page.count("<button") == 1
    assert not can_play(client, firm)
    client.post(firm.players[0].personal_link)
    assert can_play(client, firm)


def test_replacing_a_link_signs_out_whoever_used_the_old_one(firm, client):
    old, phone = firm.players[0].personal_link, firm.browser(firm.players[0])
    membership.reissue_link(firm.gm, firm.players[0].id)
    assert (can_play(phone, firm), client.get(old).status_code) == (False, 404)
    assert can_play(firm.browser(firm.players[0]), firm)


def test_replacing_the_join_link_ends_the_old_one(firm, client):
    old = firm.campaign.join_token
    membership.reissue_join_link(firm.gm)
    assert client.get(f"/join/{old}/").status_code == 404


def test_a_removed_player_is_out_and_their_star_passes_to_the_ghostmaster(firm):
    phone = firm.browser(firm.players[0])
    membership.remove_member(firm.gm, firm.players[0].id)
    assert (can_play(phone, firm), fresh(firm.ada).player) == (False, None)
    with pytest.raises(Refusal, match="no longer at this table"):
        membership.arrive(firm.players[0], "Hello?")


def test_a_player_may_set_a_password_but_starts_no_campaigns(firm, client):
    firm.browser(firm.players[0], htmx=False).post(firm.url("my-seat"), ACCOUNT)
    client.post("/sign-in/", {"username": "Dana", "password": "slime and tide"})
    assert can_play(client, firm)
    assert (client.post("/", {"name": "Mine"}).status_code, Campaign.objects.count()) == (403, 1)


def test_a_personal_link_opens_one_seat_and_not_the_account_behind_it(firm, admin_user):
    own = FounderFactory(user=admin_user, name="The owner's own")
    membership.attach_account(firm.players[0], admin_user)
    by_link = firm.browser(firm.players[0])
    assert by_link.get(own.campaign.get_absolute_url()).status_code == 404
    assert Client().post(own.personal_link).status_code == 404


def test_a_co_ghostmaster_runs_the_table_but_cannot_oust_the_founder(firm):
    membership.add_member(firm.gm, "Deputy", is_ghostmaster=True)
    deputy = Member.objects.get(name="Deputy")
    assert firm.browser(deputy).get(firm.url("people")).status_code == 200
    for command in (membership.remove_member, membership.reissue_link):
        with pytest.raises(Refusal, match="found"):
            command(deputy, firm.gm.id)


def test_no_link_enters_the_log(firm):
    membership.reissue_join_link(firm.gm)
    membership.reissue_link(firm.gm, firm.players[0].id)
    log = json.dumps(list(Entry.objects.values()), default=str).lower()
    tokens = [firm.campaign.join_token, *Member.objects.values_list("token", flat=True)]
    assert not [token for token in tokens if token.lower() in log]
