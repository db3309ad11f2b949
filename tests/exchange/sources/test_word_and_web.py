import io
import zipfile
from email.message import EmailMessage

import pytest

from exchange.sources import convert
from rules.refusal import Refusal

NAMESPACE = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
BORDER = '<w:pBdr><w:left w:val="single"/></w:pBdr>'
STYLES = {
    "Titel": ("Title", ""),
    "H1": ("heading 1", ""),
    "Zitat": ("Intense Quote", ""),
    "Mine": ("Mine", BORDER),
}


def lines(data):
    return [line for line in convert(data, "file").markdown.split("\n") if line]


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def paragraph(words, style="", of_paragraph="", of_run="", after=""):
    of_paragraph += f'<w:pStyle w:val="{style}"/>' if style else ""
    return (
        f"<w:p><w:pPr>{of_paragraph}</w:pPr><w:r><w:rPr>{of_run}</w:rPr><w:t>{words}</w:t>{after}</w:r></w:p>"
    )


def docx(*body):
    styles = "".join(
        f'<w:style w:type="paragraph" w:styleId="{key}">'
        f'<w:name w:val="{name}"/><w:pPr>{more}</w:pPr></w:style>'
        for key, (name, more) in STYLES.items()
    )
    comment = f'<w:comment w:id="1">{paragraph("He lies.")}</w:comment>'
    return zipped(
        {
            "word/document.xml": f"<w:document {NAMESPACE}><w:body>{''.join(body)}</w:body></w:document>",
            "word/styles.xml": f"<w:styles {NAMESPACE}>{styles}</w:styles>",
            "word/comments.xml": f"<w:comments {NAMESPACE}>{comment}</w:comments>",
        }
    )


PASSAGE = "The taps run backwards, one by one."
PROSE = "The plumber will not go down there again, whatever he is offered."
EXPECTED = ["# Boo", "## Hall", f"> {PASSAGE}", PROSE]


@pytest.mark.parametrize(
    "passage",
    [
        paragraph(PASSAGE, "Zitat"),
        paragraph(PASSAGE, "Mine"),
        paragraph(PASSAGE, of_paragraph=BORDER),
        paragraph(PASSAGE, of_paragraph='<w:shd w:fill="EEEEEE"/>'),
        paragraph(PASSAGE, of_run="<w:i/>"),
        f"<w:tbl><w:tr><w:tc>{paragraph(PASSAGE)}</w:tc></w:tr></w:tbl>",
    ],
    ids=range(6),
)
def test_word_sets_a_passage_apart_in_many_ways(passage):
    assert (
        lines(docx(paragraph("Boo", "Titel"), paragraph("Hall", "H1"), passage, paragraph(PROSE))) == EXPECTED
    )


def test_large_type_heads_a_document_that_uses_no_styles():
    large = [
        paragraph(words, of_run=f'<w:b/><w:sz w:val="{size}"/>')
        for words, size in (("Boo", 48), ("Hall", 32))
    ]
    assert lines(docx(*large, paragraph(PASSAGE, "Zitat"), paragraph(PROSE))) == EXPECTED


def test_a_comment_stays_private_and_a_boxed_stat_block_is_not_read_aloud():
    remark = paragraph("He swears it.", after='<w:commentReference w:id="1"/>')
    card = paragraph("Drip", "Mine") + paragraph("Cool 1, Power 3", "Mine")
    assert lines(docx(remark, card)) == ["He swears it. %% He lies. %%", "Drip", "Cool 1, Power 3"]


def test_a_damaged_word_document_says_so():
    with pytest.raises(Refusal, match="Word document is damaged"):
        convert(docx("<w:p>"), "boo.docx")


BLOG = f"""<!DOCTYPE html><title>Boo | My blog</title><script>track()</script><nav>Home About</nav>
<h3 class="post-title">Boo</h3><div class="post-body"><h4>Hall</h4><div class="read-aloud">{PASSAGE}</div>
<p>The plumber will not go down
   there again, whatever he is offered.</div><div id="comments">First!</div>"""
GOOGLE_DOCS = f"""<html><head><style>.c1{{font-style:italic}}.c2{{font-weight:700}}</style></head><body>
<p class="title"><span class="c2">Boo</span></p><h1><span class="c2">Hall</span></h1>
<p><span class="c1">{PASSAGE}</span></p><p><span>{PROSE}</span></p>"""
OLD = f"""<HTML><BODY><TABLE><TR><TD><H1>Boo</H1><TR><TD><H2>Hall</H2>
<TABLE BORDER><TR><TD>{PASSAGE}</TABLE><P>{PROSE}</TABLE>"""


@pytest.mark.parametrize("page", [BLOG, GOOGLE_DOCS, OLD], ids=range(3))
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", None])
def test_a_saved_page_gives_its_article(page, encoding):
    assert lines(page.encode(encoding) if encoding else page) == EXPECTED


def test_a_page_says_what_of_it_was_left_out():
    document = convert(BLOG, "")
    assert document.title == "Boo"
    assert "menus, sidebars and comments" in document.warnings[0]
    assert not convert(GOOGLE_DOCS, "").warnings


def test_a_table_needs_no_closing_tags():
    page = "<html><table><tr><th>Name<th>Power<tr><td>Drip<td>3</table>"
    assert lines(page) == ["| Name | Power |", "| --- | --- |", "| Drip | 3 |"]


def test_a_page_brings_its_pictures_in_a_zip_or_in_one_file():
    page = '<html><meta charset="windows-1250"><p>Łódź<p><img alt="Hall" src="{}">'
    folder = {"Boo.htm": page.format("./Boo_files/a%20b.png").encode("cp1250"), "Boo_files/a b.png": "pixels"}
    single = EmailMessage()
    single["From"] = "<Saved by Blink>"
    single.set_content(page.format("https://example.org/a-b.png"), subtype="html")
    single.add_related(b"pixels", "image", "png", headers=["Content-Location: https://example.org/a-b.png"])
    for data in (zipped(folder), single.as_bytes()):
        document = convert(data, "Boo")
        assert (document.markdown, document.files) == ("Łódź\n\n![Hall](a-b.png)\n", {"a-b.png": b"pixels"})


def test_a_page_of_too_many_tags_is_refused_before_it_is_parsed():
    with pytest.raises(Refusal, match="too intricate"):
        convert("<html>" + "<p>a" * 80_001, "")
