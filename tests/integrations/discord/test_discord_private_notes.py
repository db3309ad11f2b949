"""Discord gets what the players get of a text."""

from adventures.case_files.commands import close_adventure, edit_adventure, plan_adventure
from campaigns.models import Adventure
from journal.commands import show_handout, write_page
from journal.models import Page
from rules.brownie_points import Grade
from tests.exchange.archives import picture

TEXT = "Come %% xyzzy %% at once.\n\n> [!gm]\n> xyzzy ![](picture-1)\n\n    Ask [[Xyzzy|our host]]."


def test_no_private_note_is_posted_with_a_handout_or_a_recap(firm, discord, deliver):
    job = plan_adventure(firm.gm, "A cold night", begin=True, briefing=TEXT).made(Adventure)
    show_handout(firm.gm, write_page(firm.gm, "A letter", TEXT, picture=picture()).made(Page))
    edit_adventure(firm.gm, job, {"recap": ("", TEXT)})
    close_adventure(firm.gm, job, Grade.COMPLETED, {})
    said = deliver()
    assert said.count("Come at once.") >= 2
    assert "xyzzy" not in said.lower()
    assert discord.files == []
