import io

import pypdf
import pytest
from PIL import Image

from benchmarks.printing import HEIGHT, WIDTH, Printer
from exchange.sources import convert, pdf
from rules.refusal import Refusal

FULL = [
    "The porter will not go down there",
    "again, whatever he is offered for",
    "it, and he says so at some length.",
]
PROSE = " ".join(FULL)
LEFT, RIGHT = 60, 280


def printed(*pages):
    """A page lists what to draw: (left, top, lines) and perhaps a size and face, or a function."""
    printer = Printer()
    for page in pages:
        printer.page()
        for each in page:
            if callable(each):
                each(printer)
            else:
                left, top, lines, *kind = each
                for number, line in enumerate(lines):
                    printer.line(left, top + 12 * number, line, *kind)
    return printer.pdf()


def blocks(*pages):
    return convert(printed(*pages), "boo.pdf").markdown.strip().split("\n\n")


def jpeg(colour):
    Image.new("RGB", (300, 200), colour).save(file := io.BytesIO(), "JPEG")
    return file.getvalue()


def picture(colour, *place):
    return lambda printer: printer.picture(jpeg(colour), *place)


@pytest.mark.parametrize("order", ["by column", "right first", "by row"])
def test_columns_are_read_in_turn_however_they_were_drawn(order):
    left = [
        (LEFT, 150 + 12 * at, [line]) for at, line in enumerate([*FULL, "He is afraid of the boiler, which"])
    ]
    right = [(RIGHT, 150 + 12 * at, [line]) for at, line in enumerate(["hums.", *FULL])]
    drawn = {
        "by column": left + right,
        "right first": right + left,
        "by row": sorted(left + right, key=lambda it: it[1]),
    }
    title = (LEFT, 110, ["A Title That Spans Them Both"], 20, "bold")
    assert blocks([*drawn[order], title]) == [
        "# A Title That Spans Them Both",
        f"{PROSE} He is afraid of the boiler, which hums.",
        PROSE,
    ]


def test_a_short_heading_between_two_pairs_of_columns_heads_both():
    def pair(top, name):
        return [
            (LEFT, top, [f"{name} one is set across the column", *FULL]),
            (RIGHT, top, [f"{name} two is set across the column", *FULL]),
        ]

    found = blocks([*pair(150, "Top"), (LEFT, 230, ["Roof"], 16, "bold"), *pair(255, "Low")])
    assert [each[:7] for each in found] == ["Top one", "Top two", "# Roof", "Low one", "Low two"]


def test_running_headers_and_page_numbers_go_and_a_sentence_crosses_the_page():
    def page(number, chapter, *body):
        return [
            (LEFT, 40, [chapter], 8),
            (LEFT, 760, [f"Boo - page {number + 10}"], 8),
            (500, 760, [str(number)]),
            *body,
        ]

    data = printed(
        page(1, "Cellars", (LEFT, 690, FULL[:2])),
        page(2, "Cellars", (LEFT, 80, FULL[2:]), (LEFT, 104, FULL)),
        page(3, "Attics", (LEFT, 80, FULL)),
    )
    document = convert(data, "boo.pdf")
    assert document.markdown.strip().split("\n\n") == [PROSE] * 3
    assert "“Cellars”, “Attics”" in document.warnings[0]


def test_a_heading_that_opens_each_page_is_not_a_running_header():
    pages = [[(LEFT, 60, [f"Scene {number}"], 14, "bold"), (LEFT, 90, FULL)] for number in (1, 2, 3)]
    assert blocks(*pages)[::2] == ["## Scene 1", "## Scene 2", "## Scene 3"]


def test_a_line_that_happens_to_open_several_pages_is_kept():
    pages = [[(LEFT, 70, ["Nobody is at home."]), (LEFT, 94, FULL)]] * 2 + [[(LEFT, 70, FULL)]]
    assert blocks(*pages).count("Nobody is at home.") == 2


def test_a_broken_word_is_mended_and_a_compound_keeps_its_hyphen():
    lines = ["The night-porter makes a Diffi-", "culty 15 Brains roll, as night-", "porter to the anti-"]
    lines += ["Gozer league, in this short one-", "evening job."]
    assert blocks([(LEFT, 150, lines)]) == [
        "The night-porter makes a Difficulty 15 Brains roll, as night-porter to the anti-Gozer league, "
        "in this short one-evening job."
    ]


def test_headings_take_their_levels_from_their_type():
    cover = [
        (LEFT, 200, ["The Weeping"], 30, "bold"),
        (LEFT, 234, ["Ferry"], 30, "bold"),
        (LEFT, 300, ["A job for four"], 18),
    ]
    inside = [
        (LEFT, 120, ["SCENE 2"], 9, "bold"),
        (LEFT, 142, ["The Deck"], 16),
        (LEFT, 170, FULL),
        (LEFT, 230, ["Cars"], 12),
    ]
    found = blocks(cover, inside, *[[(LEFT, 150, FULL)]] * 3)
    assert found[:5] == ["# The Weeping Ferry", "A job for four", "## SCENE 2: The Deck", PROSE, "### Cars"]


def test_boxes_and_italics_are_read_aloud_unless_they_are_for_the_ghostmaster():
    def boxed(top, lines):
        return [lambda printer: printer.box(LEFT - 4, top - 12, 220, 12 * len(lines) + 6), (LEFT, top, lines)]

    page = [
        *((LEFT, top, FULL) for top in (120, 500, 560, 620)),
        *boxed(180, ["The taps run backwards, one after", "another."]),
        (LEFT, 230, ["Something drips, and drips again."], 10, "italic"),
        *boxed(280, ["Drip", "Brains 1, Cool 1, Power 3, and so", "Goal: Reach the roof."]),
        *boxed(350, ["Ducking is an Easy Moves roll."]),
    ]
    assert blocks(page)[1:5] == [
        "> The taps run backwards, one after another.",
        "> Something drips, and drips again.",
        "Drip\nBrains 1, Cool 1, Power 3, and so\nGoal: Reach the roof.",
        "Ducking is an Easy Moves roll.",
    ]


def test_lists_and_tables_keep_their_shape():
    rows = [("Name", "Cool", "Power"), ("Old Drip", "1", "3"), ("Drop", "2", "4")]
    table = [
        (LEFT + 80 * across, 300 + 18 * down, [cell])
        for down, row in enumerate(rows)
        for across, cell in enumerate(row)
    ]
    assert blocks(
        [
            (LEFT, 150, FULL),
            (LEFT, 200, ["• The clerk lies about the ferry", "  and the fare.", "• It sank."]),
            *table,
        ]
    )[1:] == [
        "- The clerk lies about the ferry and the fare.\n- It sank.",
        "| Name | Cool | Power |\n| --- | --- | --- |\n| Old Drip | 1 | 3 |\n| Drop | 2 | 4 |",
    ]


def test_pictures_come_as_they_were_and_decoration_does_not():
    plain = [
        picture("tan", 0, 0, WIDTH, HEIGHT),
        picture("blue", 500, 700, 20, 20),
        (LEFT, 150, FULL),
        (LEFT, 400, FULL),
    ]
    shares = []
    document = convert(
        printed([*plain, picture("red", LEFT, 200, 200, 150)], plain, plain), "", progress=shares.append
    )
    assert document.files == {"page-1.jpg": jpeg("red")}
    assert document.markdown.split("\n\n")[:3] == [PROSE, "![](page-1.jpg)", PROSE]
    assert len(shares) > 3
    assert shares == sorted(shares)


def test_a_page_that_lies_on_its_side_reads_the_same():
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(printed([(LEFT, 150, FULL), (LEFT, 200, FULL)])))
    writer.pages[0].rotate(90).transfer_rotation_to_content()
    writer.write(file := io.BytesIO())
    assert convert(file.getvalue(), "").markdown == f"{PROSE}\n\n{PROSE}\n"


def locked(password):
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(printed([(LEFT, 150, FULL)])))
    writer.encrypt(password, "owner")
    writer.write(file := io.BytesIO())
    return file.getvalue()


def test_a_pdf_that_opens_without_a_password_is_read():
    assert convert(locked(""), "").markdown == f"{PROSE}\n"


def test_a_pdf_that_cannot_be_read_says_why(monkeypatch):
    monkeypatch.setattr(pdf, "MOST_PAGES", 4)
    scan = [
        [picture(colour, 0, 0, WIDTH, HEIGHT), (LEFT, 780, ["Scanned at the library"])]
        for colour in ("red", "tan")
    ]
    for data, cause in [
        (printed(*scan), "no text, only pictures of its pages"),
        (locked("boo"), "locked with a password"),
        (printed([(LEFT, 150, FULL)])[:200], "damaged"),
        (printed(*[[]] * 5), "has 5 pages, and may have at most 4"),
        (printed([]), "no text"),
    ]:
        with pytest.raises(Refusal, match=cause):
            convert(data, "boo.pdf")
