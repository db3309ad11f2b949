import pytest

from characters import roster
from characters.clock import advance_clock
from characters.models import Person
from encounters.behaviours import materialize, paralyze, suck_soul
from encounters.commands import attacks, rulings, staging
from encounters.haunting import fates
from rules.refusal import Refusal
from rules.time import HOUR
from tests.support.firm import fresh
from tests.support.haunting import effect_on, next_round, resist, use

FROG = "Frog 'n Prince"


def paralyzed(firm, power=6):
    firm.bust(power=power, abilities=("Paralyze",))
    use(firm, "Paralyze", firm.ada)
    resist(firm, firm.ada, 4)


def test_paralyze_holds_no_more_victims_than_its_power(firm):
    paralyzed(firm)
    rulings.set_power(firm.gm, firm.ghost, 2)
    with pytest.raises(Refusal, match="2 victims at most"):
        use(firm, "Paralyze", firm.ben, firm.cy, freely=True)
    use(firm, "Paralyze", firm.ben, firm.cy, freely=True, overrule=True)
    assert "Overruled" in firm.log()


def test_every_third_round_a_total_above_its_power_frees_the_victim(firm):
    paralyzed(firm)
    for total, left in ((6, ["Frozen to the spot"]), (7, [])):
        while not firm.prompt(firm.ada):
            next_round(firm)
        assert firm.log().count("Ada loses this action") == (3 if left else 6)
        resist(firm, firm.ada, total)
        assert firm.effects(firm.ada) == left


def test_by_the_switch_the_victim_must_beat_its_roll(firm):
    firm.house_rules(paralyze_escape="roll")
    paralyzed(firm)
    next_round(firm, 3)
    resist(firm, firm.ada, 17)
    assert "17 against 18" in firm.log()
    assert firm.effects(firm.ada) == ["Frozen to the spot"]


@pytest.mark.parametrize("how", ["hit", "relaxes", "dispelled"])
def test_paralysis_lingers_one_round_after_the_ghost_stops(firm, how):
    paralyzed(firm)
    if how == "hit":
        firm.shoot(firm.ben, 10)
        firm.skip(firm.cy)
    elif how == "relaxes":
        paralyze.stop_concentrating(firm.gm, firm.ghost)
    else:
        fates.meet_fate(firm.gm, firm.ghost, "dispelled")
    assert firm.effects(firm.ada)
    next_round(firm, 3)
    assert (firm.log().count("Ada loses this action"), firm.effects(firm.ada)) == (2, [])


def test_paralysis_ends_with_the_encounter(firm):
    paralyzed(firm)
    staging.end_encounter(firm.gm, firm.encounter)
    assert firm.effects(firm.ada) == []


def test_one_zap_sends_some_to_hospital_and_halves_the_cool_of_the_rest(firm):
    firm.bust(power=10, abilities=("Zap",))
    use(firm, "Zap", *firm.stars, total=12)
    for star, total in zip(firm.stars, (8, 12, 15), strict=True):
        resist(firm, star, total)
    assert firm.effects(firm.ada) == ["Owes 4 days in hospital"]
    advance_clock(firm.gm, 12 * HOUR - 1)
    assert [firm.pools(star)["Cool"] for star in firm.stars] == [3, 2, 2]
    advance_clock(firm.gm, 1)
    assert [firm.pools(star)["Cool"] for star in firm.stars] == [3, 3, 3]


def test_up_to_power_12_there_is_one_form_for_twenty_minutes_a_point(firm):
    firm.bust(power=12, abilities=(FROG,))
    use(firm, FROG, firm.ada, plan={"form": "a frog", "form_muscles": 1})
    resist(firm, firm.ada, 5)
    with pytest.raises(Refusal, match="only one form: a frog"):
        use(firm, FROG, firm.ben, plan={"form": "a newt"}, freely=True)
    advance_clock(firm.gm, 239)
    assert (firm.effects(firm.ada), firm.pools(firm.ada)["Muscles"]) == (["Turned into a frog"], 1)
    advance_clock(firm.gm, 1)
    assert firm.effects(firm.ada) == []


def test_above_power_12_any_form_lasts_until_a_secret_condition(firm):
    ghost = firm.bust(power=13, abilities=(FROG,), victim_form="a frog")
    with pytest.raises(Refusal, match="Record one"):
        use(firm, FROG, firm.ada, plan={"form": "a hat"})
    use(firm, FROG, firm.ada, plan={"form": "a hat", "until": "worn by a bishop"})
    resist(firm, firm.ada, 5)
    use(firm, FROG, plan={"form": "a hat", "until": "rain", "what": "the van", "difficulty": 20}, freely=True)
    fates.meet_fate(firm.gm, ghost, "destroyed")
    advance_clock(firm.gm, 100_000)
    assert firm.effects(firm.ada) + firm.effects(ghost) == ["Turned into a hat", "Turned into a hat: the van"]
    assert "bishop" not in firm.log(firm.players[0])


def test_materialized_shares_feed_initiative_brawling_and_dodging(firm):
    ghost = firm.bust(power=10, abilities=("Materialize",))
    materialize.materialize(firm.gm, ghost, 2)
    with pytest.raises(Refusal, match="already shared"):
        materialize.materialize(firm.gm, ghost, 3)
    next_round(firm)
    assert (firm.place(ghost).count, firm.up()) == (2, ["Ada", "Ben", "Cy"])
    attacks.brawl(firm.gm, firm.place(firm.ada), firm.place(ghost))
    firm.answer(ghost)
    firm.shoot(firm.ben, 20)
    firm.answer(ghost)
    assert "Grimble rolls Muscles to brawl with Ada: 24" in firm.log()
    assert "Grimble rolls Moves to dodge Ben’s shot: 6" in firm.log()
    firm.skip(firm.cy)
    assert (firm.pools(ghost)["Moves"], firm.pools(ghost)["Muscles"]) == (2, 5)
    materialize.materialize(firm.gm, ghost, 6)
    assert firm.up() == ["Grimble"]
    materialize.dematerialize(firm.gm, ghost)
    assert "Moves" not in firm.pools(ghost)


def test_some_entities_are_solid_for_good(firm):
    ghost = firm.bust(power=9, materialized=True)
    assert firm.place(ghost).count == 5
    with pytest.raises(Refusal, match="solid for good"):
        materialize.dematerialize(firm.gm, ghost)
    with pytest.raises(Refusal, match="at least 1 each"):
        materialize.materialize(firm.gm, ghost, 9)


def demon(firm, **card):
    firm.dot = firm.star("Dot", brains=3, cool=4)
    return firm.bust(
        [firm.dot, firm.ada], power=10, abilities=("Soul-Sucking", "Zap", "Control Mind"), **card
    )


def suck(firm, total=5, against=4, **options):
    use(firm, "Soul-Sucking", firm.dot, total=total, dice=1, plan={"feeds": "Zap"}, **options)
    if firm.prompt(firm.dot):
        resist(firm, firm.dot, against, dice=4)


def soul(firm):
    pools = firm.pools(firm.dot)
    return pools["Brains"] + pools["Cool"], fresh(firm.ghost).soul_scores.get("Zap", 0)


def test_brains_3_and_cool_4_is_drained_3_3_1_and_gives_7_for_good(firm):
    ghost = demon(firm)
    with pytest.raises(Refusal, match="score is 0"):
        use(firm, "Zap", firm.ada)
    suck(firm)
    assert "Dot senses something evil" in firm.log()
    for expected in ((4, 3), (1, 6), (0, 7)):
        assert (soul(firm), "Grimble" in firm.up()) == (expected, False)
        next_round(firm)
    advance_clock(firm.gm, 100 * HOUR)
    assert (soul(firm), firm.effects(firm.dot), firm.place(ghost).count) == ((0, 7), ["Mindless slave"], 10)
    use(firm, "Zap", firm.ada)
    firm.answer(firm.ada)
    assert "for Zap: 21" in firm.log()


@pytest.mark.parametrize("jumps", [[24], [7, 1, 16]])
@pytest.mark.parametrize("told", [True, False])
def test_escaping_after_two_rounds_gives_6_and_a_day_later_3_have_gone_back(firm, jumps, told):
    demon(firm)
    suck(firm)
    next_round(firm)
    if told:
        suck_soul.get_away(firm.gm, effect_on(firm.dot))
    assert soul(firm) == (1, 6)
    for hours in jumps:
        advance_clock(firm.gm, hours * HOUR)
    assert soul(firm) == (4, 3)
    advance_clock(firm.gm, 24 * HOUR)
    assert (soul(firm), firm.effects(firm.dot)) == ((7, 0), [])


def test_a_failure_bars_that_victim_for_a_day_and_the_ghost_hides_the_evil(firm):
    demon(firm)
    suck(firm, total=0, ghost=True)
    assert "senses" not in firm.log()
    assert firm.effects(firm.dot) == ["Driven to leave this place"]
    advance_clock(firm.gm, 24 * HOUR - 1)
    with pytest.raises(Refusal, match="cannot try again for 1 minute"):
        use(firm, "Soul-Sucking", firm.dot, plan={"feeds": "Zap"}, freely=True)
    advance_clock(firm.gm, 1)
    suck(firm, freely=True)
    assert soul(firm) == (4, 3)


@pytest.mark.parametrize(("total", "taken"), [(3, 0), (4, 3)])
def test_by_the_switch_the_higher_score_is_the_difficulty(firm, total, taken):
    firm.house_rules(soul_defence="score")
    demon(firm)
    suck(firm, total, against=20)
    assert soul(firm) == (7 - taken, taken)


def test_catching_the_demon_stops_the_drain(firm):
    ghost = demon(firm)
    suck(firm)
    rulings.set_hold(firm.gm, firm.place(ghost), [firm.ada])
    assert firm.effects(firm.dot) == ["Drained"]


@pytest.mark.parametrize("fate", ["trapped", "exorcised", "destroyed", "fled", "dispelled"])
def test_slaves_are_restored_unless_the_demon_is_only_away(firm, fate):
    ghost = demon(firm, soul_scores={"Control Mind": 4}, slaves=("The butler",))
    suck(firm)
    next_round(firm, 3)
    with pytest.raises(Refusal, match="beyond any other control"):
        use(firm, "Control Mind", firm.dot)
    if fate == "trapped":
        rulings.trap_now(firm.gm, firm.place(ghost))
    else:
        fates.meet_fate(firm.gm, ghost, fate)
    away = fate in ("fled", "dispelled")
    assert soul(firm) == ((0, 7) if away else (7, 0))
    assert firm.pools(Person.objects.get(name="The butler"))["Cool"] == (0 if away else 2)
    assert fresh(ghost).soul_scores.get("Control Mind", 0) == 4 * away
    firm.undo()
    assert soul(firm) == (0, 7)


def test_outside_an_encounter_the_ghostmaster_says_when_it_drains_again(firm):
    demon(firm)
    staging.end_encounter(firm.gm, firm.encounter)
    suck(firm)
    suck_soul.drain_again(firm.gm, effect_on(firm.dot))
    assert soul(firm) == (1, 6)


def test_a_demons_slaves_are_the_extras_of_those_names_and_only_the_rest_are_made_up(firm):
    butler = firm.extra("The Butler", brains=5)
    demon(firm, slaves=("the butler", "Cook", "Cook"))
    assert sorted(each.name for each in roster.extras(firm.table)) == ["Cook", "Cook", "The Butler"]
    assert (firm.effects(butler), firm.pools(butler)["Brains"]) == (["Mindless slave"], 0)
    fates.meet_fate(firm.gm, firm.ghost, "exorcised")
    assert firm.pools(butler)["Brains"] == 5
