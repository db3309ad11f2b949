"""A face that nobody chose agrees with the words beside it."""

import pytest

from characters.commands.people import make_extra
from characters.models import Person
from faces.face import Face, Sort, slots
from faces.fitting import fitted, named_in, refitted, vocabulary
from ghosts.commands.cards import edit_card
from ghosts.models import GhostCard
from tests.support.firm import fresh

SEEDS = list(map(str, range(40)))
CHEF = "yellow-telly-none-shark-cyclops-chef-spoon"


def drawn(sort, words, slot):
    return {fitted(sort, words, seed).chosen[slot] for seed in SEEDS}


@pytest.mark.parametrize("sort", [Sort.GHOST, Sort.EXTRA])
def test_the_vocabulary_names_only_parts_that_exist(sort):
    words = vocabulary(sort)
    for listed in (words.plain, *(kind.suits for kind in words.kinds)):
        assert all(set(names.split()) <= slots(sort)[slot].keys() for slot, names in listed.items())
    assert all(names.keys() <= slots(sort)[slot].keys() for slot, names in words.named.items())


def test_a_ghost_has_what_its_words_name_and_nothing_striking_besides():
    assert drawn(Sort.GHOST, "A murderess", "hat") == drawn(Sort.GHOST, "", "prop") == {"none"}
    assert drawn(Sort.GHOST, "A faint glow in the shape of a hire skate", "body") == {"skate"}
    assert not drawn(Sort.GHOST, "A hire skate", "eyes") & {"cyclops", "three", "many"}
    assert drawn(Sort.GHOST, "A ONE-EYED pirate, in red", "eyes") == {"cyclops"}
    assert drawn(Sort.GHOST, "A sad lady with no crown", "hat") == {"none"}
    assert len({fitted(Sort.GHOST, "A murderess", seed) for seed in SEEDS}) > 30


def test_a_rolled_description_reads_back_as_its_face():
    for face in (Face.seeded(Sort.GHOST, seed) for seed in range(300)):
        told = {slot: name for slot, name in face.chosen.items() if slot != "neck" and name != "none"}
        assert told.items() <= named_in(Sort.GHOST, face.in_words()).items(), face.in_words()
        assert refitted(face, face.in_words(), face.in_words()) == face


def test_an_extra_looks_like_their_name(firm):
    assert drawn(Sort.EXTRA, "Mrs Pike", "whiskers") == drawn(Sort.EXTRA, "Mavis Ng", "whiskers") == {"none"}
    assert "lipstick" not in drawn(Sort.EXTRA, "Mr Pike", "mouth")
    officer = make_extra(firm.gm, "Old Sergeant Pike").made(Person)
    assert Face.read(Sort.EXTRA, officer.face).chosen.items() >= {("dress", "uniform"), ("age", "old")}


def test_typing_over_a_rolled_description_redraws_the_face_and_the_name_has_no_say(firm):
    scores = {"power": 3, "brains": 1, "cool": 1, "touch": "slime", "ghost_class": "", "face": CHEF}
    typed = {"name": "The Chef", "looks_like": "A murderess in red", **scores}
    assert firm.browser().post(firm.url("write-card"), typed).status_code == 200
    chosen = Face.read(Sort.GHOST, GhostCard.objects.get(name="The Chef").face).chosen
    assert (chosen["colour"], chosen["hat"], chosen["prop"]) == ("red", "none", "none")


def test_a_chosen_face_changes_only_where_new_words_speak_of_it(firm):
    card = firm.card(face=CHEF, looks_like="Somthing hungry")
    edit_card(firm.gm, card, {"looks_like": ("Somthing hungry", "Something hungry")})
    assert fresh(card).face == CHEF
    edit_card(firm.gm, card, {"looks_like": ("Something hungry", "Something hungry in a fez")})
    assert fresh(card).face == CHEF.replace("chef", "fez")
