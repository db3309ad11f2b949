from adventures.scenes.commands import splitting
from adventures.scenes.cues.clue import WrittenClue, give_clue
from tests.support import scenes


def test_a_clue_found_apart_reaches_the_channel_once_the_team_compares_notes(firm, deliver):
    shop, cellar, *_ = scenes.play(firm)
    splitting.send_stars(firm.gm, cellar, [firm.cy])
    give_clue(firm.gm, shop, scenes.cue(firm, WrittenClue))
    assert "Cy goes to: The cellar" in (told := deliver())
    assert "The cold comes up" not in told
    splitting.regroup(firm.gm, shop)
    assert deliver().count("The cold comes up") == 1
