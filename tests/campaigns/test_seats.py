"""Replacing links, changing seats and coming back."""

import re
from uuid import uuid4

import pytest
from django.core.management import call_command
from django.test import Client, RequestFactory
from django.utils import timezone

from accounts.models import User
from campaigns.deleting import delete_campaign
from campaigns.members import knocks, membership
from campaigns.models import Knock, Member
from firehouse.watching import OpenPages
from rules.refusal import Refusal
from screens.settings.closing import archive_campaign
from tests.support.firm import fresh

ACCOUNT = {"username": "dana", "password1": "slime and tide", "password2": "slime and tide"}
HTMX = {"HX-Request": "true"}


def seated_as(client, firm):
    page = client.get(firm.url("my-seat"))
    return page.context["me"].name if page.status_code == 200 else None


def with_a_password(firm, member):
    client = firm.browser(member, htmx=False)
    client.post(firm.url("my-seat"), ACCOUNT)
    return client


def join_link(firm):
    return f"/join/{firm.campaign.join_token}/"


def knocking(firm, member):
    client = Client()
    client.post(join_link(firm) + "knock/", {"member": member.id})
    return client


def goes_in(client, firm):
    client.get(join_link(firm) + "knock/")
    return seated_as(client, firm)


@pytest.mark.parametrize(("chosen", "seat"), [({}, None), ({"account": "stays"}, "Player A")])
def test_replacing_a_link_shuts_out_its_account_unless_the_ghostmaster_keeps_it(firm, chosen, seat):
    by_account, by_link = with_a_password(firm, firm.players[0]), firm.browser(firm.players[0])
    firm.browser().post(firm.url("reissue-link", firm.players[0]), chosen)
    assert (seated_as(by_account, firm), seated_as(by_link, firm)) == (seat, None)


def test_a_join_form_sent_again_does_not_outlast_the_link_that_it_made(firm, client):
    form = {"name": "Zoë", "key": "k"}
    Client().post(join_link(firm), form)
    membership.reissue_link(firm.gm, Member.objects.get(name="Zoë").id)
    assert "out of date" in client.post(join_link(firm), form).text
    assert seated_as(client, firm) is None


def test_a_founders_password_ends_their_link_and_every_browser_that_came_by_it(firm):
    stray = firm.browser()
    own = with_a_password(firm, firm.gm)
    assert (seated_as(own, firm), seated_as(stray, firm)) == ("Ghostmaster", None)
    assert fresh(firm.gm).token != firm.gm.token


def test_a_founder_without_a_password_replaces_their_own_link_and_stays_seated(firm):
    own, stray = firm.browser(htmx=False), firm.browser()
    own.post(firm.url("replace-my-link"))
    assert (seated_as(own, firm), seated_as(stray, firm)) == ("Ghostmaster", None)
    assert stray.get(firm.gm.personal_link).status_code == 404


def test_links_are_replaced_and_players_removed_in_an_archived_campaign(firm):
    phones, old = [firm.browser(each) for each in firm.players], join_link(firm)
    archive_campaign(firm.gm)
    membership.reissue_link(firm.gm, firm.players[0].id)
    membership.remove_member(firm.gm, firm.players[1].id)
    membership.reissue_join_link(firm.gm)
    assert [seated_as(phone, firm) for phone in phones] == [None, None, "Player C"]
    assert join_link(firm) != old


def test_a_new_password_signs_out_browsers_that_came_by_link(firm, monkeypatch):
    own, stray = with_a_password(firm, firm.players[0]), firm.browser(firm.players[0])
    Client().post("/sign-in/", {"username": "dana", "password": "slime and tide"})
    assert seated_as(stray, firm) == "Player A"
    new = dict.fromkeys(["new_password1", "new_password2"], "marsh and mallow")
    own.post("/password/", new | {"old_password": "slime and tide"})
    assert (seated_as(own, firm), seated_as(stray, firm)) == ("Player A", None)

    stray = firm.browser(firm.players[0])
    monkeypatch.setattr("getpass.getpass", lambda prompt: "set by the owner")
    call_command("changepassword", "dana")
    assert seated_as(stray, firm) is None


@pytest.mark.parametrize("by_account", [True, False])
def test_changing_seats_warns_first_and_keeps_the_way_back(firm, by_account):
    laptop = with_a_password(firm, firm.gm) if by_account else firm.browser(htmx=False)
    link = firm.players[0].personal_link
    assert "Stay as Ghostmaster" in laptop.get(link).text
    assert "Stay as Ghostmaster" in laptop.post(link, {"leaving": ""}).text
    for player in firm.players[:2]:
        laptop.post(player.personal_link)
    assert seated_as(laptop, firm) == "Player B"
    for page in ("/", firm.url("my-seat")):
        assert "Go back to Ghostmaster" in laptop.get(page).text
    laptop.post(f"/back/{firm.gm.id}/")
    assert seated_as(laptop, firm) == "Ghostmaster"


def test_the_way_back_leads_only_to_a_seat_once_held_whose_link_still_stands(firm):
    phone = firm.browser(firm.players[0], htmx=False)
    phone.post(firm.players[1].personal_link)
    membership.reissue_link(firm.gm, firm.players[0].id)
    for member in (firm.gm, firm.players[0]):
        phone.post(f"/back/{member.id}/")
        assert seated_as(phone, firm) == "Player B"


def test_a_page_drawn_for_one_seat_neither_acts_nor_watches_as_another(firm):
    laptop = firm.browser(htmx=False)
    stream = re.search(r'data-stream="([^"]+)"', laptop.get(firm.url("play")).text)[1]

    def watches():
        request = RequestFactory().get(stream)
        request.COOKIES = {name: morsel.value for name, morsel in laptop.cookies.items()}
        return OpenPages().admit(request) is not None

    assert watches()
    laptop.post(firm.players[0].personal_link)
    said = laptop.post(firm.url("talk"), {"message": "Psst"}, headers={"Firehouse-Seat": str(firm.gm.id)})
    password = laptop.post(firm.url("my-seat"), ACCOUNT | {"seated_as": firm.gm.id})
    assert (said.status_code, password.status_code, watches()) == (403, 403, False)
    assert ("Psst" in firm.log(), User.objects.count()) == (False, 0)


def test_signing_out_asks_first_only_when_no_password_leads_back(firm):
    phone = firm.browser(firm.players[0], htmx=False)
    assert 'action="/sign-out/"' not in phone.get("/").text
    assert firm.players[0].personal_link in phone.get("/leaving/").text
    assert 'action="/sign-out/"' in with_a_password(firm, firm.players[0]).get("/").text


def test_players_rename_themselves_and_the_ghostmaster_renames_them(firm):
    a, b, _ = firm.players
    firm.browser(a).post(firm.url("rename-member", a), {"name": "player a"})
    firm.browser().post(firm.url("rename-member", b), {"name": "Bea"})
    assert (fresh(a).name, fresh(b).name) == ("player a", "Bea")
    assert "Player B now goes by Bea." in firm.log(a)
    with pytest.raises(Refusal, match="Only the Ghostmaster"):
        membership.rename_member(a, b.id, "Stinky")
    with pytest.raises(Refusal, match="already at this table"):
        membership.rename_member(a, a.id, "BEA")


def test_a_player_picks_their_name_and_one_click_lets_in_that_browser_alone(firm):
    gm, player = firm.browser(), firm.players[0]
    assert f'value="{player.id}"' in Client().get(join_link(firm)).text
    gm.get(firm.url("play"))
    phone, impostor = knocking(firm, player), knocking(firm, player)
    real, false = Knock.objects.all()
    assert f"Ticket {real.number}" in phone.get(join_link(firm) + "knock/").text
    assert (goes_in(phone, firm), real.number != false.number) == (None, True)
    for page in ("play", "people"):
        assert firm.url("let-in", real) in gm.get(firm.url(page)).text

    assert firm.browser(firm.players[1]).post(firm.url("let-in", false)).status_code == 404
    gm.post(firm.url("let-in", real))
    polls = [each.get(join_link(firm) + "knock/", headers=HTMX) for each in (phone, impostor)]
    assert ["HX-Refresh" in poll for poll in polls] == [True, False]
    assert (goes_in(phone, firm), goes_in(impostor, firm)) == ("Player A", None)

    gm.post(firm.url("turn-away", false))
    assert "did not let you in" in impostor.get(join_link(firm) + "knock/", follow=True).text
    assert (seated_as(impostor, firm), knocks.region(firm.seat())) == (None, [])


def test_only_a_working_invitation_shows_who_is_at_the_table(firm, client):
    for address in ("/", "/sign-in/", firm.url("play"), "/join/guess/", "/join/guess/knock/"):
        assert "Player A" not in client.get(address).text
    archive_campaign(firm.gm)
    assert "Player A" not in client.get(join_link(firm)).text
    typed = client.post(join_link(firm), {"name": "player a"}).text
    assert ("Player A</button>" in typed, "Player B" in typed) == (True, False)


def test_nobody_knocks_for_the_founder_or_for_a_seat_elsewhere(firm):
    stranger = membership.join(membership.found_campaign(None, "Rival").campaign, "Rex")
    for member in (firm.gm, stranger, Member(id=uuid4())):
        knocking(firm, member)
    assert not Knock.objects.exists()


@pytest.mark.parametrize(
    "end",
    [
        lambda firm: membership.reissue_link(firm.gm, firm.players[0].id),
        lambda firm: membership.remove_member(firm.gm, firm.players[0].id),
        lambda firm: membership.reissue_join_link(firm.gm),
        lambda firm: Knock.objects.update(created=timezone.now() - Knock.PATIENCE),
    ],
)
def test_a_welcome_not_yet_taken_up_ends_with_either_link_the_seat_or_the_wait(firm, end):
    phone = knocking(firm, firm.players[0])
    knocks.let_in(firm.gm, Knock.objects.get().id)
    end(firm)
    assert goes_in(phone, firm) is None


def test_a_browser_holds_one_place_in_a_queue_of_limited_length(firm, monkeypatch):
    monkeypatch.setattr(knocks, "MOST_WAITING", 2)
    knocking(firm, firm.players[0]).post(join_link(firm) + "knock/", {"member": firm.players[1].id})
    knocking(firm, firm.players[2])
    late = Client().post(join_link(firm) + "knock/", {"member": firm.players[0].id}, follow=True)
    assert "queue at the door" in late.text
    assert [each.member.name for each in Knock.objects.all()] == ["Player B", "Player C"]


def test_a_campaign_is_deleted_with_someone_at_its_door(db):
    campaign = membership.found_campaign(None, "Brief").campaign
    knocks.knock(membership.join(campaign, "Rex"))
    delete_campaign(campaign.id)
    assert not Knock.objects.exists()
