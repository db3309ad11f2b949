import json

import pytest

from adventures.case_files.commands import Share, close_adventure, plan_adventure
from adventures.nights.commands import end_night
from adventures.recaps import writing
from adventures.recaps.views import rebuild_recap
from adventures.talk.commands import talk
from campaigns.models import Adventure
from characters.commands import rolls
from characters.models import Decision
from characters.rolling import Choice
from encounters.commands import rulings, staging
from encounters.haunting import fates
from ghosts.models import Ghost
from rules.brownie_points import Grade
from rules.dice import Outcome
from screens.statistics import charts, tally
from tests.support.dice import next_rolls
from tests.support.firm import fresh


def roll(firm, star, faces, difficulty=10, member=None, **options):
    next_rolls(faces)
    return rolls.roll(member or firm.gm, star, difficulty=difficulty, **options)


def sections(firm, job):
    parts = writing.current(firm.table, fresh(job)).split("\n## ")
    return {part.partition("\n")[0]: part for part in parts}


def faces(firm, member, die=tally.PLAIN, job=None):
    counts = tally.counts(firm.seat(member), job)
    return [counts[die, face, False] for face in range(1, 7)]


def test_the_recap_tells_the_story_of_the_job(firm, job):
    roll(firm, firm.ada, "5 6 6 6", choice=Choice(points=1, explanation="I *really* try"), reason="the door")
    roll(firm, firm.ben, "G 1 1", reason="the stairs")
    rolls.record_complication(firm.gm, Decision.objects.get(), "The banister comes off.")
    firm.undo(roll(firm, firm.cy, "5 6 6 6 6", choice=Choice(points=2, explanation="Never happened")))
    caught = firm.bust()
    staging.add_ghost(firm.gm, firm.encounter, firm.card("Wisp"), known=["seen"])
    staging.add_ghost(firm.gm, firm.encounter, firm.card("Lurker"))
    rulings.trap_now(firm.gm, firm.place(caught))
    close_adventure(firm.gm, job, Grade.EXCELLENT, {firm.ada: Share()}, damages=500)
    roll(firm, firm.cy, "1 1 1", reason="afterwards")

    told = sections(firm, job)
    assert "Grimble" in told["Ghosts caught"]
    assert told["Ghosts lost"].count("- ") == told["Ghosts lost"].count("Son of Bedsheet") == 1
    assert "(the door): 23 against 10" in told["Best rolls"]
    assert "(the stairs): 2 against 10" in told["Worst rolls"]
    assert "The banister comes off." in told["Complications"]
    assert r"Spent 1 on dice: “I \*really\* try”" in told["Brownie Points"]
    assert "Awarded 7" in told["Brownie Points"]
    whole = "".join(told.values())
    assert "leaves $1,500" in whole
    assert not any(word in whole for word in ("Never happened", "afterwards", "Wisp", "Lurker"))


def test_even_the_ghostmasters_copy_holds_no_secret(firm, job, read):
    firm.bust(known=[])
    before = read(firm.gm, "recap", job)
    roll(firm, firm.ada, "G 1 1", is_secret=True)
    rolls.record_complication(firm.gm, Decision.objects.get(), "It has her scent.")
    talk(firm.gm, "Run", [firm.players[0].id])
    staging.add_ghost(firm.gm, firm.encounter, firm.card("Lurker"))
    assert read(firm.gm, "recap", job) == before


def test_the_ghostmaster_edits_the_recap_and_can_go_back_to_the_log(firm, job, read):
    assert "Ghosts caught" in read(firm.gm, "edit-recap", job)
    typed = {"recap": "Well done, [[Ada]].", "original": json.dumps({"recap": ""})}
    assert firm.browser(firm.players[0]).post(firm.url("edit-recap", job), typed).status_code == 404
    firm.browser().post(firm.url("edit-recap", job), typed)
    page = read(firm.players[0], "recap", job)
    assert "$2,000\n\nWell done, Ada.\n</textarea>" in page
    assert firm.url("sheet", firm.ada) in page
    rebuild_recap(firm.gm, job)
    assert "Ghosts caught" in sections(firm, job)
    firm.undo()
    assert fresh(job).recap == typed["recap"]


def test_a_judged_roll_has_its_faces_counted_once(firm):
    roll(firm, firm.ada, "G 2 2", difficulty=None, member=firm.players[0])
    rolls.judge(firm.gm, Decision.objects.get(), 4)
    assert faces(firm, firm.gm) == [0, 2, 0, 0, 0, 0]
    assert faces(firm, firm.gm, tally.GHOST_DIE) == [0, 0, 0, 0, 0, 1]
    counts = tally.counts(firm.seat())
    assert counts[firm.ada.id, Outcome.SUCCESS_WITH_GHOST, False] == 1
    assert counts[firm.ada.id, tally.ROLLS, False] == 1


def test_real_dice_are_counted_apart_and_the_ghost_die_apart_from_plain_ones(firm):
    for thrown in ((2, 2, 6), (6, 2, 6)):
        rolls.roll(firm.gm, firm.ada, Choice(faces=thrown), 10)
    counts = tally.counts(firm.seat())
    dice = {fact: count for fact, count in counts.items() if fact[0] != firm.ada.id}
    plain, ghost = tally.PLAIN, tally.GHOST_DIE
    assert dice == {(plain, 2, True): 2, (plain, 6, True): 2, (ghost, 2, True): 1, (ghost, 6, True): 1}


def test_counts_follow_reveals_and_undos_of_rolls_already_counted(firm, job):
    player = firm.players[0]
    public, secret = roll(firm, firm.ada, "1 2 2"), roll(firm, firm.ben, "1 5 5", is_secret=True)
    assert (faces(firm, player), faces(firm, firm.gm)) == ([0, 2, 0, 0, 0, 0], [0, 2, 0, 0, 2, 0])
    rolls.reveal_roll(firm.gm, secret.id)
    firm.undo(public)
    assert faces(firm, player) == faces(firm, player, job=job.id) == [0, 0, 0, 0, 2, 0]
    assert faces(firm, player, job=firm.ada.id) == [0] * 6


def test_the_charts_are_given_in_words_too(firm, job, read):
    roll(firm, firm.ada, "5 5 5 5 5", choice=Choice(points=2, explanation="Coffee"))
    roll(firm, firm.ada, "1 1 1")
    firm.undo(roll(firm, firm.ada, "1 1 1 1", choice=Choice(points=1, explanation="Tea")))
    for query in ({}, {"adventure": job.id}):
        page = read(firm.players[1], "statistics", **query)
        assert "50.0% success in 2 rolls" in page
        assert "From 20 to 20" not in page
        assert "From 20 to 18: 0 in and 2 out. Lowest 18, highest 20." in page
        assert '<td>5</td> <td class="number">4</td> <td class="number">1.0</td>' in " ".join(page.split())


def test_the_chance_for_fair_dice_matches_the_chi_squared_table():
    assert charts.chance_of_fair_dice([10] * 6) == 1
    # χ² is 10 here, and tables give 0.0752 for that at five degrees of freedom.
    assert charts.chance_of_fair_dice([10, 0, 5, 5, 5, 5]) == pytest.approx(0.0752, abs=1e-4)


def test_a_ghost_counts_as_caught_only_on_the_job_where_it_stayed_caught(firm, job, read):
    kept = firm.bust()
    loosed = staging.add_ghost(firm.gm, firm.encounter, firm.card("Wisp"), known=["name"]).made(Ghost)
    for ghost in (kept, loosed):
        rulings.trap_now(firm.gm, firm.place(ghost))
    fates.set_loose(firm.gm, loosed)
    close_adventure(firm.gm, job, Grade.BOTCHED, {})
    assert "Grimble" in sections(firm, job)["Ghosts caught"]
    assert "Wisp is out of the trap!" in sections(firm, job)["Ghosts lost"]

    later = plan_adventure(firm.gm, "Encore", begin=True).made(Adventure)
    fates.empty_trap(firm.gm, kept)
    assert "Grimble" not in writing.current(firm.table, later)
    assert 'headline">1</span> in the Grid' in read(firm.players[0], "home")


@pytest.mark.parametrize(("fate", "section"), [("exorcised", "Ghosts seen off"), ("fled", "Ghosts lost")])
def test_a_ghost_that_is_got_rid_of_is_not_reported_lost(firm, job, read, fate, section):
    fates.meet_fate(firm.gm, firm.bust(), fate)
    close_adventure(firm.gm, job, Grade.COMPLETED, {})
    news = f"Grimble{fates.NEWS[fate]}"
    assert [title for title, told in sections(firm, job).items() if "Grimble" in told] == [section]
    assert news in sections(firm, job)[section]
    end_night(firm.gm)
    assert news in read(firm.players[0], "home")
