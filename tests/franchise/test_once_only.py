"""Money and time move once, however many tabs ask, and in the right order."""

import re

import pytest

from adventures.damages import charge_damages
from characters import prompts
from characters.clock import advance_clock
from characters.commands import injuries, rolls
from characters.commands.effects import end_effect
from characters.models import Effect
from franchise import cash_book, downtime, letting_off
from franchise.models import CashRow
from rules.refusal import Refusal
from rules.time import DAY, HOUR, WEEK
from tests.support.firm import fresh
from tests.support.franchise import begin, cash, franchise, fund, pick

RENT, WEEKLY = 450, 810


def as_drawn(firm, address):
    """What a page's form would send, but for its key."""
    tags = re.findall(r"<(?:input|button)[^>]*>", firm.browser().get(address).text)
    found = [dict(re.findall(r'(name|value)="([^"]*)"', tag)) for tag in tags]
    return {each["name"]: each["value"] for each in found if len(each) == 2 and each["name"] != "key"}


def bills_on_offer(firm):
    return re.findall(r'hx-get="([^"]*let-off[^"]*)"', firm.browser().get(firm.url("cash-book")).text)


def rent():
    return CashRow.objects.filter(explanation="Rent", reason="bill").last()


def test_a_bill_is_let_off_once_until_that_is_undone(shop):
    advance_clock(shop.gm, WEEK)
    [address] = [each for each in bills_on_offer(shop) if str(rent().id) in each]
    form = as_drawn(shop, address)
    assert "from $1 to $450" in shop.browser().post(address, form | {"amount": RENT + 1}).text
    first, second = (shop.browser().post(address, form) for _ in range(2))
    assert (first.status_code < 400, "already been let off" in second.text) == (True, True)
    assert (cash(shop), len(bills_on_offer(shop))) == (RENT - WEEKLY, 2)
    shop.undo()
    assert (cash(shop), len(bills_on_offer(shop))) == (-WEEKLY, 3)


def test_a_bill_is_not_given_back_both_by_undo_and_by_letting_off(shop):
    fund(shop, 1000)
    week = advance_clock(shop.gm, WEEK)
    letting_off.let_off(shop.gm, rent().id, 200)
    with pytest.raises(Refusal, match="Undo this first: “Let off: Rent”"):
        shop.undo(week)
    shop.undo()
    shop.undo(week)
    with pytest.raises(Refusal, match="undone"):
        letting_off.let_off(shop.gm, rent().id, RENT)
    assert (cash(shop), bills_on_offer(shop)) == (1000, [])


def test_a_letting_off_that_was_written_in_by_hand_counts_for_one_bill(shop):
    advance_clock(shop.gm, WEEK)
    first = rent()
    cash_book.enter_by_hand(shop.gm, RENT, "Let off: Rent")
    advance_clock(shop.gm, WEEK)
    assert letting_off.open_bills(shop.campaign, [first.id, rent().id]) == [rent()]


@pytest.mark.parametrize(
    ("page", "route", "minutes"), [("business", "pass-the-week", WEEK), ("advance-clock",) * 2 + (HOUR,)]
)
def test_two_tabs_move_the_clock_once(shop, page, route, minutes):
    start, form = shop.campaign.clock, as_drawn(shop, shop.url(page)) | {"unit": "hour"}
    shop.browser().post(shop.url(route), form)
    assert "already moved on" in shop.browser().post(shop.url(route), form).text
    assert shop.campaign.clock == start + minutes
    shop.browser().post(shop.url(route), as_drawn(shop, shop.url(page)) | {"unit": "hour"})
    assert shop.campaign.clock == start + 2 * minutes


@pytest.mark.parametrize(("typed", "damages"), [({}, 300), ({"damages": "50"}, 50)])
def test_closing_keeps_a_breakage_that_was_billed_while_its_form_was_open(firm, typed, damages):
    job = begin(firm, fee=1000)
    form = as_drawn(firm, firm.url("close-adventure", job))
    charge_damages(firm.gm, job, 300, "a door")
    firm.browser().post(firm.url("close-adventure", job), form | {"grade": "completed"} | typed)
    assert (fresh(job).state, cash(firm)) == ("closed", 1000 - damages)


@pytest.fixture
def week_begun(shop):
    """With real dice, and enough in the tin only if both Stars' moonlighting pays."""
    shop.house_rules(real_dice="always")
    fund(shop, 100)
    for star in (shop.ada, shop.ben):
        pick(shop, star, "earn")
    shop.start = shop.campaign.clock
    downtime.pass_the_week(shop.gm)
    return shop


def test_with_real_dice_the_bills_wait_for_the_last_roll(week_begun):
    shop = week_begun
    with pytest.raises(Refusal, match="already passing"):
        downtime.pass_the_week(shop.gm, shop.start)
    shop.answer(shop.ada, faces=(5, 5, 5))
    assert (cash(shop), shop.campaign.clock) == (500, shop.start)
    shop.answer(shop.ben, faces=(5, 5, 5))
    assert (cash(shop), shop.campaign.clock) == (900 - WEEKLY, shop.start + WEEK)
    assert "bounces" not in shop.log()
    shop.undo()
    assert (cash(shop), shop.campaign.clock, franchise(shop).week_passing) == (500, shop.start, True)


def test_the_week_ends_when_its_rolls_are_called_off(week_begun):
    for prompt in prompts.waiting(week_begun.table):
        rolls.withdraw_prompt(week_begun.gm, prompt)
    assert (cash(week_begun), week_begun.campaign.clock) == (100 - WEEKLY, week_begun.start + WEEK)


@pytest.mark.parametrize(
    ("move_on", "further"),
    [(begin, 0), (lambda shop: shop.bust(), 0), (lambda shop: advance_clock(shop.gm, HOUR), HOUR)],
)
def test_play_that_moves_on_has_the_weeks_rolls_made_before_its_bills(week_begun, move_on, further):
    shop = week_begun
    move_on(shop)
    assert (cash(shop), shop.campaign.clock) == (900 - WEEKLY, shop.start + WEEK + further)
    assert ("bounces" in shop.log(), franchise(shop).week_passing) == (False, False)


@pytest.mark.parametrize("days", [0, 2, 5])
def test_the_hospital_keeps_only_what_the_days_there_came_to(shop, days):
    injuries.admit(shop.gm, shop.ada, 5)
    for _ in range(days):
        advance_clock(shop.gm, DAY)
    for stay in shop.table.all(Effect):
        end_effect(shop.gm, stay)
    assert cash(shop) == -120 * days
