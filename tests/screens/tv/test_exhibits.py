"""What stays on the table screen, from the join code to the invoice."""

import re
from dataclasses import replace

import pytest
from django.test import Client

from adventures.case_files.commands import Share, close_adventure, open_adventure
from adventures.scenes import running_order
from adventures.scenes.commands import playing
from adventures.scenes.cues.clue import WrittenClue, give_clue
from adventures.scenes.cues.passage import Passage, read_aloud
from campaigns.models import Adventure, Entry
from characters.models import Person
from journal.commands import show_handout
from journal.models import Page
from rules.brownie_points import Grade
from screens import tv
from tests.support import scenes
from tests.support.maps import sent


def on_stage(firm):
    return " ".join(re.sub("<[^>]*>", " ", "".join(sent(firm, None, "screen")["exhibit"].values())).split())


def test_a_job_is_one_big_thing_at_a_time_from_briefing_to_invoice(firm):
    gm, script = firm.gm, replace(scenes.SCRIPT, client="Flo", briefing="It **drips.**")
    job = scenes.add_script(gm, script).made(Adventure)
    assert "Waiting for the phone to ring" in on_stage(firm)
    open_adventure(gm, job)
    assert on_stage(firm) == "Work order Rising Damp Urgent Client Flo Fee $900 It drips."
    scene = running_order.on_file(firm.table, job.id)[0]
    playing.begin_scene(gm, scene)
    assert on_stage(firm) == "The shop"
    read_aloud(gm, scene, scenes.cue(firm, Passage))
    assert on_stage(firm).startswith("The shop The bell over the door rings")
    playing.speak_as(gm, Person.objects.get(name="Flo Marsh"), "We are shut.")
    assert on_stage(firm) == "Flo Marsh We are shut."

    give_clue(gm, scene, scenes.cue(firm, WrittenClue, 1), [firm.players[0].id])
    assert on_stage(firm) == "Flo Marsh We are shut."
    give_clue(gm, scene, scenes.cue(firm, WrittenClue))
    assert on_stage(firm) == "A clue! The cold comes up through the floor."
    show_handout(gm, Page.objects.get(title="The receipt"))
    assert on_stage(firm) == "The receipt One haunting, as seen."

    close_adventure(gm, job, Grade.EXCELLENT, {firm.ada: Share()}, damages=1000)
    assert on_stage(firm) == (
        "Invoice to Flo Rising Damp Our fee $900 What we broke −$1,000 Total −$100 excellent "
        "Brownie Points Ada +6"
    )
    firm.undo()
    assert on_stage(firm).startswith("The receipt")


def test_what_was_read_out_before_a_bust_makes_way_for_it(firm):
    scene, *_ = scenes.play(firm)
    read_aloud(firm.gm, scene, scenes.cue(firm, Passage))
    firm.bust()
    assert on_stage(firm) == ""
    playing.speak_as(firm.gm, Person.objects.get(name="Flo Marsh"), "Mind the till!")
    assert on_stage(firm) == "Flo Marsh Mind the till!"
    firm.end_round()
    assert on_stage(firm) == ""


@pytest.fixture
def join_code(firm):
    tv.issue_screen_link(firm.gm)
    address = f"{firm.url('screen-join-code')}?screen={firm.campaign.screen_token}"
    return lambda: Client().get(address)


def test_the_join_code_shows_only_when_asked_for_and_is_never_logged(firm, join_code, settings):
    settings.PUBLIC_URL, token = "http://firehouse.test", firm.campaign.join_token
    assert join_code().status_code == 404
    assert firm.browser(firm.players[0]).post(firm.url("show-join-code")).status_code == 404
    firm.browser().post(firm.url("show-join-code"))
    assert "Now hiring" in on_stage(firm)
    assert f"http://firehouse.test/join/{token}/" in join_code().text
    assert "QR code" in join_code().text
    assert firm.browser(firm.players[0]).get(firm.url("screen-join-code")).status_code == 404
    assert token not in str(list(Entry.objects.values()))


@pytest.mark.parametrize(
    "ending",
    [
        lambda firm: firm.browser().post(firm.url("hide-join-code")),
        lambda firm: tv.issue_screen_link(firm.gm),
        lambda firm: firm.bust(),
        scenes.play,
    ],
    ids=["taken down", "a new link", "an encounter", "a job"],
)
def test_the_join_code_comes_down(firm, join_code, ending):
    firm.browser().post(firm.url("show-join-code"))
    assert join_code().status_code == 200
    ending(firm)
    assert join_code().status_code == 404
    assert "Now hiring" not in on_stage(firm)
