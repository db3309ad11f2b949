"""A game night of pressing whatever the pages offer. FIREHOUSE_WALKS="2 3 4" takes other walks."""

import os
import re
from dataclasses import replace
from random import Random

import pytest

from accounts.limits import Limit
from adventures.scenes.script import GhostScript, SceneScript
from campaigns.models import Entry
from ghosts.models import Ghost
from rules.dice import RandomDice
from rules.house import ADDITIONS
from tests.campaigns.test_random_play import check_the_table, state
from tests.exchange.archives import essence, packed, unpacked
from tests.support import dice, scenes, tracks
from tests.support.walker import Walker

STEPS = int(os.environ.get("FIREHOUSE_WALK_STEPS", "90"))
# These end someone's sitting, reach outside the campaign, or are no part of play.
LEFT_ALONE = re.compile(
    r"discord|delete|member|link|seat|chair|import|export|archive|host|leave-table|view-as"
)
SECRET = re.compile(r"xyzzy\w*")
NAME = "Plugh"

STREET = f"""> It is raining. %% xyzzy_passage %%

{tracks.STREET.replace("[[Damp]]", f"[[{NAME}|it]]", 2).replace("[[Damp", f"[[{NAME}")}
Clue: The gutter is warm. <!-- xyzzy_clue -->
only if they ask about xyzzy_note
"""
CARD = {
    "power": 5,
    "notes": "xyzzy_card",
    "weakness": "Soap %% xyzzy_weakness %%",
    "abilities": ("Terrorize",),
}
SCRIPT = replace(
    scenes.SCRIPT,
    scenes=[SceneScript("The street (xyzzy_title)", STREET), *scenes.SCRIPT.scenes],
    ghosts=[*scenes.SCRIPT.ghosts, GhostScript(NAME, {**tracks.DAMP.fields, **CARD})],
)


class Night:
    def __init__(self, firm, chance):
        self.firm, self.chance, self.played, self.named = firm, chance, set(), False
        self.walker = Walker(firm, chance, LEFT_ALONE.search, self.watch)

    def watch(self, member, html):
        if member is None or not member.is_ghostmaster:
            assert SECRET.findall(html) == []
            assert self.named or NAME not in html

    def press(self, member, press):
        """Gives the entries that it made, newest first: the app may play on after it."""
        before = self.firm.campaign.entries_logged
        status, _ = self.walker.send(member, press.address, press.data)
        ghosts = Ghost._base_manager.filter(name__contains=NAME)
        self.named |= any(self.firm.table.is_revealed(each.name_key) for each in ghosts)
        return status, list(
            Entry.objects.filter(campaign=self.firm.id, number__gt=before).order_by("-number")
        )

    def step(self):
        firm, chance = self.firm, self.chance
        member = firm.gm if chance.random() < 0.55 else chance.choice(firm.players)
        if (press := self.walker.find_a_press(member)) is None:
            return
        at_first = state(firm) if chance.random() < 0.3 else None
        status, entries = self.press(member, press)
        assert status in (200, 204, 302, 422), f"{press.route} is offered, and answers {status}."
        self.played |= {each.kind for each in entries}
        if at_first and all(each.undoable for each in entries):
            for entry in entries:
                assert self.walker.send(firm.gm, firm.url("undo", entry), {})[0] == 204
            assert state(firm) == at_first
        if entries and (at_first or chance.random() < 0.1):  # Once more, as from a tab that has not heard.
            self.press(member, replace(press, data=press.data | {"key": ""}))
        assert firm.mismatches() == []
        check_the_table(firm.table)
        self.watch(None, tracks.on_the_tv(firm))


@pytest.mark.parametrize("seed", os.environ.get("FIREHOUSE_WALKS", "1").split())
def test_whatever_is_pressed_the_books_add_up_secrets_keep_and_an_archive_holds_it_all(
    firm, monkeypatch, seed
):
    monkeypatch.setattr(Limit, "wait_for", lambda *arguments: 0)
    monkeypatch.setattr(dice.script, "then", RandomDice(Random(seed)))
    if int(seed) % 4:  # Every fourth is played by the book.
        firm.house_rules(**dict.fromkeys(ADDITIONS, "on"), by_post="on")
    scenes.play(firm, SCRIPT)
    night = Night(firm, Random(seed))
    try:
        for _ in range(STEPS):
            night.step()
    except Exception as error:
        error.add_note("\n".join(night.walker.trail[-12:]))
        raise

    assert len(night.played) > 20
    for player in firm.players:
        night.watch(player, firm.log(player))
    archive = packed(firm.campaign)
    assert essence(packed(unpacked(archive).campaign)) == essence(archive)
