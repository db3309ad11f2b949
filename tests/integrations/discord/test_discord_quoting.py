import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adventures.case_files.commands import plan_adventure
from adventures.scenes import running_order
from adventures.scenes.commands.playing import begin_scene, speak_as
from adventures.scenes.cues.passage import Passage, read_aloud
from campaigns.models import Adventure
from integrations.discord import markup
from integrations.discord.message import Message
from integrations.discord.models import Post
from integrations.discord.quoting import quotation
from journal.commands import show_handout, write_page
from journal.models import Page
from tests.support.scenes import cue


@pytest.mark.parametrize(
    ("source", "lines"),
    [
        ("3. Knock\n4. Run\n   - *fast*", [r"3\. Knock", r"4\. Run", "\u2003• fast"]),
        ("Owed: ~~$500~~ $300", ["Owed: ~~$500~~ $300"]),
        ("See [the map](https://example.org/a_b).", ["See the map (<https://example.org/a_b>)."]),
        ("<https://example.org/>", ["<https://example.org/>"]),
        ("[Ask][1]\n\n[1]: mailto:flo@example.org", [r"Ask (flo\@example.org)"]),
        ("Item|Cost\n-|-\nTrap|$5\nGoo|", ["• Item: Trap · Cost: $5", "• Item: Goo"]),
        ("| |\n|-|\n| [[Grimble|the cat]] |", ["• the cat"]),
        ("# Dear sirs\n\n> No.\n\n---\n![A door](picture-1)", ["▸ Dear sirs", "No.", "A door"]),
        ("```\n**as typed**\n```", [r"\*\*as typed\*\*"]),
    ],
)
def test_markdown_keeps_its_meaning(source, lines):
    assert quotation(source) == [f"> {line}" for line in lines]


@settings(max_examples=30)
@given(
    st.sampled_from(["幽", "👻", "\\\\", '"', "\x01a", "~~a~~ ", "<https://a.org> ", "幽\n"]),
    st.integers(1, 4000),
)
def test_every_post_fits_a_message(piece, times):
    for page in markup.pages(quotation(piece * times)):
        assert Message([Post(style=Post.Style.PAPER, text=page)], may_repeat=True).fits()


def test_a_long_japanese_handout_arrives_whole(firm, deliver):
    show_handout(firm.gm, write_page(firm.gm, "手紙", ("幽" * 90 + "\n\n") * 40).made(Page))
    assert deliver().count("幽") == 3600


def test_talk_and_what_is_read_aloud_keep_their_shape_until_they_are_undone(firm, deliver):
    job = plan_adventure(firm.gm, "A job", "# Hall\n\n> 1. ~~Run~~\n> 2. Hide\n", begin=True).made(Adventure)
    [scene] = running_order.scenes_of(firm.table, job.id)
    begin_scene(firm.gm, scene)
    before = deliver()
    read_aloud(firm.gm, scene, cue(firm, Passage))
    speak_as(firm.gm, firm.extra("Flo"), "~~Open~~ Shut")
    assert "> 1\\. ~~Run~~\n> 2\\. Hide" in deliver()
    assert "> Flo: ~~Open~~ Shut" in deliver()
    for _ in range(3):
        firm.undo()
    assert deliver() == before
