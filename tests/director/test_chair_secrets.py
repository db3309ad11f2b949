"""With the app in the chair, the founder is a player like any other."""

import re

import pytest
from django.http import QueryDict
from django.test import Client
from django.urls import reverse

from campaigns.members.seats import Seat
from director.chair import seating, trying
from director.chair.trying import Hope
from live.regions import Renderer
from screens import tv
from tests.campaigns.test_every_route import planted, walk  # noqa: F401
from tests.campaigns.test_same_bytes import INCIDENTAL
from tests.support.dice import next_rolls
from tests.support.no_ghostmaster import DAMP, a_table, bring, play_a_move, star_of, table_of, take

PAGES = ["play", "home", "log", "cast", "journal", "adventures", "case-board", "people", "exchange"]
UNDISCOVERED = {
    "the truth": ("a drowned plumber", "a jilted lighthouse keeper"),
    "a clue": ("Clue: A wet boot.", "Clue: A dry glove.\nClue: A bill for solder."),
    "what a success would have brought": ("She goes cold.", "She bills you $70."),
    "an Extra's notes": ("She is his widow.", "She is an impostor."),
    "the ghost's name": ("Drip", "Old Seepage"),
    "its story and Goal": ("Mend the tap", "Flood the county"),
    "its Power": ("Power: 7", "Power: 8"),
    "the ending": ("It dries out.", "The house floats away."),
}


def as_sent(text):
    """Every page and the table screen, after each move up to the first shot."""
    founder, client, sent = a_table(), Client(), []
    client.post(founder.personal_link)
    bring(founder, text)

    def look(pages=("play",)):
        table = table_of(founder)
        screen = Renderer({"campaign_id": table.campaign.id}).html(tv.page.regions(Seat(table), QueryDict()))
        found = [client.get(reverse(name, args=[table.campaign.id])).text for name in pages]
        sent.extend(
            re.sub(rf"{INCIDENTAL}|/join/[\w-]+|data:image\S+", "", each) for each in (*found, str(screen))
        )

    look()
    for wanted in ("Rising Damp", "go", "Talk to"):
        take(founder, wanted)
        look()
    next_rolls("G 1 1")
    take(founder, "Shift")
    trying.try_a_plan(founder, star_of(founder), "Listen", Hope.CLUE)
    look()
    for wanted in ("Go on", "trap"):
        take(founder, wanted)
        look()
    play_a_move(founder)
    look(PAGES)
    return sent


@pytest.mark.usefixtures("firm")
def test_two_games_that_differ_only_in_what_is_undiscovered_send_the_same_bytes():
    other = first = DAMP.replace("Power: 3", "Power: 7")
    for name, (one, another) in UNDISCOVERED.items():
        assert one in other, name
        other = other.replace(one, another)
    for one, another in zip(as_sent(first), as_sent(other), strict=True):
        assert one == another


@pytest.mark.usefixtures("firm")
def test_two_games_that_differ_in_what_was_discovered_do_not():
    assert as_sent(DAMP) != as_sent(DAMP.replace("Wipe your feet", "Mind the step"))


def test_no_route_gives_the_founder_a_secret_of_the_apps(planted, monkeypatch):  # noqa: F811
    monkeypatch.setattr(
        "director.chair.playing.MOST_MOVES", 0
    )  # Playing on would bring the hidden ghost out.
    seating.hand_over_the_chair(planted.gm)
    found = walk(planted, planted.browser(htmx=False), thorough=False)
    markers = {each for each in found if each.startswith("xyzzy_") or each == "a picture"}
    # What they wrote in their own journal, and said, is still theirs.
    assert {each for each in markers if not re.match("xyzzy_(page|chosen|whisper_link)", each)} == set(), (
        found
    )
