"""Markdown that asks for far more work than its length suggests."""

import pytest

from campaigns.web import prose
from journal import markdown
from journal.commands import write_page
from journal.models import Page
from screens.search import excerpt

RAGGED = ("|a" * 250 + "\n" + "|-" * 250 + "\n" + "a\n" * 250 + "\n") * 2
TOO_MUCH = "too much formatting"
BLOW_UPS = {
    "ragged tables": RAGGED,
    "many small ragged tables": ("|a" * 30 + "\n" + "|-" * 30 + "\n" + "a\n" * 30 + "\n") * 50,
    "a long address used often": "[a]: http://x/" + "y" * 3000 + "\n\n" + "[a] " * 1000,
    "quotations read again and again": "> ```\nb\n" * 1000,
    "a few quotations that each reach the end": "> ```\nb\n" * 100 + ">\n" * 3000,
    "brackets never closed": "![" * 5000,
}


@pytest.mark.parametrize("text", BLOW_UPS.values(), ids=BLOW_UPS)
def test_text_that_blows_up_is_shown_as_typed(text):
    html = markdown.render(text)
    assert TOO_MUCH in html
    assert len(html) < 3 * len(text)


def test_the_longest_ordinary_text_is_formatted():
    part = "# **Poor** [[Mabel]]\n\n- walks, *slowly*\n- howls!\n\n| d6 | Room |\n|-|-|\n| 1 | Attic |\n\n"
    assert markdown.render(part * 500).count("<table>") == 500
    assert prose.parse("The **ghost** of [[Mabel]] walks, slowly, and *howls*: yes!\n\n" * 1600)


def test_text_shown_as_typed_is_escaped_and_keeps_back_the_name_behind_a_link():
    text = f"<script> [[Rex|the host]]\n\n{RAGGED}"
    for shown in (markdown.render(text), markdown.plain(text)):
        assert "the host" in shown
        assert "Rex" not in shown
    assert "<script>" not in markdown.render(text)


@pytest.mark.parametrize(
    ("route", "field"),
    [
        ("write-page", "body"),
        ("edit-page", "body"),
        ("plan-adventure", "briefing"),
        ("edit-adventure", "briefing"),
        ("edit-adventure", "notes"),
        ("adventure-notes", "notes"),
        ("prepare-for-adventure", "notes"),
        ("edit-recap", "recap"),
        ("prepare-encounter", "notes"),
        ("edit-encounter", "notes"),
    ],
)
def test_every_field_of_markdown_refuses_it(firm, job, route, field):
    about = {"plan-adventure": [], "write-page": [], "prepare-encounter": []}
    if route == "edit-page":
        about[route] = [write_page(firm.gm, "Notes").made(Page)]
    if route == "edit-encounter":
        firm.bust()
        about[route] = [firm.encounter]
    response = firm.browser().post(firm.url(route, *about.get(route, [job])), {field: RAGGED})
    assert response.status_code == 422
    assert TOO_MUCH in response.text


def test_the_preview_says_why_it_shows_nothing(firm, job):
    response = firm.browser().post(firm.url("edit-recap", job), {"recap": RAGGED, "preview": "part"})
    assert "Simplify it" in response.text


def test_a_search_result_reads_only_the_part_of_a_long_line_that_matched():
    before, match, after = excerpt("![ " * 16_000 + "word " * 500 + "the **needle** here", ["needle"])
    assert (before[-4:], match, after) == ("the ", "needle", " here")


def test_such_a_page_already_stored_opens_is_found_and_can_be_removed(firm, read):
    author = firm.players[0]
    page = write_page(author, "Ledger", "[[Ada]] `x`\n\n" + RAGGED * 16).made(Page)
    assert TOO_MUCH in read(author, "page", page)
    assert "Ledger" in read(author, "search", q="ledger")
    assert "Save the page" in read(author, "edit-page", page)
    firm.browser(author).post(firm.url("remove-page", page))
    assert not Page.objects.exists()
