"""Every box that takes money reads it the same way."""

import pytest
from django.contrib import admin

from campaigns.models import Adventure
from franchise.models import Activity, Bill, Price, Upgrade
from tests.support.firm import fresh
from tests.support.franchise import begin, cash
from toolkit.money import MoneyField


@pytest.mark.parametrize("typed", ["1.200", "$1,200", "1 200 €", "1.2k"])
def test_the_cash_book_fees_damages_and_prices_read_an_amount_alike(firm, typed):
    post = firm.browser().post
    post(firm.url("enter-in-cash-book"), {"way": "in", "amount": typed, "reason": "An aunt"})
    post(firm.url("plan-adventure"), {"title": "Knocks", "fee": typed, "begin": "on"})
    job = Adventure.objects.get()
    post(firm.url("charge-damages", job), {"what": "a door", "amount": typed})
    post(firm.url("add-own-price"), {"name": "Ladder", "dollars": typed, "repair": "0"})
    job, price = fresh(job), Price.objects.get(campaign=firm.id)
    assert [cash(firm), job.fee, job.damages, price.dollars] == [1200] * 4


def test_cents_are_refused_with_the_way_that_they_were_read(firm):
    job = begin(firm)
    refused = firm.browser().post(firm.url("charge-damages", job), {"what": "a cup", "amount": "12,50"})
    assert "reads as $12.50" in refused.text
    assert fresh(job).damages == 0


@pytest.mark.parametrize("model", [Price, Bill, Upgrade, Activity])
def test_the_admin_site_takes_money_as_it_is_typed(rf, admin_user, model):
    request = rf.get("/")
    request.user = admin_user
    field = admin.site.get_model_admin(model).get_form(request).base_fields["dollars"]
    assert (type(field), field.widget.input_type, field.clean("$2k")) == (MoneyField, "text", 2000)
