import pytest

from characters.commands import effects
from encounters import ground
from encounters.commands import attacks, rulings, staging
from encounters.fight import Fight
from encounters.haunting import using
from encounters.haunting.attempt import Plan
from ghosts.models import Ghost
from maps.commands import laying, moving
from maps.models import HexMap, Token
from rules.grids import Facing, Space
from rules.pools import Talent, Trait, Use
from rules.refusal import Refusal
from tests.support.firm import fresh
from tests.support.maps import MappedBust, sent

WALL = " ".join(f"G{row}" for row in range(1, 10))


@pytest.fixture
def bust(firm):
    return MappedBust(firm)


def test_a_move_is_logged_and_undone(firm, bust):
    bust.move(firm.ada, "E3")
    assert "Ada moves 3 spaces to E3." in firm.log(firm.players[1])
    firm.undo()
    assert bust.at(firm.ada) == "B3"
    bust.move(firm.ada, "D3")


def test_moves_are_spent_in_parts_around_the_action_and_return_next_round(firm, bust):
    bust.move(firm.ada, "D3")
    firm.skip(firm.ada)
    with pytest.raises(Refusal, match="can move 1 space"):
        bust.move(firm.ada, "F3")
    bust.move(firm.ada, "E3")
    with pytest.raises(Refusal, match="no move left"):
        bust.move(firm.ada, "F3")
    firm.end_round()
    bust.move(firm.ada, "H3")


def test_a_movement_talent_goes_further(firm):
    runner = firm.star("Dee", talents=[Talent("Running", Trait.MOVES, uses=(Use.MOVEMENT,))])
    bust = MappedBust(firm)
    staging.add_participants(firm.gm, firm.encounter, [runner])
    bust.place(runner, "A1")
    with pytest.raises(Refusal, match="can move 6 spaces"):
        bust.move(runner, "H1")
    bust.move(runner, "G1")


def test_nobody_moves_before_their_step(firm):
    bust = MappedBust(firm, power=6)
    with pytest.raises(Refusal, match="not Ada’s turn"):
        bust.move(firm.ada, "C3")


def test_losing_the_action_loses_the_move(firm, bust):
    effects.add_effect(firm.gm, firm.ada, "Slimed", rounds=1, disables=True)
    firm.end_round()
    assert firm.effects(firm.ada) == []
    with pytest.raises(Refusal, match="not Ada’s turn"):
        bust.move(firm.ada, "C3")


@pytest.mark.parametrize(
    ("to", "why"), [("C3", "a wall"), ("B5", "taken"), ("A2", "fog"), ("Z3", "off the map")]
)
def test_a_barred_space_is_refused_with_the_reason(firm, bust, to, why):
    bust.paint("wall", "C3")
    bust.paint("fog", "A2")
    with pytest.raises(Refusal, match=why):
        bust.move(firm.ada, to)


def test_a_player_moves_only_their_own_star_and_rules_nothing(firm, bust):
    with pytest.raises(Refusal, match="someone else’s"):
        bust.move(firm.ben, "C5", by=firm.players[0])
    with pytest.raises(Refusal, match="Only the Ghostmaster"):
        moving.place(firm.players[0], firm.place(firm.ada), Space(9, 0))


def test_the_ghostmaster_overrides_and_the_log_says_so(firm, bust):
    with pytest.raises(Refusal, match="Use Place"):
        bust.move(firm.ada, "T9", by=firm.gm)
    bust.place(firm.ada, "T9")
    assert "Ada moves, by ruling, to T9." in firm.log(firm.players[0])


def test_a_ghost_drifts_through_walls_as_far_as_its_power_and_zip(firm):
    bust = MappedBust(firm, abilities=("Zip",))
    bust.paint("wall", WALL)
    with pytest.raises(Refusal, match="can move 6 spaces"):
        bust.move(bust.ghost, "A5")
    bust.move(bust.ghost, "C5")
    assert bust.at(bust.ghost) == "C5"


def test_a_materialized_ghost_is_stopped_by_walls(firm):
    bust = MappedBust(firm, power=8, materialized=True)
    bust.paint("wall", WALL)
    with pytest.raises(Refusal, match="out of reach"):
        bust.move(bust.ghost, "F5")
    bust.move(bust.ghost, "I5")


def test_a_held_ghost_stays_put_with_a_stream_from_each_holder(firm, bust):
    rulings.set_hold(firm.gm, firm.place(bust.ghost), [firm.ada, firm.ben], 0)
    with pytest.raises(Refusal, match="held in the streams"):
        bust.move(bust.ghost, "I5")
    assert "".join(sent(firm, None, "screen")["map"].values()).count('class="stream"') == 2


@pytest.mark.parametrize(
    ("ben_at", "band", "difficulty"), [("E3", "point blank", 3), ("L3", "normal", 10), ("M3", "long", 15)]
)
def test_distance_picks_the_range_band(firm, bust, ben_at, band, difficulty):
    bust.place(firm.ben, ben_at)
    fight = Fight(firm.table, firm.encounter)
    found = attacks.sight(fight, firm.place(firm.ada), firm.place(firm.ben), attacks.PLAINLY)
    assert found == (band, difficulty)


def test_a_move_cannot_be_undone_from_under_a_shot(firm, bust):
    move = bust.place(bust.ghost, "T5")
    firm.shoot(firm.ada, 14)
    assert "14 against 15" in firm.log()
    with pytest.raises(Refusal, match="Something later"):
        firm.undo(move)


def test_in_front_follows_the_facing_and_stops_at_walls(firm, bust):
    def in_front():
        return {each.character_id for each in ground.in_front(firm.table, firm.place(bust.ghost))}

    moving.turn(firm.gm, firm.place(bust.ghost), Facing.WEST)
    bust.paint("wall", "C5")
    assert in_front() == {firm.ada.id, firm.cy.id}
    bust.move(bust.ghost, "I5")
    assert in_front() == set()


def test_zap_starts_with_those_in_front_ticked(firm):
    bust = MappedBust(firm, power=10, abilities=("Zap",))
    bust.place(firm.cy, "K5")
    moving.turn(firm.gm, firm.place(bust.ghost), Facing.WEST)
    form = firm.browser().get(firm.url("use-ability", bust.ghost), {"ability": "Zap"}).context["form"]
    assert form.initial["victims"] == [firm.ada.id, firm.ben.id]


def test_frog_n_prince_reaches_five_spaces(firm):
    bust = MappedBust(firm, power=10, abilities=("Frog 'n Prince",))

    def transform():
        using.use_ability(firm.gm, bust.ghost, "Frog 'n Prince", [firm.ben], Plan(form="a newt"))

    with pytest.raises(Refusal, match="6 spaces away"):
        transform()
    bust.move(bust.ghost, "G5")
    transform()
    assert firm.prompt(firm.ben)


def test_a_token_off_the_map_leaves_the_range_to_the_table(firm, bust):
    moving.lift(firm.gm, firm.place(bust.ghost))
    assert ground.distance(firm.table, firm.place(firm.ada), firm.place(bust.ghost)) is None


def test_tokens_come_and_go_with_the_encounter(firm, bust):
    late = staging.add_ghost(firm.gm, firm.encounter, firm.card("Late")).made(Ghost)
    assert bust.at(late)
    staging.remove_participant(firm.gm, firm.place(firm.cy))
    assert Token.objects.count() == 4
    staging.end_encounter(firm.gm, firm.encounter)
    assert HexMap.objects.count() == Token.objects.count() == 0
    firm.undo()
    assert bust.at(firm.ada) == "B3"


def test_shrinking_the_map_brings_stranded_tokens_back_on(firm, bust):
    bust.paint("wall", "A1 T1")
    laying.alter_map(firm.gm, bust.map, {"columns": (20, 4)})
    assert Space.named(bust.at(bust.ghost)) in fresh(bust.map).grid
    assert fresh(bust.map).walls == ("#",)


def test_a_move_on_a_large_map_sends_the_tokens_and_not_the_ground(firm):
    bust = MappedBust(firm, columns=40, rows=40)
    before = sent(firm, firm.players[0])["map"]
    bust.move(firm.ada, "C3")
    after = sent(firm, firm.players[0])["map"]
    changed = {id_: html for id_, html in after.items() if before[id_] != html}
    assert {id_.split("-")[0] for id_ in changed} == {"reach", "tokens"}
    assert len("".join(changed.values())) < 3000
    assert len("".join(after.values())) < 12_000


@pytest.mark.parametrize("to", ["", "nowhere", "C0", "\0"])
def test_a_bad_space_gets_a_plain_refusal(firm, bust, to):
    response = firm.browser(firm.players[0]).post(firm.url("move-token", firm.place(firm.ada)), {"to": to})
    assert response.status_code == 422
    assert "To space" in response.text
