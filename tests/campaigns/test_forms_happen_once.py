import re
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy

import httpx
from django.test import Client

from accounts.models import Invitation, Receipt, User
from campaigns.models import Campaign

ACCOUNT = {"username": "dana", "password1": "slime and tide", "password2": "slime and tide"}


def filled_in(client, path, **answers):
    return answers | {"csrfmiddlewaretoken": re.search(r'data-csrf="(\w+)"', client.get(path).text)[1]}


def double_click(client, path, **answers):
    """The browser drops the first answer, cookies and all."""
    form, cookies = filled_in(client, path, **answers), deepcopy(client.cookies)
    first = client.post(path, form)
    client.cookies = cookies
    second = client.post(path, form)
    assert (first.status_code, second.status_code, second["Location"]) == (302, 302, first["Location"])


def test_a_double_click_makes_one_account_and_leaves_it_signed_in(db):
    client = Client(enforce_csrf_checks=True)
    double_click(client, Invitation.for_owner().get_absolute_url(), **ACCOUNT)
    assert (User.objects.count(), client.get("/invitations/").status_code) == (1, 200)


def test_the_form_that_signed_you_in_can_be_sent_again_with_the_new_cookies(db):
    client, link = Client(enforce_csrf_checks=True), Invitation.for_owner().get_absolute_url()
    form = filled_in(client, link, **ACCOUNT)
    assert [client.post(link, form).status_code for _ in range(2)] == [302, 302]


def test_a_double_click_sets_a_password_once_and_changes_it_once(firm):
    phone = firm.browser(firm.players[0], htmx=False)
    double_click(phone, firm.url("my-seat"), **ACCOUNT)
    new = dict.fromkeys(["new_password1", "new_password2"], "marsh and mallow")
    double_click(phone, "/password/", old_password="slime and tide", **new)
    assert User.objects.get().check_password("marsh and mallow")
    assert phone.get(firm.url("play")).status_code == 200


def test_a_double_click_opens_invites_and_deletes_once(admin_client):
    double_click(admin_client, "/", name="Boo Ltd")
    double_click(admin_client, "/invitations/")
    assert (Campaign.objects.count(), Invitation.objects.count()) == (1, 1)
    double_click(admin_client, f"/c/{Campaign.objects.get().id}/settings/", name="Boo Ltd")
    assert not Campaign.objects.exists()


def test_other_answers_or_a_fresh_page_make_a_new_form(admin_client):
    form = filled_in(admin_client, "/", name="Boo Ltd")
    for sent in (form, form | {"name": "Eek Ltd"}, filled_in(admin_client, "/", name="Boo Ltd")):
        admin_client.post("/", sent)
    assert Campaign.objects.count() == 3


def test_a_refused_form_leaves_no_receipt(admin_client):
    assert admin_client.post("/", filled_in(admin_client, "/", name="")).status_code == 200
    assert not Receipt.objects.exists()


def test_a_form_sent_again_after_signing_out_signs_nobody_in(db, client):
    link = Invitation.for_owner().get_absolute_url()
    form = filled_in(client, link, **ACCOUNT)
    client.post(link, form)
    client.post("/sign-out/")
    assert (client.post(link, form).status_code, client.get("/invitations/").status_code) == (404, 302)


def test_forms_that_arrive_together_happen_once(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as browser:
        link = re.search(r"/welcome/[\w-]+/", server.printed())[0]
        form, cookies = filled_in(browser, link, **ACCOUNT), dict(browser.cookies)

    def send(_):
        return httpx.post(server.url + link, data=form, cookies=cookies, trust_env=False, timeout=60)

    with ThreadPoolExecutor(3) as threads:
        answers = list(threads.map(send, range(3)))
    assert [answer.status_code for answer in answers] == [302] * 3
    assert len({answer.cookies["sessionid"] for answer in answers}) == 1
