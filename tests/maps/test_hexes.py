import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import hexes
from rules.hexes import Facing, Hex, HexGrid
from rules.refusal import Refusal

GRID = HexGrid(8, 8)
on_the_grid = st.sampled_from(list(GRID))
at = Hex.named


def test_every_hex_of_the_largest_map_is_found_by_its_name():
    largest = HexGrid(hexes.LONGEST_SIDE, hexes.LONGEST_SIDE)
    assert all(at(str(each)) == each for each in largest)
    assert (at("c7"), at("AA1")) == (Hex(2, 6), Hex(26, 0))


@pytest.mark.parametrize("name", ["", "7", "C", "C0", "C-1", "C100", "ABC1", "C٧"])
def test_a_name_that_is_no_hex_is_refused(name):
    with pytest.raises(Refusal, match="such as C7"):
        at(name)


@given(on_the_grid)
def test_distance_is_the_length_of_the_shortest_walk(start):
    assert GRID.reach(start, 20) == {each: hexes.distance(start, each) for each in GRID}


def test_a_walk_goes_round_a_wall_and_never_through_one():
    wall = {Hex(3, row) for row in range(8)}
    assert at("F1") not in GRID.reach(at("A1"), 30, wall)
    assert GRID.reach(at("C1"), 5, {at("D1")})[at("E1")] == 3


@pytest.mark.parametrize("facing", Facing)
def test_three_neighbours_of_six_are_in_front(facing):
    here = at("D4")
    ahead = [each for each in here.neighbours() if hexes.is_in_front(here, facing, each)]
    assert len(ahead) == 3
    assert facing in [hexes.bearing(here, each) for each in ahead]


def test_a_wall_on_the_line_shields_and_one_beside_it_does_not():
    assert hexes.is_walled_off(at("A1"), at("E1"), {at("C1")})
    assert not hexes.is_walled_off(at("A1"), at("E1"), {at("C2")})
    assert not hexes.is_walled_off(at("C1"), at("C3"), {at("C2")})
    assert hexes.is_walled_off(at("C1"), at("C3"), {at("B2"), at("C2")})


@given(st.frozensets(on_the_grid))
def test_charts_and_outlines_hold_exactly_the_hexes_given(area):
    assert hexes.from_chart(hexes.to_chart(area, GRID)) == area
    twice_the_area = sum(
        x * next_y - next_x * y
        for loop in hexes.outlines(area)
        for (x, y), (next_x, next_y) in zip(loop, loop[1:] + loop[:1], strict=True)
    )
    assert twice_the_area == 12 * len(area)
