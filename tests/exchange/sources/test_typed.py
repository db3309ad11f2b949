import base64
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exchange.sources import convert
from rules.refusal import Refusal
from toolkit.private import for_players


def lines(text, name="post.md"):
    return [line for line in convert(text, name).markdown.split("\n") if line]


def test_our_own_file_passes_through_whatever_it_quotes():
    text = "# Damp\n\n## Scene: Cellar\n\n<b>[i]wet[/i]</b> ==here== ^now\n\n![gone](no such.png)\n"
    document = convert(text, "damp.md")
    assert (document.markdown, document.converted) == (text, False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_text_reads_the_same_however_it_was_saved(encoding, ending):
    text = "---\ntitle: The Café’s Ghost\n---\nShe’s déjà vu — naïve.\n".replace("\n", ending)
    assert lines(text.encode(encoding)) == ["# The Café’s Ghost", "She’s déjà vu — naïve."]


@pytest.mark.parametrize(
    "opening",
    [
        "---\ntitle: Boo\nclient: Flo\ntags:\n  - a\n  - b\nlayout: post\n---\n",
        "---\nclient: 'Flo'\ntags: [a, b]\n---\n\n# Boo\n",
        '+++\ntitle = "Boo"\nclient = "Flo"\ntags = ["a", "b"]\n+++\n',
        "---\ntitle: Boo\nclient: Flo\ntags: a, b\n---\n# {{ title }}\n",
    ],
)
def test_front_matter_becomes_lines_under_the_title(opening):
    assert lines(f"{opening}\n## Hall\n") == ["# Boo", "Client: Flo", "Tags: a, b", "## Hall"]


def test_front_matter_that_is_not_yaml_is_kept_and_lines_keep_their_numbers():
    text = "---\ntitle: Boo: the Return\nfee: 500\n---\n\n## Hall\n"
    assert lines(text) == ["# Boo: the Return", "Fee: 500", "## Hall"]
    assert convert(text, "").markdown.split("\n").index("## Hall") == text.split("\n").index("## Hall")


def test_prose_between_two_rules_is_not_front_matter():
    assert lines("---\nIt was a dark night.\n---\nBoo") == ["---", "It was a dark night.", "---", "Boo"]


def test_a_forum_post_loses_its_tags_and_none_of_its_words():
    post = """[center][size=200][b]Boo[/b][/size][/center]
[SIZE="150"]The hall[/SIZE]
[quote][i]It drips.[/i][spoiler]It is soup.[/spoiler][/quote]
[spoiler=The cellar][color=red]Roll[/color] [b]Cool[/b] [5].[/spoiler]
[list]
[*]One
[*]Two
[/list]
[table][tr][td]Name[/td][td]Power[/td][/tr][tr][td]Drip[/td][td]3[/td][/tr][/table]
[code]# [b]#[/code]"""
    assert lines(post) == [
        "# Boo",
        "## The hall",
        "> *It drips.*%% It is soup. %%",
        "**The cellar**",
        "Roll **Cool** [5].",
        "- One",
        "- Two",
        "| Name | Power |",
        "| --- | --- |",
        "| Drip | 3 |",
        *("```", "# [b]#", "```"),
    ]


VERSION_3 = """```metadata
title: Boo
renderer: V3
```

```css
.page { color: red }
```
{{frontCover}}
{{toc,wide
- [{{ Hall}}{{ 2}}](#p2)
}}
\\page
## Hall
::
{{descriptive,font-family:"Mr Eaves"
It {{color:red drips}}.
}}
{{note
##### Pacing
Keep it quick.
}}
\\column
{{monster,frame
## Drip
___
**Power** :: 3
}}
{{pageNumber,auto}}
{{footnote PART 1 | HALL}}
"""
GM_BINDER = """<style>
.phb { color: red }
</style>
<div style='margin-top:100px'></div>

# Boo
\\pagebreakNum
## Hall
<div class='descriptive'>
  It <span style="color:red">drips</span>.
</div>

> ##### Pacing
> Keep it quick.

\\columnbreak
___
> ## Drip
> ___
> **Power** 3

<div class='pageNumber auto'></div>
<div class='footnote'>PART 1 | HALL</div>
"""


@pytest.mark.parametrize("brew", [VERSION_3, GM_BINDER])
def test_a_brew_keeps_its_passages_apart_from_its_sidebars(brew):
    expected = ["# Boo", "## Hall", "> It drips.", "##### Pacing", "Keep it quick.", "## Drip", "**Power** 3"]
    assert lines(brew) == expected
    assert lines(brew.replace("\n", "  \r\n").replace(" drips", "\xa0drips")) == expected


def test_text_copied_from_a_pdf_loses_its_ligatures():
    assert lines("A Diﬃculty\xa015 roll ﬁnds it.") == ["A Difficulty 15 roll finds it."]


@pytest.mark.parametrize(
    "secret",
    [
        "<!-- the butler\ndid it -->",
        "<!-- one\n```\nthe butler\n```\nthe butler -->",
        '<span class="secret">the butler</span>',
        '<div class="gm-only">\n\n```\nthe butler\n```\n<b>the butler</b></div>',
        '<section class="secret">the butler, and it is never closed',
        "{{secret the butler}}\n\\page",
    ],
)
def test_what_markup_kept_from_players_stays_kept(secret):
    text = convert(f"Intro.\n\n## Briefing\n\nCome quickly. {secret}\n", "").markdown
    assert "the butler" in text
    assert "butler" not in for_players(text)


def test_pictures_inside_the_text_are_taken_out_of_it():
    address = f"data:image/png;base64,{base64.b64encode(b'pixels').decode()}"
    document = convert(f"![Hall][image1]\n\n<img src='{address}'>\n\n[image1]: <{address}>\n", "")
    assert document.markdown.split() == ["![Hall](picture-1.png)", "![](picture-1.png)"]
    assert document.files == {"picture-1.png": b"pixels"}


def test_a_lone_file_finds_pictures_in_its_folder_and_never_outside(tmp_path):
    (folder := tmp_path / "job").mkdir()
    (folder / "plan (1).png").write_bytes(b"plan")
    (tmp_path / "private.png").write_bytes(b"private")
    (folder / "link.png").symlink_to(tmp_path / "private.png")
    text = "![a](plan%20(1).png) ![[plan (1).png|300]] ![](../private.png) ![](link.png)"
    text += f" ![]({tmp_path}/private.png)"
    document = convert(text.encode(), "job.md", pictures=folder)
    assert document.files == {"plan-1.png": b"plan"}
    assert document.markdown.startswith("![a](plan-1.png) ![](plan-1.png) ![](../private.png)")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "empty"),
        (b"{\\rtf1 Boo}", "rich text"),
        (b"\xd0\xcf\x11\xe0", "password-protected"),
        (b"\x89PNG\r\n", "a picture"),
        (b"PK\x03\x04 cut short", "The zip is damaged"),
        (b"boo " * 6_000_000, "at most 20 MB"),
    ],
    ids=range(6),
)
def test_what_cannot_be_read_is_refused_with_the_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        convert(data, "file")


MARKUP = [
    "\n",
    "\n\n",
    "---\n",
    "a: ",
    "# ",
    "> ",
    "```\n",
    "\\page\n",
    "}}",
    "[b]",
    "[/b]",
    "[quote]",
    "[/quote]",
]
MARKUP += ["{{note\n", "{{x ", "<div>", "</div>", "<!--", "-->", "[list]", "[*]", "[table]", "[td]", "[/td]"]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(MARKUP), max_size=12))
def test_no_jumble_of_markup_loses_a_word(marks):
    text = "".join(f" word{number} {mark}" for number, mark in enumerate([*marks, ""]))
    assert sorted(re.findall(r"word\d+", convert(text, "").markdown)) == sorted(re.findall(r"word\d+", text))
