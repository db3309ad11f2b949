import pytest

from campaigns.log import events
from characters import roster
from characters.commands import injuries, kit, rolls
from characters.commands.effects import add_effect
from characters.models import Effect
from characters.models.effect import ENSLAVED, TRANSFORMED
from characters.rolling import Choice
from encounters.commands import rulings, staging
from encounters.fight import Fight
from encounters.teamwork import commands, panels
from ghosts.models import Ghost
from rules.pools import Trait
from rules.refusal import Refusal
from tests.campaigns.test_events import only, told
from tests.campaigns.test_plain_words import said
from tests.support.dice import next_rolls
from tests.support.everything import add
from tests.support.firm import fresh


@pytest.fixture
def firm(firm):
    firm.house_rules(teamwork="on")
    return firm


def help_(firm, helper, teammate, faces="4 3 3", **choice):
    next_rolls(faces)
    places = firm.place(helper), firm.place(teammate)
    return commands.help_teammate(firm.player_of(helper), *places, "I steady the cable", Choice(**choice))


def distract(firm, star, *rolls):
    next_rolls(*rolls)
    return commands.distract(firm.player_of(star), firm.place(star), firm.place(firm.ghost))


def throw(firm, star, faces="4 3 3"):
    next_rolls(faces)
    return commands.throw_trap(firm.player_of(star), firm.place(star), firm.place(firm.ghost))


def hold(firm, power=1, turns=0, **card):
    firm.bust(power=power, **card)
    rulings.set_hold(firm.gm, firm.place(firm.ghost), [firm.ada], turns)


def trap_of(star):
    return next(item for item in fresh(star).kit if item.kind == "trap")


def dice_rolled(entry):
    return [len(line.throw.roll.faces) for line in entry.lines if line.throw]


def openings(firm, star):
    table = firm.table
    seat, fight = firm.seat(firm.player_of(star)), Fight(table, fresh(firm.encounter))
    return panels.openings(seat, fight, firm.place(star))


def test_held_at_power_1_with_two_turns_counted_a_thrown_trap_traps_it(firm):
    hold(firm, power=1, turns=2)
    throw(firm, firm.ben)
    assert (fresh(firm.ghost).fate, fresh(firm.ghost).trap) == (Ghost.Fate.TRAPPED, trap_of(firm.ben).id)
    assert only(events.TrapThrown, told(firm, firm.players[2])) == [
        events.TrapThrown(firm.ghost.id, firm.ben.id)
    ]
    firm.undo()
    assert (fresh(firm.ghost).at_large, firm.place(firm.ghost).hold.turns) == (True, 2)
    assert "Ben" in firm.up()


def test_one_throw_counts_in_each_catch_and_a_miss_does_not_use_it_up(firm):
    hold(firm, power=2)
    throw(firm, firm.ben, "3 3 3")
    assert firm.place(firm.ghost).hold.turns == 0
    throw(firm, firm.cy)
    rulings.set_acted(firm.gm, firm.place(firm.ben), False)
    assert firm.place(firm.ghost).hold.turns == 1
    assert openings(firm, firm.ben)["to_trap"] == []
    with pytest.raises(Refusal, match="under it already"):
        commands.throw_trap(firm.gm, firm.place(firm.ben), firm.place(firm.ghost))
    rulings.set_hold(firm.gm, firm.place(firm.ghost), [])
    with pytest.raises(Refusal, match="must be held"):
        commands.throw_trap(firm.gm, firm.place(firm.ben), firm.place(firm.ghost))
    rulings.set_hold(firm.gm, firm.place(firm.ghost), [firm.ada])
    throw(firm, firm.ben)
    assert firm.place(firm.ghost).hold.turns == 1


def test_a_throw_that_traps_it_calls_off_the_holders_rolls(firm):
    hold(firm, power=1, turns=2)
    firm.end_round()
    assert firm.prompt(firm.ada)
    throw(firm, firm.ben)
    assert (fresh(firm.ghost).fate, firm.prompt(firm.ada)) == (Ghost.Fate.TRAPPED, None)


@pytest.mark.parametrize("trouble", ["toasted", "full", "transformed"])
def test_a_throw_takes_the_stars_own_empty_working_trap(firm, trouble):
    hold(firm)
    assert openings(firm, firm.ben)["to_trap"]
    if trouble == "toasted":
        kit.toast_item(firm.gm, firm.ben, trap_of(firm.ben).id)
    elif trouble == "full":
        scores = {"brains": 1, "cool": 1, "power": 1, "full_power": 1}
        add(firm.gm, (Ghost, {"kind": "ghost", "fate": "trapped", "trap": trap_of(firm.ben).id, **scores}))
    else:
        add(firm.gm, (Effect, {"character_id": firm.ben.id, "kind": TRANSFORMED, "name": "A frog"}))
    assert openings(firm, firm.ben)["to_trap"] == []
    with pytest.raises(Refusal, match="no empty, working trap"):
        commands.throw_trap(firm.players[1], firm.place(firm.ben), firm.place(firm.ghost))


def test_help_adds_a_die_to_one_roll_and_undo_gives_it_back(firm):
    firm.bust(power=2)
    help_(firm, firm.ben, firm.ada, "1 3 3 3", points=1, explanation="Long arms")
    assert fresh(firm.ben).points == 19
    assert only(events.Helped, told(firm, firm.players[2])) == [events.Helped(firm.ben.id, firm.ada.id)]
    assert said(firm) == "That helps! One more die on their next roll"
    with pytest.raises(Refusal, match="nobody is helping yet"):
        commands.help_teammate(firm.gm, firm.place(firm.cy), firm.place(firm.ada), "Me too")
    assert dice_rolled(rolls.roll(firm.gm, firm.ada, Choice("Cool"))) == [4]
    assert "Cool 3 + 1 Help" in firm.log(firm.players[0])
    firm.undo()
    assert [dice_rolled(rolls.roll(firm.gm, firm.ada, Choice("Cool"))) for _ in range(2)] == [[4], [3]]


def test_help_reaches_a_holding_roll_that_has_already_been_asked_for(firm):
    hold(firm)
    firm.end_round()
    help_(firm, firm.ben, firm.ada)
    assert "Roll 7 dice" in firm.browser(firm.players[0], htmx=False).get(firm.url("play")).text
    assert dice_rolled(firm.answer(firm.ada)) == [7]


def test_help_lasts_this_round_and_the_next_and_failed_help_does_nothing(firm):
    firm.bust(power=2)
    help_(firm, firm.cy, firm.ada, "3 3 3")
    assert (firm.effects(firm.ada), firm.up()) == ([], ["Ada", "Ben"])
    help_(firm, firm.ben, firm.ada)
    firm.end_round()
    assert firm.effects(firm.ada)
    firm.end_round()
    assert not firm.effects(firm.ada)


def test_a_secret_roll_leaves_help_alone(firm):
    firm.bust(power=2)
    help_(firm, firm.ben, firm.ada)
    assert dice_rolled(rolls.roll(firm.gm, firm.ada, Choice("Cool"), is_secret=True)) == [3]
    assert firm.effects(firm.ada)


def test_a_distraction_costs_the_next_power_roll_one_die_however_many_there_were(firm):
    hold(firm, power=3, cool=2)
    distract(firm, firm.ben, "2 2 2", "3 3")
    distract(firm, firm.cy, "5 6 6", "1 1")
    assert len(only(events.GhostDistracted, told(firm, firm.players[0]))) == 2
    assert dice_rolled(rolls.roll(firm.gm, firm.ghost, Choice("Cool"))) == [2]
    assert dice_rolled(firm.end_round()) == [2]
    assert dice_rolled(rolls.roll(firm.gm, firm.ghost, Choice("Power"))) == [3]


def test_a_distraction_breaks_concentration_only_if_it_succeeds_and_ends_with_the_encounter(firm):
    firm.bust(power=2, cool=2)
    paralysis = {"kind": "paralyzed", "name": "Frozen", "disables": True, "source_id": firm.ghost.id}
    add(firm.gm, (Effect, {"character_id": firm.ada.id, **paralysis}))
    distract(firm, firm.ben, "1 2 2", "3 3")
    assert [each.kind for each in firm.table.all(Effect)] == ["paralyzed"]
    distract(firm, firm.cy, "2 2 2", "3 3")
    assert [each.kind for each in firm.table.all(Effect)] == ["thawing", "distracted"]
    staging.end_encounter(firm.gm, firm.encounter)
    assert firm.table.all(Effect) == []


def test_with_real_dice_a_distraction_waits_for_the_ghostmasters_roll(firm):
    firm.house_rules(real_dice="always")
    firm.bust(power=2, cool=2)
    distract(firm, firm.ben, "2 2 2")
    assert not firm.effects(firm.ghost)
    firm.answer(firm.ghost, faces=(1, 1))
    assert firm.effects(firm.ghost)


def test_an_injured_star_throws_with_the_dice_that_are_left(firm):
    hold(firm)
    injuries.injure(firm.gm, firm.ben, 1)
    injuries.take_injury(firm.gm, *roster.effects_on(firm.table, firm.ben), {Trait.MOVES: 1})
    assert dice_rolled(throw(firm, firm.ben, "5 5")) == [2]


def afflict(firm, trouble):
    if trouble == "off":
        firm.house_rules(teamwork="off")
    elif trouble == "holding":
        rulings.set_hold(firm.gm, firm.place(firm.ghost), [firm.ada, firm.ben])
    elif trouble == "slimed":
        add_effect(firm.gm, firm.ben, "Slimed", disables=True, rounds=2)
        firm.end_round()
    else:
        bond = {"kind": ENSLAVED, "name": "A slave", "source_id": firm.ghost.id}
        add(firm.gm, (Effect, {"character_id": firm.ben.id, **bond}))


@pytest.mark.parametrize(
    ("trouble", "why"),
    [
        ("off", "is off"),
        ("holding", "not holding"),
        ("slimed", "already acted"),
        ("enslaved", "demon’s slave"),
    ],
)
def test_teamwork_is_neither_shown_nor_allowed_to_a_star_who_cannot(firm, trouble, why):
    hold(firm)
    player = firm.browser(firm.players[1], htmx=False)
    assert "Throw the trap" in player.get(firm.url("play")).text
    afflict(firm, trouble)
    page, ben, ghost = player.get(firm.url("play")).text, firm.place(firm.ben), firm.place(firm.ghost)
    assert not [label for label in ("Throw the trap", "Help a teammate", "Distract") if label in page]
    for command, *rest in [
        (commands.help_teammate, firm.place(firm.ada), "Somehow"),
        (commands.distract, ghost),
        (commands.throw_trap, ghost),
    ]:
        with pytest.raises(Refusal, match=why):
            command(firm.players[1], ben, *rest)


def test_a_hidden_ghost_cannot_be_distracted_even_by_the_ghostmaster(firm):
    firm.bust(power=2, known=())
    assert openings(firm, firm.ben)["to_distract"] == []
    with pytest.raises(Refusal, match="plain sight"):
        commands.distract(firm.gm, firm.place(firm.ben), firm.place(firm.ghost))


@pytest.mark.parametrize("answer", ["on", "off"])
def test_the_switch_is_offered_when_stars_stand_idle_in_a_hold_until_it_is_answered(firm, answer):
    def offered():
        return [each.context["idle"] for each in panels.offer(firm.seat(), *Fight.running(firm.table))]

    firm.house_rules(teamwork="offer")
    firm.bust(power=2)
    assert offered() == []
    rulings.set_hold(firm.gm, firm.place(firm.ghost), [firm.ada])
    assert offered() == [["Ben", "Cy"]]
    firm.browser().post(firm.url(f"teamwork-{answer}"))
    assert (offered(), firm.campaign.house_rules.teamwork) == ([], answer)


def test_other_leads_with_useful_things_and_keeps_attacks_on_teammates_a_step_away(firm):
    firm.bust(power=2)
    page = firm.browser(firm.players[0], htmx=False).get(firm.url("play")).text
    labels = ["Take a PKE reading", "Help a teammate", "Distract", "Play a gear card", "Attack a teammate"]
    assert sorted(labels, key=page.index) == labels
    assert "Shoot at Ben" not in page
    assert (
        "Shoot at Ben"
        in firm.browser(firm.players[0]).get(firm.url("friendly-fire", firm.place(firm.ada))).text
    )
