import pytest

from adventures.case_files.commands import Share, close_adventure, plan_adventure
from campaigns.models import Adventure
from characters.commands import advancement, offers, rolls
from characters.models import Offer
from characters.rolling import Choice
from rules.brownie_points import Grade
from rules.pools import Talent, Trait
from rules.refusal import Refusal
from tests.support.firm import fresh


def spend(firm, star, points):
    return rolls.roll(firm.gm, star, Choice(points=points, explanation="Luck"), 10)


def open_job(firm):
    return plan_adventure(firm.gm, "The job", begin=True).made(Adventure)


@pytest.fixture
def offer(firm):
    failure = rolls.roll(firm.players[0], firm.ada, difficulty=20)
    offers.offer_for_failure(firm.players[0], firm.ada, failure.id, 2, "I land in the laundry")
    return Offer.objects.get()


@pytest.mark.parametrize(
    ("grade", "left"), [(Grade.BOTCHED, 17), (Grade.COMPLETED, 22), (Grade.EXCELLENT, 26)]
)
def test_a_star_who_spent_seven_of_twenty_is_paid_once(firm, grade, left):
    job = open_job(firm)
    spend(firm, firm.ada, 7)
    close_adventure(firm.gm, job, grade, {firm.ada: Share()})
    assert (fresh(firm.ada).points, fresh(firm.ben).points) == (left, 20)
    with pytest.raises(Refusal, match="pays once"):
        close_adventure(firm.gm, job, grade, {firm.ada: Share()})


def test_advancement_is_never_refunded(firm):
    star, job = firm.star("Forty", points=40), open_job(firm)
    spend(firm, star, 4)
    advancement.buy_talent(firm.gm, star, Talent("Yodel", Trait.COOL), "Night school")
    close_adventure(firm.gm, job, Grade.COMPLETED, {star: Share()})
    assert (fresh(star).points, firm.pools(star)["Yodel"]) == (22, 6)


def test_what_was_undone_was_not_spent(firm):
    job = open_job(firm)
    firm.undo(spend(firm, firm.ada, 7))
    close_adventure(firm.gm, job, Grade.COMPLETED, {firm.ada: Share()})
    assert fresh(firm.ada).points == 22


def test_each_star_can_be_graded_apart_and_adjusted(firm):
    job = open_job(firm)
    close_adventure(firm.gm, job, Grade.BOTCHED, {firm.ada: Share(Grade.EXCELLENT, -1), firm.ben: Share()})
    assert [fresh(star).points for star in firm.stars] == [25, 20, 20]


def test_spends_between_adventures_can_be_counted_in_but_only_once(firm):
    spend(firm, firm.ada, 5)
    for expected in (22, 24):
        close_adventure(firm.gm, open_job(firm), Grade.COMPLETED, {firm.ada: Share()}, count_between=True)
        assert fresh(firm.ada).points == expected


def test_one_adventure_is_open_at_a_time(firm):
    open_job(firm)
    with pytest.raises(Refusal, match="Close The job first"):
        open_job(firm)


def test_open_offers_are_settled_before_closing(firm, offer):
    job = open_job(firm)
    with pytest.raises(Refusal, match="open offers"):
        close_adventure(firm.gm, job, Grade.COMPLETED, {})
    close_adventure(firm.gm, job, Grade.COMPLETED, {}, decline_offers=True)
    assert not Offer.objects.exists()


def test_a_sacrifice_takes_the_talent_down_with_the_trait_even_during_a_prompt(firm):
    star = firm.star("Nimble", moves=4)
    rolls.call_for_roll(firm.gm, [star], ("shooting",), 10)
    advancement.sacrifice(firm.gm, star, Trait.MOVES)
    assert (firm.pools(star)["Moves"], firm.pools(star)["Fire Weapon"], fresh(star).points) == (3, 6, 40)
    firm.answer(star, points=40, explanation="All or nothing")
    assert fresh(star).points == 0


def test_the_last_die_of_a_trait_cannot_be_sacrificed(firm):
    with pytest.raises(Refusal, match="below 1"):
        advancement.sacrifice(firm.gm, firm.star("Dim", brains=1), Trait.BRAINS)


def test_raising_a_trait_costs_thirty(firm):
    with pytest.raises(Refusal, match="takes 30"):
        advancement.raise_trait(firm.players[0], firm.ada, Trait.COOL, "New sunglasses")
    advancement.award(firm.gm, firm.ada, 10, "Brought snacks")
    advancement.raise_trait(firm.players[0], firm.ada, Trait.COOL, "New sunglasses")
    assert (fresh(firm.ada).cool, fresh(firm.ada).points) == (4, 0)


def test_a_talent_cannot_be_bought_twice(firm):
    with pytest.raises(Refusal, match="already the name"):
        advancement.buy_talent(firm.players[0], firm.ada, Talent("fire weapon", Trait.MOVES), "Again")


def test_a_penalty_cannot_take_a_balance_below_zero(firm):
    with pytest.raises(Refusal, match="has 20"):
        advancement.award(firm.gm, firm.ada, -21, "Crossed the streams")


def test_points_move_only_when_the_ghostmaster_accepts(firm, offer):
    with pytest.raises(Refusal, match="Only the Ghostmaster"):
        offers.accept_offer(firm.players[0], offer, 2)
    assert fresh(firm.ada).points == 20
    offers.accept_offer(firm.gm, offer, 2)
    assert firm.ada.ledger.last().explanation == "I land in the laundry"
    assert fresh(firm.ada).points == 18


def test_a_named_price_is_the_players_to_accept_as_they_saw_it(firm, offer):
    offers.name_price(firm.gm, offer, 4)
    offers.name_price(firm.gm, offer, 5)
    with pytest.raises(Refusal, match="price has changed"):
        offers.accept_offer(firm.players[0], offer, 4)
    offers.accept_offer(firm.players[0], offer, 5)
    assert fresh(firm.ada).points == 15


def test_a_declined_offer_costs_nothing(firm, offer):
    offers.decline_offer(firm.gm, offer)
    assert (fresh(firm.ada).points, Offer.objects.count()) == (20, 0)


def test_only_a_failure_can_be_lessened(firm):
    success = rolls.roll(firm.players[0], firm.ada, difficulty=3)
    with pytest.raises(Refusal):
        offers.offer_for_failure(firm.players[0], firm.ada, success.id, 1, "Why not")
