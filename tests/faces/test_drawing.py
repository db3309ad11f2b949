import re
from dataclasses import replace

import pytest
from defusedxml.ElementTree import fromstring

from campaigns.content import shipped_rows
from faces.face import Face, Sort, slots
from ghosts.models import GhostCard


@pytest.mark.parametrize("sort", Sort)
def test_every_part_is_drawn_as_small_plain_svg_unlike_any_other(sort):
    base = Face.read(sort, "-".join(next(iter(parts)) for parts in slots(sort).values()))
    for slot, parts in slots(sort).items():
        faces = [replace(base, names=tuple((base.chosen | {slot: name}).values())) for name in parts]
        pictures = [re.sub(r"rotate\(.*?\)", "", face.svg()) for face in faces]
        assert len(set(pictures)) == len(parts)
        for face, picture in zip(faces, pictures, strict=True):
            assert Face.read(sort, face.code) == face
            assert len(picture) < 8000
            assert not any("style" in (*each.attrib, each.tag) for each in fromstring(picture).iter())


@pytest.mark.parametrize("sort", Sort)
def test_a_part_suits_only_parts_that_exist_in_later_slots(sort):
    order = list(slots(sort))
    for slot, parts in slots(sort).items():
        for later, names in (each for part in parts.values() for each in part.suits.items()):
            assert order.index(later) > order.index(slot)
            assert set(names) <= slots(sort)[later].keys()


@pytest.mark.parametrize("sort", Sort)
def test_any_two_of_fifty_in_a_row_differ_in_at_least_two_parts(sort):
    faces = [Face.seeded(sort, seed) for seed in range(50)]
    for at, one in enumerate(faces):
        for other in faces[:at]:
            assert sum(a != b for a, b in zip(one.names, other.names, strict=True)) >= 2


def test_a_seed_keeps_its_face():
    assert Face.read(Sort.GHOST, "1984").code == "red-sheet-whistle-moustache-googly-none-sock"


def test_only_stars_wear_overalls():
    assert "overalls" in slots(Sort.STAR)["dress"]
    assert not slots(Sort.STAR)["dress"].keys() & slots(Sort.EXTRA)["dress"].keys()


def test_a_ghost_is_described_by_its_parts():
    face = Face.read(Sort.GHOST, "ice-sheet-bow-fangs-three-fez-none")
    assert face.in_words() == "An ice-blue bedsheet with three eyes and fangs, in a fez"


def test_each_starter_has_chosen_parts_and_a_line_of_its_own():
    starters = [values for _, values in shipped_rows(GhostCard)]
    assert all(Face.read(Sort.GHOST, each["face"]).code == each["face"] for each in starters)
    assert len({each["face"] for each in starters}) == len({each["looks_like"] for each in starters}) == 20
