"""Abilities and actions, crossed with the conditions that their victims and their users may be in."""

import pytest
from django.http import QueryDict

from campaigns.engine.undo import clashes
from characters import roster
from characters.clock import advance_clock
from characters.commands import advancement, injuries, kit, rolls
from characters.commands.effects import end_effect
from characters.models import Effect, Gear, Item
from characters.rolling import Choice
from encounters.behaviours import materialize, suck_soul, touch
from encounters.commands import attacks, rulings, staging, turns
from encounters.haunting import fates
from ghosts.generator import GhostGenerator
from ghosts.models import Ghost
from live.regions import Renderer
from rules.pools import Talent, Trait
from rules.refusal import Refusal
from rules.time import HOUR
from screens.game_night import page
from screens.phone import conditions
from tests.support.firm import fresh
from tests.support.haunting import effect_on, next_round, use
from tests.support.maps import MappedBust, sent

FROG = "Frog 'n Prince"
ABILITIES = {each.name: each for each in GhostGenerator.shipped().abilities}


def lose(firm, star):
    """Rolls all ones."""
    from characters import rolling

    pool = rolling.open_pools(firm.table, fresh(star), firm.prompt(star).ask)[0]
    return firm.answer(star, "1" * max(pool.dice, 1))


def injure(firm, star, **lost):
    injuries.injure(firm.gm, star, sum(lost.values()))
    wound = Effect.objects.get(kind=injuries.WOUND)
    injuries.take_injury(firm.gm, wound, {Trait(trait): dice for trait, dice in lost.items()})


def demon(firm, **scores):
    """Dot has Brains 3 and Cool 4."""
    firm.dot = firm.star("Dot", firm.players[0], cool=4)
    abilities = ("Soul-Sucking", "Zap", "Materialize")
    return firm.bust(
        [firm.dot, firm.ben], power=10, abilities=abilities, soul_scores={"Soul-Sucking": 9} | scores
    )


def suck(firm, feeds="Zap"):
    use(firm, "Soul-Sucking", firm.dot, plan={"feeds": feeds}, freely=True)
    lose(firm, firm.dot)


def soul(firm):
    pools = firm.pools(firm.dot)
    return pools["Brains"] + pools["Cool"], sum(fresh(firm.ghost).soul_scores.values()) - 9


def enslaved(firm):
    demon(firm)
    suck(firm)
    next_round(firm, 3)
    firm.skip(firm.ghost)


def test_with_two_brains_dice_lost_to_injury_the_drain_is_3_2_and_gives_5(firm):
    demon(firm)
    injure(firm, firm.dot, brains=2)
    suck(firm)
    assert soul(firm) == (2, 3)
    next_round(firm)
    assert (soul(firm), "Mindless slave" in firm.effects(firm.dot)) == ((0, 5), True)
    advance_clock(firm.gm, 400 * HOUR)
    assert (soul(firm), firm.effects(firm.dot)) == ((0, 5), ["Mindless slave"])


def test_drained_dice_can_be_neither_lost_to_injury_nor_sacrificed(firm):
    demon(firm)
    suck(firm)
    suck_soul.drain_again(firm.gm, effect_on(firm.dot))
    with pytest.raises(Refusal, match="below 1"):
        injure(firm, firm.dot, cool=1)
    with pytest.raises(Refusal, match="to spare"):
        advancement.sacrifice(firm.gm, firm.dot, Trait.BRAINS)


def test_two_partial_drains_come_back_at_one_die_in_eight_hours(firm):
    demon(firm)
    for feeds in ("Zap", "Materialize"):
        suck(firm, feeds)
        suck_soul.get_away(firm.gm, effect_on(firm.dot))
        advance_clock(firm.gm, HOUR)
    assert soul(firm) == (1, 6)
    for hours, expected in ((6, (2, 5)), (7, (2, 5)), (17, (5, 2)), (16, (7, 0))):
        advance_clock(firm.gm, hours * HOUR)
        assert soul(firm) == expected


def test_the_ghostmaster_plays_a_slave_and_may_hand_the_turn_back(firm):
    enslaved(firm)
    player, place = firm.players[0], firm.place(firm.dot)
    rolls.call_for_roll(firm.gm, [firm.dot], ("Moves",), 5)
    assert sent(firm, player)["demands"] == {}
    for play in (
        lambda: turns.pass_turn(player, place),
        lambda: rolls.roll(player, firm.dot),
        lambda: firm.answer(firm.dot),
    ):
        with pytest.raises(Refusal, match="slave"):
            play()
    address = firm.url("hand-back", effect_on(firm.dot))
    assert address in "".join(sent(firm, firm.gm)["ghosts"].values())
    assert firm.browser().post(address).status_code == 204
    firm.answer(firm.dot)
    turns.pass_turn(player, place)
    assert "Dot passes" in firm.log()


def test_a_slave_does_not_turn_on_its_master_or_hold_up_a_volley_at_it(firm):
    enslaved(firm)
    suck_soul.hand_back(firm.gm, effect_on(firm.dot))
    sides = firm.place(firm.dot), firm.place(firm.ghost)
    assert "Fire at" not in "".join(sent(firm, firm.players[0])["demands"].values())
    for attack in (attacks.shoot, attacks.brawl, turns.hold_fire):
        with pytest.raises(Refusal, match="Only the Ghostmaster"):
            attack(firm.players[0], *sides)
    firm.shoot(firm.ben, 10)
    assert fresh(firm.ghost).power == 9


def test_a_demon_with_materialize_3_shares_2_1_or_1_2(firm):
    ghost = demon(firm, Materialize=3)
    form = firm.browser().get(firm.url("materialize", ghost)).context["form"]
    assert [label for _, label in form.fields["moves"].choices] == [
        "Moves 2, Muscles 1",
        "Moves 1, Muscles 2",
    ]
    with pytest.raises(Refusal, match="out of Power 3"):
        materialize.materialize(firm.gm, ghost, 5)
    materialize.materialize(firm.gm, ghost, 2)
    assert (firm.pools(ghost)["Moves"], firm.pools(ghost)["Muscles"]) == (2, 1)
    suck_soul.set_scores(firm.gm, ghost, {"Materialize": 0})
    assert "Moves" not in firm.pools(ghost)


@pytest.mark.parametrize("how", ["ruling", "recovery"])
def test_a_demon_whose_materialize_fell_to_0_does_not_turn_solid_by_itself(firm, how):
    ghost = demon(firm)
    suck(firm, "Materialize")
    suck_soul.get_away(firm.gm, effect_on(firm.dot))
    materialize.materialize(firm.gm, ghost, 2, freely=True)
    if how == "ruling":
        suck_soul.set_scores(firm.gm, ghost, {"Soul-Sucking": 9, "Materialize": 0})
    else:
        advance_clock(firm.gm, 24 * HOUR)
    assert "Grimble is no longer solid." in firm.log()
    suck(firm, "Materialize")
    assert (fresh(ghost).soul_scores["Materialize"], fresh(ghost).is_solid) == (3, False)


def test_a_draining_demon_keeps_its_move(firm):
    bust = MappedBust(firm, power=10, abilities=("Soul-Sucking", "Zap"), soul_scores={"Soul-Sucking": 9})
    use(firm, "Soul-Sucking", firm.ada, plan={"feeds": "Zap"})
    lose(firm, firm.ada)
    next_round(firm)
    assert "Mindless slave" in firm.effects(firm.ada)
    bust.move(firm.ghost, "K5")
    assert bust.at(firm.ghost) == "K5"


@pytest.mark.parametrize("resisted", [True, False])
@pytest.mark.parametrize(("first_die", "named"), [(2, True), (6, False)])
def test_a_demon_that_rolls_the_ghost_is_not_named_by_its_victims_badge(firm, first_die, named, resisted):
    demon(firm, **{"Soul-Sucking": 3})
    use(firm, "Soul-Sucking", firm.dot, plan={"feeds": "Zap"}, choice=Choice(faces=(first_die, 3, 3)))
    firm.answer(firm.dot, "5 5 5 5" if resisted else "1 1 1 1")
    [condition] = conditions.of(firm.seat(firm.players[0]), fresh(firm.dot))
    assert condition.cause == "Grimble" * named


def transformed(firm, power=10, **plan):
    firm.bust(power=power, abilities=(FROG,))
    use(firm, FROG, firm.ada, plan={"form": "a gorilla", "form_muscles": 8, "form_moves": 3} | plan)
    lose(firm, firm.ada)


def test_a_gorilla_keeps_its_turn_with_its_own_muscles_and_no_gear(firm):
    club = Item.of(Gear(name="Club", kind=Gear.Kind.MELEE, dice=3))
    kit.add_item(firm.gm, firm.ada, club)
    transformed(firm)
    player, ada = firm.players[0], firm.place(firm.ada)
    assert "Ada" in firm.up()
    with pytest.raises(Refusal, match="no working proton pack"):
        attacks.shoot(player, ada, firm.place(firm.ghost))
    with pytest.raises(Refusal, match="not in their hands"):
        attacks.brawl(player, ada, firm.place(firm.ben), Choice(weapon=str(club.id)))
    attacks.brawl(player, ada, firm.place(firm.ben))
    firm.answer(firm.ben)
    assert "Ada rolls Muscles (Muscles 3 + 5 New shape)" in firm.log()


def test_a_second_frog_is_the_same_frog_and_neither_keeps_a_talent_of_the_body(firm):
    dot = firm.star("Dot", talents=[*firm.ada.talents, Talent("Bluff", Trait.COOL)], moves=5)
    firm.bust([firm.ada, firm.ben, dot], power=10, abilities=(FROG,))
    use(firm, FROG, firm.ada, plan={"form": "a frog", "form_muscles": 1, "form_moves": 2, "helpless": True})
    lose(firm, firm.ada)
    form = firm.browser().get(firm.url("use-ability", firm.ghost), {"ability": FROG}).context["form"]
    offered = [form[name].value() for name in ("form", "form_muscles", "form_moves", "helpless")]
    assert offered == ["a frog", 1, 2, True]
    use(firm, FROG, dot, plan={"form": "A frog"}, freely=True)
    lose(firm, dot)
    assert firm.pools(dot) == {"Brains": 3, "Muscles": 1, "Moves": 2, "Cool": 3, "Bluff": 6}
    assert effect_on(dot).disables
    end_effect(firm.gm, effect_on(dot))
    assert firm.pools(dot)["Fire Weapon"] == 8


def test_a_telephone_loses_its_turn(firm):
    transformed(firm, form="a telephone", helpless=True)
    assert "Ada loses this action: Turned into a telephone." in firm.log()


def test_the_condition_that_ends_a_spell_stays_in_view_once_the_ghost_is_in_the_grid(firm):
    transformed(firm, power=13, until="a kiss from the mayor")
    rulings.trap_now(firm.gm, firm.place(firm.ghost))
    staging.end_encounter(firm.gm, firm.encounter)
    fates.empty_trap(firm.gm, firm.ghost)
    dashboard = sent(firm, firm.gm)
    for shown in (dashboard["ghosts"], sent(firm, firm.gm, "sheet", firm.ada)["sheet"]):
        assert "a kiss from the mayor" in "".join(shown.values())
    assert "kiss" not in str([sent(firm, firm.players[0]), sent(firm, firm.players[0], "sheet", firm.ada)])
    end_effect(firm.gm, effect_on(firm.ada))
    assert "Grimble" not in "".join(sent(firm, firm.gm)["ghosts"].values())


def test_a_held_ghost_neither_zips_nor_shares_anew(firm):
    firm.bust(power=2, abilities=("Zip",), materialized=True)
    rulings.set_hold(firm.gm, firm.place(firm.ghost), [firm.ada])
    for act in (lambda: use(firm, "Zip"), lambda: materialize.materialize(firm.gm, firm.ghost, 1)):
        with pytest.raises(Refusal, match="can only struggle"):
            act()


def cause(firm, ghost, ability, **plan):
    firm.ghost, target = ghost, firm.ghost
    terms = {"what": "A vase", "difficulty": 5, "form": "a frog", "feeds": "Zip"} | plan
    use(firm, ability, *[firm.ada] * ABILITIES[ability].takes_victims, plan=terms, freely=True, overrule=True)
    if firm.prompt(firm.ada):
        lose(firm, firm.ada)
    firm.ghost = target


def another(firm, *abilities, **card):
    card = {"power": 10, "touch": "slime", "abilities": (*abilities, "Zip")} | card
    return staging.add_ghost(firm.gm, firm.encounter, firm.card("Lurker", **card)).made(Ghost)


def enslave(firm):
    cause(firm, another(firm, "Soul-Sucking", soul_scores={"Soul-Sucking": 9}), "Soul-Sucking")
    suck_soul.drain_again(firm.gm, effect_on(firm.ada))


# What Ada is put through, and whether she can go on holding a ghost.
CONDITIONS = {
    "injured": (lambda firm: injure(firm, firm.ada, brains=2, moves=2), True),
    "stunned": (
        lambda firm: touch.touch(firm.gm, another(firm, touch="stun"), firm.ada, avoids=False),
        False,
    ),
    "slimed": (lambda firm: touch.touch(firm.gm, another(firm), firm.ada, avoids=False), False),
    "transformed": (lambda firm: cause(firm, another(firm, FROG), FROG), False),
    "possessed": (lambda firm: cause(firm, another(firm, "Possess"), "Possess"), False),
    "paralyzed": (lambda firm: cause(firm, another(firm, "Paralyze"), "Paralyze"), False),
    "enslaved": (enslave, False),
    "toasted": (lambda firm: [kit.toast_item(firm.gm, firm.ada, item.id) for item in firm.ada.kit], False),
}


@pytest.mark.parametrize("condition", CONDITIONS)
def test_which_conditions_cost_a_holder_her_hold(firm, condition):
    firm.bust(power=2)
    rulings.set_hold(firm.gm, firm.place(firm.ghost), [firm.ada, firm.ben])
    befall, holds = CONDITIONS[condition]
    befall(firm)
    assert (firm.ada.id in firm.place(firm.ghost).hold.holders) == holds


@pytest.mark.parametrize("condition", CONDITIONS)
def test_every_ability_of_a_hidden_ghost_on_a_star_in_each_condition(firm, condition, monkeypatch):
    """It resolves, leaves her sheet sound, gives nothing away, and is undone."""
    firm.bust(power=2)
    CONDITIONS[condition][0](firm)
    monkeypatch.setattr(firm, "player_of", lambda character: firm.gm)
    renderer, before = Renderer({"campaign_id": firm.id}), (firm.effects(firm.ada), firm.pools(firm.ada))
    for name in (name for name, each in ABILITIES.items() if each.takes_victims):
        start = firm.campaign.entries_logged
        cause(firm, another(firm, name, soul_scores={name: 9}), name)
        assert firm.prompt(firm.ada) is None
        assert clashes(firm.table) == {}
        drained = any(each.floor == 0 for each in roster.modifiers_on(firm.table, firm.ada))
        assert min(firm.pools(firm.ada).values()) >= (0 if drained else 1), name
        assert "Lurker" not in str(renderer.html(page.regions(firm.seat(firm.players[0]), QueryDict())))
        while firm.undo().undoes.number > start + 1:
            pass
        assert (firm.effects(firm.ada), firm.pools(firm.ada)) == before
