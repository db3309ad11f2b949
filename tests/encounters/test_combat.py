import pytest

from characters.commands import kit, rolls
from characters.models import Decision, Gear, Item
from characters.rolling import Choice
from encounters.commands import attacks, rulings, staging
from encounters.commands.attacks import Aim
from encounters.models import Encounter
from rules.combat import Range
from rules.refusal import Refusal
from tests.support.dice import next_rolls, totalling
from tests.support.firm import fresh


def give(firm, person, name):
    item = Item.of(Gear.objects.get(name=name))
    kit.add_item(firm.gm, person, item)
    return str(item.id)


@pytest.fixture
def thug(firm):
    thug = firm.extra("Thug", moves=3, muscles=3)
    firm.encounter = staging.prepare_encounter(firm.gm, "Alley", [*firm.stars, thug], start=True).made(
        Encounter
    )
    return thug


def fire(firm, shooter, victim, faces, **aim):
    next_rolls(faces)
    attacks.shoot(firm.gm, firm.place(shooter), firm.place(victim), aim=Aim(**aim))


def suggested_injuries():
    return [(each.character.name, each.level) for each in Decision.objects.filter(kind="injury")]


def test_a_weapon_adds_its_dice_to_a_brawl_and_the_loser_may_be_injured(firm, thug):
    pan = give(firm, firm.ada, "Frying pan")
    attacks.brawl(firm.players[0], firm.place(firm.ada), firm.place(thug), Choice(weapon=pan))
    assert "15" not in firm.log()
    firm.answer(thug)
    assert "Ada rolls Muscles (Muscles 3 + 2 Frying pan) to brawl with Thug: 15 against 9" in firm.log()
    assert suggested_injuries() == [("Thug", 2)]


def test_the_attacker_can_be_the_one_who_is_hurt(firm, thug):
    next_rolls("1 1 1")
    attacks.brawl(firm.players[0], firm.place(firm.ada), firm.place(thug))
    firm.answer(thug, "5 5 5")
    assert suggested_injuries() == [("Ada", 3)]


def test_nobody_brawls_with_a_ghost_that_is_not_solid(firm):
    firm.skip(firm.bust())
    with pytest.raises(Refusal, match="nothing solid"):
        attacks.brawl(firm.gm, firm.place(firm.ada), firm.place(firm.ghost))


@pytest.mark.parametrize(
    ("dodge", "result"), [(14, "against 14: over by 1"), (5, "against 10: over by 5"), (16, "short by 1")]
)
def test_a_shot_must_meet_the_higher_of_range_and_dodge(firm, thug, dodge, result):
    give(firm, thug, "Pistol")
    fire(firm, thug, firm.ada, "5 5 5")
    assert "15" not in firm.log(firm.players[0])
    firm.answer(firm.ada, totalling(dodge, 3))
    assert result in firm.log(firm.players[0])


def test_one_dodge_a_round_and_declining_saves_it(firm, thug):
    fire(firm, firm.ben, firm.ada, totalling(8, 6))
    rolls.decline_prompt(firm.players[0], firm.prompt(firm.ada))
    fire(firm, firm.cy, firm.ada, totalling(8, 6))
    firm.answer(firm.ada)
    fire(firm, thug, firm.ada, "1 1 1")
    assert firm.prompt(firm.ada) is None
    firm.end_round()
    fire(firm, thug, firm.ada, "1 1 1")
    assert firm.prompt(firm.ada)


def test_a_point_blank_shot_can_be_deflected_without_using_the_dodge(firm, thug):
    club = give(firm, firm.ada, "Club")
    fire(firm, thug, firm.ada, "5 5 5", range=Range.POINT_BLANK)
    firm.answer(firm.ada, pool="Muscles", weapon=club)
    assert "to deflect Thug’s shot: 18" in firm.log()
    assert (suggested_injuries(), firm.place(firm.ada).dodged) == ([], False)


def test_a_shot_from_further_off_cannot_be_deflected(firm, thug):
    fire(firm, thug, firm.ada, "5 5 5")
    with pytest.raises(Refusal, match="Muscles cannot be rolled"):
        firm.answer(firm.ada, pool="Muscles")


@pytest.mark.parametrize(("gun", "difficulty"), [("Pistol", 15), ("Rifle", 10)])
def test_sixty_metres_is_long_for_a_pistol_and_normal_for_a_rifle(firm, thug, gun, difficulty):
    fire(firm, thug, firm.ada, "1 1 1", gun=give(firm, thug, gun), metres=60)
    rolls.decline_prompt(firm.gm, firm.prompt(firm.ada))
    assert f"3 against {difficulty}" in firm.log()


def test_only_the_ghostmaster_sets_a_shots_difficulty(firm):
    firm.skip(firm.bust())
    with pytest.raises(Refusal, match="Only the Ghostmaster"):
        attacks.shoot(firm.players[0], firm.place(firm.ada), firm.place(firm.ghost), aim=Aim(difficulty=1))
    rulings.set_difficulty(firm.gm, firm.place(firm.ghost), 13)
    firm.shoot(firm.ada, 12)
    assert "12 against 13: short by 1" in firm.log()


def test_with_the_switch_any_ghost_dodges_with_its_power_and_keeps_the_total_secret(firm):
    firm.house_rules(ghost_dodging="all")
    firm.skip(firm.bust([firm.ada], known=["name"]))
    firm.shoot(firm.ada, 24)
    firm.answer(firm.ghost, totalling(19, 6))
    assert fresh(firm.ghost).power == 4
    assert "19" in firm.log()
    assert "19" not in firm.log(firm.players[0])
