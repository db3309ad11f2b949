import io
from datetime import UTC, datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns.members.seats import Seat
from characters import portraits
from characters.models import Character
from characters.panels import portrait_of
from encounters.commands import rulings
from faces.face import Face, Sort
from ghosts.commands import cards, secrets
from ghosts.models import Ghost, GhostCard
from maps.commands import marking
from maps.models import HexMap
from rules.grids import Space
from tests.exchange.archives import packed, unpacked
from tests.support.firm import fresh
from tests.support.maps import MappedBust

FEZ = Face.read(Sort.GHOST, "ice-sheet-bow-fangs-three-fez-none")
LOOK = {"face": FEZ.code, "looks_like": "a chilly customer"}


def upload():
    file = io.BytesIO()
    Image.new("RGB", (40, 40), "red").save(file, "PNG")
    return SimpleUploadedFile("me.png", file.getvalue())


def seen_as(firm, character):
    return portrait_of(firm.seat(firm.players[0]), fresh(character))


def test_a_face_is_served_to_anyone_with_no_query_and_may_be_cached(db, client, django_assert_num_queries):
    with django_assert_num_queries(0):
        response = client.get(portraits.address("ghost", FEZ.code))
    assert (response.text, response["Content-Type"]) == (FEZ.svg(), "image/svg+xml")
    assert "public" in response["Cache-Control"]
    assert client.get(portraits.address("walrus", FEZ.code)).status_code == 404


def test_a_face_that_nobody_chose_depends_only_on_when_its_row_was_made():
    made = datetime(1984, 6, 8, 12, 0, 0, 1, tzinfo=UTC)
    for model in (Ghost, GhostCard):
        one, other = (model(created=made, name=f"No. {n}", power=n, brains=n, cool=n) for n in (1, 9))
        assert one.face_code == other.face_code != model(created=made.replace(microsecond=2)).face_code


def test_players_get_the_face_and_the_line_when_it_appears_and_not_before(firm):
    ghost, player = firm.bust(known=[], **LOOK), firm.browser(firm.players[0], htmx=False)
    pages = [firm.url(name) for name in ("play", "log", "field-guide")]
    assert seen_as(firm, ghost) == portrait_of(Seat(firm.table), ghost) == ""
    assert not any(FEZ.code in (text := player.get(page).text) or "chilly" in text for page in pages)

    secrets.show_ghost(firm.gm, ghost)
    assert "Grand Poobah Bedsheet appears! A chilly customer." in firm.log(firm.players[0])
    for text in (player.get(page).text for page in pages):
        assert portraits.address("ghost", FEZ.code) in text
        assert "chilly customer" in text
        assert "Grimble" not in text


def test_a_ghost_and_a_copy_keep_the_face_of_their_card(firm):
    ghost = firm.bust()
    card = GhostCard.objects.get(id=ghost.card)
    assert ghost.face_code == card.face_code == cards.copy_card(firm.gm, card).made(GhostCard).face_code


def test_the_drawn_face_stands_in_for_an_upload_until_the_name_is_known(firm):
    ghost = firm.bust(known=["seen"])
    firm.browser().post(firm.url("set-ghost-face", ghost), FEZ.chosen | {"picture": upload()})
    assert seen_as(firm, ghost) == portraits.address("ghost", FEZ.code)
    assert "portrait/" not in firm.browser().get(firm.url("field-guide")).text
    secrets.reveal_ghost(firm.gm, ghost, ["name"])
    assert seen_as(firm, ghost) == firm.url("portrait", ghost, fresh(ghost).portrait_id)


def test_a_player_picks_their_own_face_and_nobody_elses(firm):
    player, face, before = firm.browser(firm.players[0]), Face.seeded(Sort.STAR, 1), seen_as(firm, firm.ada)
    assert player.post(firm.url("set-face", firm.ben), face.chosen).status_code == 422
    assert player.post(firm.url("set-face", firm.ada), face.chosen | {"dress": "tuxedo"}).status_code == 422
    player.post(firm.url("set-face", firm.ada), face.chosen | {"picture": upload()})
    assert "portrait/" in seen_as(firm, firm.ada)
    player.post(firm.url("set-face", firm.ada), face.chosen | {"drops_picture": "on"})
    assert seen_as(firm, firm.ada) == portraits.address("star", face.code)
    firm.undo()
    firm.undo()
    assert seen_as(firm, firm.ada) == before


@pytest.mark.parametrize(("typed", "follows"), [(FEZ.in_words(), True), ("My own words", False)])
def test_the_line_follows_the_face_until_the_ghostmaster_writes_their_own(firm, typed, follows):
    card = firm.card(**LOOK)
    sent = FEZ.chosen | {"hat": "crown", "looks_like": typed, "described": FEZ.in_words()}
    firm.browser().post(firm.url("set-card-face", card), sent)
    assert fresh(card).looks_like == (typed.replace("fez", "crown") if follows else typed)


def test_an_emptied_line_stays_empty(firm):
    address, gm = firm.url("set-card-face", firm.card(**LOOK)), firm.browser()
    gm.post(address, FEZ.chosen | {"looks_like": "", "described": FEZ.in_words()})
    assert gm.get(address).context["form"]["looks_like"].value() == ""


def test_the_generator_rolls_a_line_that_matches_the_face_unless_it_is_locked(firm):
    card = cards.roll_card(firm.gm, 1).made(GhostCard)
    assert card.looks_like == Face.read(Sort.GHOST, card.face).in_words()

    roll = LOOK | {"preview": "whole", "roll": "all"}
    form = firm.browser().post(firm.url("write-card"), roll).context["form"]
    assert form["looks_like"].value() == Face.read(Sort.GHOST, form["face"].value()).in_words()
    form = firm.browser().post(firm.url("write-card"), roll | {"locked": "looks_like"}).context["form"]
    assert {name: form[name].value() for name in LOOK} == LOOK


def test_trapping_a_ghost_offers_to_reveal_its_whole_card(firm):
    ghost = firm.bust(known=["seen"], abilities=("Zip",), goal="Win at bingo")
    gm, player = firm.browser(htmx=False), firm.browser(firm.players[0], htmx=False)
    offer = firm.url("reveal-whole-card", ghost)

    def offered():
        return [offer in gm.get(firm.url(page)).text for page in ("play", "grid")]

    assert offered() == [False, False]
    rulings.trap_now(firm.gm, firm.place(ghost))
    assert offered() == [True, True]
    assert offer not in player.get(firm.url("grid")).text
    gm.post(offer)
    guide = player.get(firm.url("field-guide")).text
    assert all(fact in guide for fact in ("Grimble", "Zip", "Win at bingo", "of 6"))
    assert offered() == [False, False]
    firm.undo()
    assert "Grimble" not in player.get(firm.url("field-guide")).text


def test_faces_and_labels_survive_an_archive(firm):
    bust = MappedBust(firm)
    marking.write_label(firm.gm, bust.map, Space.named("D4"), "Boiler")
    marking.ping(firm.gm, bust.map, Space.named("D4"))
    unpacked(packed(firm.campaign))

    here, there = (
        {each.name: each.face_code for each in rows(campaign=firm.id)}
        for rows in (Character.objects.filter, Character.objects.exclude)
    )
    assert here == there
    assert HexMap.objects.exclude(campaign=firm.id).get().labels == fresh(bust.map).labels
