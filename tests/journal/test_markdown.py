import pytest
from hypothesis import given
from hypothesis import strategies as st

from journal import markdown
from screens.search import excerpt


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "[click](javascript:alert(1))",
        "[click](data:image/png;base64,AAAA)",
        "![far away](https://example.com/a.png)",
        '[[a"><script>alert(1)</script>]]',
    ],
)
def test_nothing_typed_becomes_a_script_or_fetches_a_picture(text):
    html = markdown.render(text, links=lambda name: None)
    assert not any(part in html for part in ("<script", "<img", "href="))


def test_a_table_is_aligned_without_inline_styles():
    html = markdown.render("| a |\n|--:|\n| 1 |")
    assert '<td class="right">1</td>' in html
    assert "style" not in html


def test_headings_start_at_the_level_asked_for_and_skip_none():
    assert markdown.render("# a\n#### b", top=3).split() == ["<h3>a</h3>", "<h4>b</h4>"]


def test_a_link_may_use_other_words_and_is_not_one_inside_code():
    text = "[[Rex|the host]] `[[Pell]]`"
    assert ">the host</a> <code>[[Pell]]</code>" in markdown.render(text, links=lambda name: f"/{name}")
    assert markdown.names_linked(text) == ["Rex"]


@pytest.mark.parametrize("bar", ["|", r"\|"])
def test_a_link_in_other_words_stays_whole_in_a_table(bar):
    text = f"| Who | Why |\n|---|---|\n| [[Rex{bar}the host]] | Vanity |"
    assert "<td>the host</td>\n<td>Vanity</td>" in markdown.render(text)
    assert markdown.names_linked(text) == ["Rex"]


@given(st.text("ab *_`[]()<>!#&;~|\\\n", max_size=20))
def test_literal_text_reads_as_it_was_typed(text):
    assert markdown.plain(f"x {markdown.literal(text)}") == " ".join(f"x {text}".split())


def test_an_excerpt_marks_the_match_as_it_is_written():
    assert excerpt("First.\n\nDie **Straße** zum Café", ["cafe"]) == ("Die Straße zum ", "Café", "")


def test_an_excerpt_is_one_paragraph_or_table_row_in_plain_words():
    assert excerpt("| A | B |\n|---|---|\n| Note | Mind the floor |", ["floor"]) == (
        "Note: Mind the ",
        "floor",
        "",
    )
    assert excerpt("Be famous\n\nHums", ["rex"]) == ("", "", "Be famous")


@pytest.mark.parametrize(
    "text",
    [
        "    [[Rex Valentine|your host]]",
        "`[[Rex Valentine|your host]]`",
        "```\n[[Rex Valentine|your host]]\n```",
        "> [[Rex\n> Valentine|your\n> host]]",
        r"\[\[Rex Valentine\|your host\]\]",
        "![Meet [[Rex Valentine|your host]]](nowhere)",
        '[your host](https://example.com "[[Rex Valentine|him]]")',
        "[[Rex Valentine|your host]",
    ],
)
def test_the_name_behind_a_label_is_printed_nowhere(text):
    for shown in (markdown.render(text), markdown.plain(text), markdown.unlinked(text)):
        assert "host" in shown
        assert "Rex" not in shown
        assert "Valentine" not in shown


@pytest.mark.parametrize("depth", [10, 45, 60])
def test_a_deep_list_hides_nothing(depth):
    html = markdown.render("".join(f"{'  ' * level}- item\n" for level in range(depth)) + "\nThe end.")
    assert html.count("item") == depth
    assert "The end." in html
    assert html.count("<ul>") == (depth if depth < 50 else 0)
