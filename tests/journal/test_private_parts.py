"""Comments and secret callouts in pages: who reads them, and what the editor shows."""

import pytest

from adventures.case_files.commands import edit_adventure, plan_adventure
from campaigns.models import Adventure
from characters.models import Gear, Item
from journal.commands import PUBLIC, Sharing, edit_page, write_page
from journal.models import Page
from rules.refusal import Refusal
from tests.exchange.archives import picture
from tests.support.firm import fresh

LETTER = "Dear sirs %% a forgery %%, come.\n\n> [!secret]\n> Flo wrote it."


def opened(firm, member, name, *rows):
    return firm.browser(member, htmx=False).get(firm.url(name, *rows))


def test_the_author_reads_them_marked_and_prints_the_page_without_them(firm):
    page = write_page(firm.gm, "Letter", LETTER, PUBLIC).made(Page)
    shown, printed = opened(firm, firm.gm, "page", page).text.split('class="print-only"')
    assert "<mark>%% a forgery %%</mark>" in shown
    assert "<mark>Flo wrote it.</mark>" in shown
    assert "Dear sirs, come." in printed
    assert "forgery" not in printed


def test_a_player_s_own_remarks_are_kept_from_the_other_players(firm):
    page = write_page(firm.players[0], "Letter", LETTER, PUBLIC).made(Page)
    readers = (firm.gm, *firm.players[:2])
    assert ["forgery" in opened(firm, each, "page", page).text for each in readers] == [True, True, False]


def test_the_editor_shows_what_the_players_get_and_then_what_they_do_not(firm):
    preview = firm.browser().post(firm.url("write-page"), {"body": LETTER, "preview": "part"}).text
    theirs, kept = preview.split("Only for its author")
    assert "<p>Dear sirs, come.</p>" in theirs
    assert "Flo wrote it" not in theirs
    assert "Flo wrote it" in kept


def test_a_player_who_may_edit_a_page_neither_reads_nor_loses_its_remarks(firm):
    page = write_page(firm.gm, "Letter", LETTER, Sharing(everyone=True, may_edit=True)).made(Page)
    player = firm.players[0]
    assert "forgery" not in opened(firm, player, "edit-page", page).text
    with pytest.raises(Refusal) as conflict:
        edit_page(player, page, {"body": ("Stale", "Mine")})
    assert "forgery" not in str(conflict.value)
    for edit in ("Dear all, come.", "Come <!-- quickly", "%<!-- -->%"):
        try:
            edit_page(player, page, {"body": (fresh(page).for_players().body, edit)})
        except Refusal:
            assert edit.startswith("%")
        assert "forgery" not in opened(firm, player, "page", page).text
    assert fresh(page).for_players().body == "Come"
    assert all(each in fresh(page).body for each in ("a forgery", "Flo wrote it.", "quickly"))


def test_a_picture_placed_only_in_a_remark_is_private_too(firm):
    plate = picture()
    page = write_page(firm.gm, "Map", "Here. %% ![](picture-1) %%", PUBLIC, picture=plate).made(Page)
    assert "<figure" not in opened(firm, firm.players[0], "page", page).text
    fetched = [
        opened(firm, each, "page-picture", page, plate).status_code for each in (firm.gm, firm.players[0])
    ]
    assert fetched == [200, 404]


@pytest.mark.parametrize(
    "edit",
    [
        "Thank [[#1|our kind host]].",
        "[[#1]] `[[#1|x]]` \\[[#1|x]] [a]([[#1|x]]) <http://a/[[#1|x]]> ![[[#1|x]]](a)",
        "| a |\n|-|\n| [[#1|x |\n| [[#1|x]] |",
    ],
)
def test_nor_do_they_read_the_name_behind_a_label_however_they_edit_it(firm, edit):
    page = write_page(firm.gm, "Card", "[[Dracula|Our host]].", Sharing(everyone=True, may_edit=True)).made(
        Page
    )
    player = firm.players[0]
    assert "[[#1|Our host]]." in opened(firm, player, "edit-page", page).text
    edit_page(player, page, {"body": ("[[#1|Our host]].", edit)})
    assert "[[Dracula|" in fresh(page).body
    assert "Dracula" not in "".join(opened(firm, player, name, page).text for name in ("page", "edit-page"))


def test_earlier_versions_hold_a_former_title(firm):
    page = write_page(firm.gm, "Minuets").made(Page)
    edit_page(firm.gm, page, {"title": ("Minuets", "Minutes")})
    assert "Minuets" in opened(firm, firm.gm, "page-versions", page).text


def test_a_note_in_a_jobs_particulars_moves_to_its_notes_once_players_can_read_them(firm):
    job = plan_adventure(firm.gm, "Damp %% xyzzy %%", client="Flo (GM: xyzzy)", begin=True).made(Adventure)
    edit_adventure(firm.gm, job, {"place": ("", "The shop <!-- xyzzy -->")})
    job = fresh(job)
    assert (job.title, job.client, job.place, job.notes.count("xyzzy")) == ("Damp", "Flo", "The shop", 3)
    assert "xyzzy" not in firm.log(firm.players[0])


def test_a_note_in_a_ghosts_looks_is_neither_told_nor_made_into_its_nickname(firm):
    ghost = firm.bust(known=["seen"], looks_like="A sheet (GM: it hides a crown)")
    assert (fresh(ghost).looks_like, fresh(ghost).alias) == ("A sheet", "Captain Bedsheet")
    assert "crown" not in firm.log(firm.players[0])


def test_a_note_in_a_description_of_gear_stays_off_its_card():
    assert Item.of(Gear(name="Rope", description="Stout. %% It frays. %%")).description == "Stout."


@pytest.mark.parametrize(("route", "field"), [("pin-note", "text"), ("roll", "reason"), ("award", "reason")])
def test_words_for_the_whole_table_lose_their_notes(firm, route, field):
    def send(words):
        address = firm.url(route, *[firm.ada] * (route != "pin-note"))
        return firm.browser().post(address, {field: words, "points": 0 if route == "roll" else 1})

    assert send("Toast (GM: xyzzy)").status_code == 204
    assert "Toast" in firm.log(firm.players[0])
    assert "xyzzy" not in firm.log(firm.players[0])
    assert "marked as private" in send("%% xyzzy %%").text
