"""Each of these is two features that work apart, played together."""

import json

import pytest

from characters.commands import advancement, injuries, kit, offers, rolls
from characters.commands.effects import end_effect
from characters.models import CatalogueTalent, Decision, Effect, Gear, Item, Offer, Person, Prompt
from characters.rolling import Choice
from encounters.behaviours import touch
from encounters.commands import attacks, rulings, staging, turns
from encounters.haunting import fates
from encounters.models import Encounter
from ghosts.models import Ghost
from maps.commands import laying
from maps.scripts import MapScript
from rules.pools import Talent, Trait, Use
from rules.refusal import Refusal
from tests.support.dice import totalling
from tests.support.firm import fresh
from tests.support.haunting import effect_on, next_round, resist, use
from tests.support.maps import MappedBust, sent

DODGE = Talent("Dodge", Trait.MOVES, uses=(Use.DODGING,))
CLIMB = Talent("Climb", Trait.MUSCLES)


def pack_of(star):
    return next(item.id for item in fresh(star).kit if item.kind == Gear.Kind.STREAM)


def holders(firm):
    hold = firm.place(firm.ghost).hold
    return [star.name for star in firm.stars if hold and star.id in hold.holders]


def struggling(firm):
    """Ada and Ben each owe a holding roll of 6."""
    firm.bust(power=2)
    rulings.set_hold(firm.gm, firm.place(firm.ghost), [firm.ada, firm.ben])
    firm.end_round()


def test_ending_a_paralysis_with_its_roll_open_lets_the_next_star_move(firm):
    firm.ada = firm.stars[0] = firm.star("Quick", firm.players[0], moves=4)
    bust = MappedBust(firm, power=6, abilities=("Paralyze",))
    use(firm, "Paralyze", firm.ada)
    resist(firm, firm.ada, 4)
    while not firm.prompt(firm.ada):
        next_round(firm)
        if "Grimble" in firm.up():
            firm.skip(firm.ghost)
    end_effect(firm.gm, effect_on(firm.ada))
    assert firm.up() == ["Ben", "Cy"]
    bust.move(firm.ben, "C5")
    assert bust.at(firm.ben) == "C5"


def test_moves_4_with_dodge_7_and_no_shooting_talent_fires_four_dice(firm):
    dot = firm.star("Dot", firm.players[0], talents=[DODGE], moves=4)
    firm.bust([dot], power=2)
    shot = firm.place(dot), firm.place(firm.ghost)
    assert "Dodge" not in firm.browser(firm.players[0]).get(firm.url("shoot", *shot)).text
    with pytest.raises(Refusal, match="Ghostmaster’s word"):
        attacks.shoot(firm.players[0], *shot, Choice("Dodge"))
    firm.undo(attacks.shoot(firm.players[0], *shot))
    assert "Dot rolls Moves to hit Grimble: 12" in firm.log()
    attacks.shoot(firm.gm, *shot, Choice("Dodge"))
    assert "By ruling, Dot rolls Dodge for this." in firm.log(firm.players[1])


def test_throw_throws_a_knife_and_fires_no_proton_pack(firm):
    dot = firm.star("Dot", firm.players[0], talents=[CatalogueTalent.objects.get(name="Throw").learned(3)])
    knife = Item.of(Gear.objects.get(name="Thrown knife"))
    kit.add_item(firm.gm, dot, knife)
    thug, player = firm.extra("Thug"), firm.browser(firm.players[0])
    firm.bust([dot, thug], power=2)
    at_the_ghost, at_the_thug = (
        firm.url("shoot", firm.place(dot), firm.place(each)) for each in (firm.ghost, thug)
    )
    assert "Throw" not in player.get(at_the_ghost).text
    assert "Throw 6" in player.get(at_the_thug).text
    assert player.post(at_the_thug, {"pool": "Throw", "gun": pack_of(dot)}).status_code == 422
    assert player.post(at_the_thug, {"gun": knife.id}).status_code == 204
    rolls.decline_prompt(firm.gm, firm.prompt(thug))
    assert "Dot rolls Throw to hit Thug: 18" in firm.log()


def test_throw_on_a_sheet_that_was_stored_as_good_for_shooting_fires_no_proton_pack(firm):
    stored = [{"name": "Throw", "trait": "moves", "bonus": 3, "uses": ["shooting"]}]
    [throw] = Person._meta.get_field("talents").to_python(stored)
    dot = firm.star("Dot", talents=[throw])
    firm.bust([dot], power=2)
    attacks.shoot(firm.gm, firm.place(dot), firm.place(firm.ghost))
    assert "Dot rolls Moves to hit Grimble: 9" in firm.log()
    assert Person._meta.get_field("talents").from_db_value(json.dumps(stored)) == (throw,)


@pytest.mark.parametrize(
    ("to", "wrong"),
    [("hold", "Dodge"), ("dodge", "Fire Weapon"), ("brawl", "Climb"), ("duck", "Fire Weapon")],
)
def test_a_talent_must_be_good_for_the_roll(firm, to, wrong):
    dot = firm.star("Dot", firm.players[1], talents=[DODGE, CLIMB, *firm.ada.talents])
    firm.bust([firm.ada, dot], power=2, touch="slime", abilities=("Slime Attack",))
    if to == "hold":
        rulings.set_hold(firm.gm, firm.place(firm.ghost), [dot])
        firm.end_round()
    elif to == "duck":
        use(firm, "Slime Attack", dot, freely=True)
    else:
        {"dodge": attacks.shoot, "brawl": attacks.brawl}[to](firm.gm, firm.place(firm.ada), firm.place(dot))
    with pytest.raises(Refusal, match="cannot be rolled"):
        firm.answer(dot, pool=wrong)


@pytest.mark.parametrize("how", [kit.toast_item, kit.drop_item])
def test_a_holder_whose_pack_is_toasted_or_gone_drops_out(firm, how):
    struggling(firm)
    how(firm.gm, firm.ada, pack_of(firm.ada))
    assert (holders(firm), firm.prompt(firm.ada)) == (["Ben"], None)
    how(firm.gm, firm.ben, pack_of(firm.ben))
    assert "Grimble is free" in firm.log()


def test_a_player_cannot_duck_a_holding_roll_by_dropping_the_pack(firm):
    struggling(firm)
    with pytest.raises(Refusal, match="middle of a roll"):
        kit.drop_item(firm.players[0], firm.ada, pack_of(firm.ada))


def test_the_ghostmaster_can_rule_that_someone_holds_without_a_pack(firm):
    firm.bust(power=2)
    kit.toast_item(firm.gm, firm.ada, pack_of(firm.ada))
    rulings.set_hold(firm.gm, firm.place(firm.ghost), [firm.ada])
    firm.end_round()
    assert holders(firm) == ["Ada"]


def test_a_volley_does_not_wait_for_a_toasted_pack(firm):
    firm.bust(power=2)
    turns.hold_fire(firm.players[1], firm.place(firm.ben), firm.place(firm.ghost))
    for star in (firm.ben, firm.cy):
        kit.toast_item(firm.gm, star, pack_of(star))
    with pytest.raises(Refusal):
        turns.hold_fire(firm.players[2], firm.place(firm.cy), firm.place(firm.ghost))
    firm.shoot(firm.ada, 10)
    assert fresh(firm.ghost).power == 1


def test_calling_off_one_holders_roll_leaves_them_holding_and_the_others_standing(firm):
    struggling(firm)
    firm.answer(firm.ada, points=2, explanation="Grit")
    rolls.withdraw_prompt(firm.gm, firm.prompt(firm.ben))
    assert (holders(firm), firm.place(firm.ghost).hold.turns, fresh(firm.ada).points) == (
        ["Ada", "Ben"],
        1,
        18,
    )


def test_calling_off_the_whole_struggle_returns_its_points(firm):
    struggling(firm)
    firm.answer(firm.ada, points=2, explanation="Grit")
    assert (
        firm.browser().post(address := firm.url("withdraw-group", firm.prompt(firm.ben))).status_code == 204
    )
    assert (holders(firm), firm.place(firm.ghost).hold.turns, fresh(firm.ada).points) == (
        ["Ada", "Ben"],
        0,
        20,
    )
    firm.undo()
    assert address in "".join(sent(firm, firm.gm)["demands"].values())


def test_calling_off_one_victims_roll_spares_only_them(firm):
    firm.bust(abilities=("Paralyze",))
    use(firm, "Paralyze", firm.ada, firm.ben)
    rolls.withdraw_prompt(firm.gm, firm.prompt(firm.ada))
    resist(firm, firm.ben, 4)
    assert (firm.effects(firm.ada), firm.effects(firm.ben)) == ([], ["Frozen to the spot"])


def test_the_count_never_passes_its_end_and_a_mended_trap_takes_the_ghost(firm):
    firm.bust([firm.ada], power=2)
    trap = next(item.id for item in firm.ada.kit if item.kind == Gear.Kind.TRAP)
    kit.toast_item(firm.gm, firm.ada, trap)
    firm.shoot(firm.ada, 15)
    next_round(firm, 3)
    assert "turn 3" not in firm.log()
    assert "Turn 2 of 2" in "".join(sent(firm, firm.gm)["ghosts"].values())
    kit.repair_item(firm.gm, firm.ada, trap)
    assert fresh(firm.ghost).fate == Ghost.Fate.TRAPPED


def test_a_hit_that_shortens_the_count_to_the_turns_held_traps_it_at_once(firm):
    firm.bust(power=2)
    rulings.set_hold(firm.gm, firm.place(firm.ghost), [firm.ada], turns=2)
    firm.skip(firm.ada, firm.cy)
    firm.shoot(firm.ben, 15)
    assert fresh(firm.ghost).fate == Ghost.Fate.TRAPPED


def test_injure_settles_the_suggestion_that_was_pressed(firm):
    firm.bust(power=12, abilities=("Poltergeist",))
    for total in (14, 30):
        use(firm, "Poltergeist", firm.ada, total=total, freely=True)
        resist(firm, firm.ada, 9)
    first, second = Decision.objects.all()
    assert (
        str(second.id)
        in sent(firm, firm.gm)["judgements"][f"decision-{second.id.hex}"].partition("hx-vals")[2]
    )
    pressed = {"level": first.level, "decision": second.id}
    assert [firm.browser().post(firm.url("injure", firm.ada), pressed).status_code for _ in "ab"] == [
        204,
        422,
    ]
    assert list(Decision.objects.all()) == [first]
    firm.undo()
    injuries.injure(firm.gm, firm.ada, second.level)
    assert list(Decision.objects.all()) == [first]


def test_each_of_two_equal_injuries_takes_an_offer(firm):
    for _ in range(2):
        injuries.injure(firm.gm, firm.ada, 3)
    for wound in Effect.objects.all():
        offers.offer_for_injury(firm.players[0], wound, 1, 1, "A mattress")
    assert Offer.objects.count() == 2
    with pytest.raises(Refusal, match="already an offer"):
        offers.offer_for_injury(firm.players[0], wound, 2, 2, "Two mattresses")


def test_a_failure_is_lessened_once_and_its_twin_apart(firm):
    first, twin = (rolls.roll(firm.gm, firm.ada, Choice(), 30).id for _ in range(2))
    for failure in (first, twin):
        offers.offer_for_failure(firm.players[0], firm.ada, failure, 2, "Luck")
    offers.accept_offer(firm.gm, Offer.objects.get(failure=first), 2)
    assert list(offers.recent_failures(firm.seat(), firm.ada)) == [twin]
    with pytest.raises(Refusal, match="lessened already"):
        offers.offer_for_failure(firm.players[0], firm.ada, first, 2, "More luck")
    firm.undo()
    assert list(offers.recent_failures(firm.seat(), firm.ada)) == [twin, first]


def test_a_trait_at_1_through_injury_cannot_be_sacrificed(firm):
    injuries.injure(firm.gm, firm.ada, 2)
    injuries.take_injury(firm.gm, effect_on(firm.ada), {Trait.MOVES: 2})
    with pytest.raises(Refusal, match="no Moves die to spare"):
        advancement.sacrifice(firm.players[0], firm.ada, Trait.MOVES)
    assert 'value="moves"' not in firm.browser(firm.players[0]).get(firm.url("sacrifice", firm.ada)).text
    advancement.sacrifice(firm.players[0], firm.ada, Trait.COOL)
    assert fresh(firm.ada).points == 40


@pytest.mark.parametrize(("face", "stunned"), [(2, "ghost"), (5, "ada")])
def test_a_typed_stun_die_decides_who_is_stunned(firm, face, stunned):
    firm.bust(touch="stun")
    touch.touch(firm.gm, firm.ghost, firm.ada, avoids=False, choice=Choice(faces=(face,)))
    assert effect_on(getattr(firm, stunned)).name == "Stunned"


def test_dice_typed_where_nothing_is_rolled_are_refused(firm):
    firm.bust(touch="slime", abilities=("Zip",))
    with pytest.raises(Refusal, match="rolls no pool"):
        touch.touch(firm.gm, firm.ghost, firm.ada, avoids=False, choice=Choice(faces=(4,)))
    with pytest.raises(Refusal, match="rolls no pool"):
        use(firm, "Zip", choice=Choice(faces=(4,)))


@pytest.mark.parametrize(("result", "name", "lost"), [("stun", "Stunned", 1), ("slime", "Slimed", 4)])
def test_four_touches_cost_what_one_does(firm, result, name, lost):
    firm.bust(touch=result, power=4)
    for _ in range(4):
        touch.touch(firm.gm, firm.ghost, firm.ada, avoids=False)
    assert firm.effects(firm.ada) == [name]
    next_round(firm, 5)
    assert firm.log().count(f"Ada loses this action: {name}.") == lost


@pytest.mark.parametrize("how", ["added", "unleashed"])
def test_a_known_ghost_in_a_prepared_encounter_appears_when_it_begins(firm, how):
    encounter, card = staging.prepare_encounter(firm.gm, "Later", firm.stars).made(Encounter), firm.card()
    before = firm.log(firm.players[0])
    if how == "added":
        staging.add_ghost(firm.gm, encounter, card, known=["name"])
    else:
        fates.unleash(firm.gm, card, encounter, known=["name"])
    staging.add_bystander(firm.gm, encounter)
    assert firm.log(firm.players[0]) == before
    staging.start_encounter(firm.gm, encounter)
    assert "Grimble appears" in firm.log(firm.players[0]).partition("Later begins.")[2]


def test_discarding_an_encounter_takes_its_ghost_and_that_ghosts_rolls(firm):
    encounter = staging.prepare_encounter(firm.gm, "Later", firm.stars).made(Encounter)
    firm.ghost = staging.add_ghost(firm.gm, encounter, firm.card(abilities=("Zap",)), known=["name"]).made(
        Ghost
    )
    use(firm, "Zap", firm.ada, firm.ben)
    rolls.oppose(firm.gm, firm.ghost, firm.cy, ("Cool",), ("Cool",))
    rolls.roll(firm.gm, firm.ghost, Choice("Cool", faces=(6,)), 3)
    staging.end_encounter(firm.gm, encounter)
    assert [model.objects.count() for model in (Prompt, Decision, Ghost)] == [0, 0, 0]
    assert "Grimble" not in firm.log(firm.players[0])


def test_hidden_ghosts_enter_on_hexes_of_their_own_and_push_no_seen_one_aside(firm):
    bust = MappedBust(firm)
    hidden = [staging.add_ghost(firm.gm, firm.encounter, firm.card("Lurker")).made(Ghost) for _ in range(3)]
    seen = staging.add_ghost(firm.gm, firm.encounter, firm.card("Show-off"), known=["name"]).made(Ghost)
    assert len({bust.at(ghost) for ghost in hidden}) == 3
    assert bust.at(seen) == bust.at(hidden[0])


def test_known_ghosts_on_a_prepared_map_stand_apart(firm):
    from maps.models import Token

    encounter = staging.prepare_encounter(firm.gm, "Later").made(Encounter)
    laying.lay_out_map(firm.gm, encounter, MapScript(9, 9))
    for _ in range(2):
        staging.add_ghost(firm.gm, encounter, firm.card(), known=["seen"])
    assert len({token.at for token in Token.objects.all()}) == 2


def test_a_shot_that_awaits_a_dodge_says_so(firm):
    thug = firm.extra("Thug", moves=5)
    firm.bust([thug, firm.ada], power=2)
    attacks.shoot(firm.gm, firm.place(thug), firm.place(firm.ada), Choice(faces=(1, 1, 1, 1, 1)))
    assert firm.log(firm.players[0]).endswith("Thug fires at Ada, who may try to avoid it.")
    firm.answer(firm.ada, totalling(9, 3))
    assert "is ready" not in firm.log()
