import io
import json

import pytest
from PIL import Image

from characters.commands import people
from characters.commands.signing_on import roll_star
from characters.models import CatalogueTalent, Gear, Goal, Person
from rules.pools import TRAITS, Talent, Trait, Use
from rules.refusal import Refusal
from tests.support.firm import fresh


def builder(**changes):
    picks = {f"{trait}_talent": CatalogueTalent.objects.filter(trait=trait).first().id for trait in TRAITS}
    return {"name": "Dot", "goal": "Fame", **dict.fromkeys(TRAITS, 3), **picks} | changes


def edit(client, firm, original=None, **changes):
    start = original or client.get(firm.url("edit-sheet", firm.ada)).context["form"].initial["original"]
    return client.post(firm.url("edit-sheet", firm.ada), start | changes | {"original": json.dumps(start)})


def picture(size=(900, 600)):
    file = io.BytesIO()
    Image.new("RGB", size, "green").save(file, "PNG")
    file.seek(0)
    file.name = "me.png"
    return file


def test_the_catalogues_have_what_a_new_campaign_needs(db):
    assert {CatalogueTalent.objects.filter(trait=trait).count() for trait in TRAITS} == {15}
    weapons = dict(Gear.objects.values_list("name", "dice"))
    assert [weapons[name] for name in ("Brass knuckles", "Frying pan", "Club", "Chainsaw")] == [1, 2, 3, 4]


def test_the_builder_makes_a_star_with_kit_points_and_an_invented_talent(firm):
    data = builder(cool_invented="Sixth sense", cool_uses=["dodging"])
    assert firm.browser(firm.players[0]).post(firm.url("make-star"), data).status_code == 200
    dot = Person.objects.get(name="Dot")
    assert (dot.player_id, dot.points, len(dot.kit)) == (firm.players[0].id, 20, 3)
    assert dot.talents[-1] == Talent("Sixth sense", Trait.COOL, 3, (Use.DODGING,))


def test_only_the_ghostmaster_accepts_a_star_out_of_bounds(firm):
    data = builder(brains=9, out_of_bounds="on")
    assert (
        "Brains must be from 1 to 5" in firm.browser(firm.players[0]).post(firm.url("make-star"), data).text
    )
    firm.browser().post(firm.url("make-star"), data)
    assert Person.objects.get(name="Dot").player is None


def test_the_builder_follows_the_house_rules(firm):
    firm.house_rules(trait_points=13, talent_bonus=2, starting_points=5)
    firm.browser(firm.players[0]).post(firm.url("make-star"), builder(brains=4))
    dot = Person.objects.get(name="Dot")
    assert (dot.points, dot.talents[0].bonus) == (5, 2)


def test_a_prepared_star_goes_to_the_first_taker_until_handed_over(firm):
    spare = firm.star("Spare")
    people.take_star(firm.players[0], spare)
    with pytest.raises(Refusal, match="is taken"):
        people.take_star(firm.players[1], spare)
    people.hand_star(firm.gm, spare, firm.players[1].id)
    assert fresh(spare).player == firm.players[1]


def test_two_people_editing_different_fields_both_keep_their_change(firm):
    player, gm = firm.browser(firm.players[0]), firm.browser()
    start = player.get(firm.url("edit-sheet", firm.ada)).context["form"].initial["original"]
    edit(gm, firm, goal="Wealth")
    edit(player, firm, start, notes="Owes Ben a fiver")
    assert (fresh(firm.ada).goal, fresh(firm.ada).notes) == ("Wealth", "Owes Ben a fiver")


def test_editing_the_same_field_warns_first_and_overwrites_only_on_a_second_save(firm):
    player = firm.browser(firm.players[0])
    start = player.get(firm.url("edit-sheet", firm.ada)).context["form"].initial["original"]
    edit(firm.browser(), firm, notes="Cursed")
    refused = edit(player, firm, start, notes="Fine, really")
    assert "notes is now “Cursed”" in refused.text
    assert fresh(firm.ada).notes == "Cursed"
    edit(player, firm, json.loads(refused.context["original"]), notes="Fine, really")
    assert fresh(firm.ada).notes == "Fine, really"


def test_a_player_cannot_set_a_trait(firm):
    with pytest.raises(Refusal, match="Only the Ghostmaster"):
        people.edit_sheet(firm.players[0], firm.ada, {"cool": (3, 9)})


def test_notes_are_for_the_player_and_the_ghostmaster(firm):
    people.edit_sheet(firm.gm, firm.ada, {"notes": ("", "Afraid of toast")})
    readers = [firm.gm, *firm.players]
    seen = ["Afraid of toast" in firm.browser(each).get(firm.url("sheet", firm.ada)).text for each in readers]
    assert seen == [True, True, False, False]


def test_a_portrait_is_shrunk_and_served_only_to_members(firm, client):
    edit(firm.browser(firm.players[0]), firm, portrait=picture())
    address = firm.url("portrait", firm.ada, fresh(firm.ada).portrait_id)
    served = Image.open(io.BytesIO(firm.browser(firm.players[1]).get(address).content))
    assert (served.format, served.size) == ("WEBP", (480, 320))
    assert client.get(address).status_code == 404


def test_a_broken_portrait_is_refused_by_name(firm):
    cut = io.BytesIO(picture().read()[:200])
    cut.name = "me.png"
    assert "damaged" in edit(firm.browser(), firm, portrait=cut).text


def test_a_retired_star_keeps_their_sheet_and_ledger(firm):
    people.retire(firm.players[0], firm.ada)
    player = firm.browser(firm.players[0])
    assert "You need a Star" in player.get(firm.url("play")).text
    assert "Opening balance" in player.get(firm.url("sheet", firm.ada)).text


@pytest.mark.parametrize(("offered", "dealt"), [(["Sex", "Fame"], "Fame"), (["Sex"], "")])
def test_a_rolled_star_is_never_dealt_the_goal_sex(firm, offered, dealt):
    Goal.objects.exclude(name__in=offered).delete()
    assert {roll_star(firm.gm).made(Person).goal for _ in range(10)} == {dealt}
