import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import grids, walls
from rules.floors import Floor
from rules.grids import Facing, HexGrid, Space, SquareGrid
from rules.refusal import Refusal
from rules.sight import seen_from
from rules.walls import Edge

HEXES, SQUARES = HexGrid(8, 8), SquareGrid(8, 8)
either_grid = st.sampled_from([HEXES, SQUARES])
on_the_grid = st.sampled_from(list(HEXES))
any_edges = st.frozensets(st.builds(Edge.of, on_the_grid, st.sampled_from(walls.SIDES)), max_size=30)
at = Space.named


def floor(grid, solid="", edges="", windows=""):
    opaque = frozenset(map(Edge.named, edges.split()))
    return Floor(
        grid, frozenset(map(at, solid.split())), opaque.union(map(Edge.named, windows.split())), opaque
    )


def test_every_space_of_the_largest_map_is_found_by_its_name():
    largest = HexGrid(grids.LONGEST_SIDE, grids.LONGEST_SIDE)
    assert all(at(str(each)) == each for each in largest)
    assert (at("c7"), at("AA1")) == (Space(2, 6), Space(26, 0))


@pytest.mark.parametrize("name", ["", "7", "C", "C0", "C-1", "C100", "ABC1", "C٧"])
def test_a_name_that_is_no_space_is_refused(name):
    with pytest.raises(Refusal, match="such as C7"):
        at(name)


@given(either_grid, on_the_grid)
def test_distance_is_the_length_of_the_shortest_walk(grid, start):
    assert Floor(grid).reach(start, 20) == {each: grid.distance(start, each) for each in grid}


def test_a_diagonal_step_costs_one():
    assert SQUARES.distance(at("A1"), at("D4")) == 3
    assert Floor(SQUARES).route(at("A1"), at("C3")) == [at("A1"), at("B2"), at("C3")]


@pytest.mark.parametrize("grid", [HEXES, SQUARES])
def test_a_walk_goes_round_a_wall_and_never_through_one(grid):
    assert not floor(grid, " ".join(f"D{row}" for row in range(1, 9))).route(at("A1"), at("F1"))
    assert floor(grid, "D1 D2").reach(at("C1"), 9)[at("E1")] == (4 if grid == SQUARES else 5)


def test_a_diagonal_step_rounds_one_corner_but_does_not_squeeze_between_two():
    assert at("B2") in floor(SQUARES, edges="B1w").steps(at("A1"))
    for barred in (floor(SQUARES, edges="B1w A2n"), floor(SQUARES, edges="B1w B2w"), floor(SQUARES, "B1 A2")):
        assert at("B2") not in barred.steps(at("A1"))
    assert at("B2") not in Floor(SQUARES).steps(at("A1"), barred={at("B1"), at("A2")})


@pytest.mark.parametrize(("grid", "facing"), [(grid, way) for grid in (HEXES, SQUARES) for way in grid.STEPS])
def test_three_neighbours_are_in_front(grid, facing):
    here = at("D4")
    ahead = [each for each in grid.neighbours(here) if grid.is_in_front(here, facing, each)]
    assert len(ahead) == 3
    assert facing in [grid.bearing(here, each) for each in ahead]


def test_a_facing_is_drawn_at_its_grids_angle():
    assert [grid.degrees(Facing.NORTH_EAST) for grid in (HEXES, SQUARES)] == [300, 315]


def test_a_wall_on_the_line_shields_and_one_beside_it_does_not():
    assert floor(HEXES, "C1").is_walled_off(at("A1"), at("E1"))
    assert not floor(HEXES, "C2").is_walled_off(at("A1"), at("E1"))
    assert not floor(HEXES, "C2").is_walled_off(at("C1"), at("C3"))
    assert floor(HEXES, "B2 C2").is_walled_off(at("C1"), at("C3"))
    assert floor(SQUARES, edges="E1w").is_walled_off(at("A1"), at("E1"))
    assert not floor(SQUARES, edges="C2w", windows="C1w").is_walled_off(at("A1"), at("E1"))


@given(either_grid, st.frozensets(on_the_grid))
def test_rows_and_outlines_hold_exactly_the_spaces_given(grid, area):
    assert grids.marked(grid.written(area)) == area
    twice_the_area = sum(
        x * next_y - next_x * y
        for loop in grid.outlines(area)
        for (x, y), (next_x, next_y) in zip(loop, loop[1:] + loop[:1], strict=True)
    )
    assert twice_the_area == 4 * grid.PITCH * len(area)


@given(any_edges)
def test_edges_are_stored_and_named_without_loss(edges):
    assert walls.marked(walls.written(dict.fromkeys(edges, walls.WALL), SQUARES)).keys() == edges
    assert {Edge.named(str(each)) for each in edges} == edges
    assert sum(
        last.row - first.row + last.column - first.column + 1 for first, last in walls.runs(edges)
    ) == len(edges)


def crosses(start, end, wall):
    def side(origin, towards, point):
        return (towards[0] - origin[0]) * (point[1] - origin[1]) - (towards[1] - origin[1]) * (
            point[0] - origin[0]
        )

    return side(start, end, wall[0]) * side(start, end, wall[1]) <= 0 >= side(*wall, start) * side(*wall, end)


@given(either_grid, st.frozensets(on_the_grid, max_size=12), any_edges, on_the_grid)
def test_sight_agrees_with_drawing_every_line(grid, solid, edges, eye):
    solid, edges = solid - {eye}, edges if grid == SQUARES else frozenset()
    in_the_way, (x, y) = [*grid.border(solid), *(each.ends for each in edges)], grid.centre(eye)

    def is_clear(space):
        """A hair to one side of its centre or the other, since a line may graze a corner."""
        far_x, far_y = grid.centre(space)
        aims = [(far_x - (far_y - y) * hair, far_y + (far_x - x) * hair) for hair in (1e-4, -1e-4)]
        return space == eye or any(not any(crosses((x, y), aim, each) for each in in_the_way) for aim in aims)

    assert seen_from(Floor(grid, solid, edges, edges), eye) - solid == set(
        filter(is_clear, set(grid) - solid)
    )


@pytest.mark.parametrize("grid", [HEXES, SQUARES])
def test_the_face_of_a_thick_wall_is_seen_and_nothing_behind_it(grid):
    thick = floor(grid, " ".join(f"{column}{row}" for column in "DE" for row in range(1, 9)))
    assert seen_from(thick, at("B4")) == {each for each in grid if each.column <= 3}
