"""Two campaigns that differ only in a secret send a player the same bytes."""

import re
from dataclasses import replace
from itertools import groupby

import pytest
from django.http import QueryDict

from adventures.case_files.commands import close_adventure, edit_adventure, open_adventure
from adventures.models import Scene, SceneMap, Track
from adventures.nights.commands import end_night
from adventures.scenes.commands import maps, playing, splitting
from adventures.scenes.cues.breakage import Breakage, charge_breakage
from adventures.scenes.cues.clue import WrittenClue, give_clue
from adventures.scenes.cues.passage import Passage, read_aloud
from adventures.scenes.script import SceneScript
from adventures.talk.commands import talk
from adventures.tracks.cues.track import WrittenTrack, start_written_track
from campaigns.engine.boundary import after_a_commit
from campaigns.members.seats import Seat
from campaigns.models import Adventure
from characters.commands import injuries, people, rolls
from characters.commands.effects import add_effect
from characters.models import Decision, Person
from characters.rolling import Choice
from director.bots.casting import cast_ghost
from director.models import Intentions
from director.orders.commands import give_orders, let_rounds_end
from encounters.commands import rulings, staging
from encounters.gear import readings
from encounters.haunting import fates
from encounters.teamwork import commands as teamwork
from franchise import downtime
from ghosts.commands.secrets import show_ghost
from ghosts.models import Ghost
from journal.commands import PUBLIC, show_handout, write_page
from journal.models import Page
from live.regions import Renderer
from maps.commands import marking
from maps.scripts import MapScript
from rules.brownie_points import Grade
from rules.grids import Space
from screens import tv
from seasons.commands import begin_season, edit_season
from seasons.models import Season, Villain
from tests.support import scenes, tracks
from tests.support.dice import next_rolls, totalling
from tests.support.firm import Firm
from tests.support.franchise import begin, jail
from tests.support.maps import MappedBust

INCIDENTAL = r"[0-9a-f]{8}-?(?:[0-9a-f]{4}-?){3}[0-9a-f]{12}|\b\w{64}\b|\d{4}-\d\d-\d\dT[\d:.+]+"


def as_sent(firm, *addresses):
    player = firm.browser(firm.players[0], htmx=False)
    usual = [firm.url(name) for name in ("play", "log", "cast")] + [firm.url("sheet", firm.ada)]
    return [re.sub(INCIDENTAL, "", player.get(address).text) for address in (*usual, *addresses)]


def a_hidden_ghost(firm, secret):
    firm.bust(power=2)
    if secret:
        lurker = staging.add_ghost(firm.gm, firm.encounter, firm.card("Lurker", power=9)).made(Ghost)
        rulings.set_power(firm.gm, lurker, 4)
        rolls.roll(firm.gm, lurker)
        add_effect(firm.gm, lurker, "Stunned", disables=True, rounds=1)
    staging.add_ghost(firm.gm, firm.encounter, firm.card("Third", power=1), known=["seen"])
    firm.skip(firm.ben)
    firm.end_round()


def a_ghosts_name_and_power(firm, secret):
    power = 20 if secret else 12
    firm.skip(firm.bust(known=["seen"], name=f"Number {power}", power=power, brains=power))
    firm.shoot(firm.ada, 25)
    firm.shoot(firm.ben, 25)
    firm.shoot(firm.cy, 8, totalling(power + 3, power))
    firm.end_round("1" * (power - 8), totalling(15, power - 8))
    for star in (firm.ada, firm.ben):
        firm.answer(star)
    return [firm.url("shoot", firm.place(firm.ada), firm.place(firm.ghost))]


def a_hidden_ghosts_face_and_a_secret_label(firm, secret):
    bust = MappedBust(firm, face="ice-sheet-bow-fangs-three-fez-none", looks_like="Chilly")
    if secret:
        card = firm.card("Lurker", face="red-bat-tie-grin-many-top-bell", looks_like="Leathery")
        staging.add_ghost(firm.gm, firm.encounter, card)
        marking.write_label(firm.gm, bust.map, Space.named("D4"), "Trapdoor", secret=True)
    marking.write_label(firm.gm, bust.map, Space.named("E4"), "Boiler")
    return [firm.url("field-guide")]


def a_hidden_difficulty(firm, secret):
    rolls.call_for_roll(firm.gm, [firm.ada, firm.ben], ("Cool",), 25 if secret else 11, hidden=True)
    firm.answer(firm.ben)
    return [firm.url("answer", firm.prompt(firm.ada))]


def a_secret_roll(firm, secret):
    if secret:
        rolls.roll(firm.gm, firm.ada, Choice(faces=(6, 1, 1)), 10, is_secret=True)
        firm.undo(rolls.roll(firm.gm, firm.ben, is_secret=True))
    rolls.roll(firm.gm, firm.ada)


def a_secret_roll_where_players_suggest(firm, secret):
    firm.house_rules(suggestions="on")
    if secret:
        rolls.roll(firm.gm, firm.ben, Choice(faces=(6, 1, 1)), 10, is_secret=True)
    rolls.roll(firm.gm, firm.cy, Choice("Cool", faces=(6, 1, 1)), 10)
    return [firm.url("suggest-complication", Decision.objects.filter(campaign=firm.id).last())]


def an_opponents_pool(firm, secret):
    ghost = firm.bust(known=["name"], cool=9 if secret else 5)
    for _ in range(2):
        rolls.oppose(firm.gm, ghost, firm.ada, ("Cool",), ("Cool",))
        firm.answer(ghost)
    firm.answer(firm.ada)
    return [firm.url("answer", firm.prompt(firm.ada))]


def preparations(firm, secret):
    if secret:
        staging.prepare_encounter(firm.gm, "The ambush", [firm.ada, firm.extra("The butler")], firm.card())


def the_rest_of_a_scene(firm, secret):
    body = f"> Hello, [[{secret}|you]].\n\nClue: Mud.\n\nClue: {secret}" + "\n\nCool, 12" * secret
    ground = MapScript(8, 5, walls=["......##" * secret], fog=[".....###"] * 5)
    hall = SceneScript(f"{1 + secret}. The hall ({secret})", body, map=ground)
    scene, *_ = scenes.play(firm, replace(scenes.SCRIPT, scenes=[hall, *[SceneScript("More")] * secret]))
    ground = SceneMap.objects.get(scene=scene)
    maps.show_scene_map(firm.gm, ground)
    read_aloud(firm.gm, scene, scenes.cue(firm, Passage))
    give_clue(firm.gm, scene, scenes.cue(firm, WrittenClue), [firm.players[0].id])
    if secret:
        for number in range(2):
            give_clue(firm.gm, scene, scenes.cue(firm, WrittenClue, number), [firm.players[1].id])
        maps.wander(
            firm.gm, ground, Person.objects.get(campaign=firm.id, name="Flo Marsh"), Space.named("A1")
        )
    return [firm.url("case-board"), firm.url("adventure", scene.adventure_id), firm.url("search") + "?q=hall"]


def what_the_others_find_while_apart(firm, secret):
    attic = SceneScript(f"The attic ({secret})", f"> Dust.\n\nClue: {secret}")
    _, attic = scenes.play(firm, replace(scenes.SCRIPT, scenes=[SceneScript("The hall"), attic]))
    splitting.send_stars(firm.gm, attic, [firm.ben, firm.cy])
    splitting.cut_to(firm.gm, attic)
    if secret:
        give_clue(firm.gm, attic, scenes.cue(firm, WrittenClue))
    return [firm.url("case-board")]


def private_parts_of_every_text(firm, secret):
    remark = " %% xyzzy [[Ada]] [[Flo Marsh]] %%" * secret
    notes = "\n\n<!-- xyzzy -->\n\n[//]: # (xyzzy)" * secret
    notes += "\n\n> [!secret]\n> xyzzy\n\n> [!gm] [[The receipt]]" * secret
    text = f"Come{remark} at once.{notes}\n\n    Ask [[Xyzzy {secret}|our host]]."
    text += f"\n\nOr `[[Xyzzy {secret}|him]]`."
    quoted = "\n".join(f"> {line}" for line in text.split("\n"))
    body = f"{quoted}\n\nClue: Mud{remark}." + "\n*xyzzy*" * secret + f"\n\nBreakage: a vase{remark}, $5"
    hall = SceneScript("The hall" + " [xyzzy (really)]." * secret, body)
    job = scenes.add_script(firm.gm, replace(scenes.SCRIPT, briefing=text, scenes=[hall])).made(Adventure)
    open_adventure(firm.gm, job)
    page = write_page(firm.gm, "The letter", text, adventure=job).made(Page)
    scene = playing.begin_scene(firm.gm, Scene.objects.get(adventure=job)).made(Scene)
    read_aloud(firm.gm, scene, scenes.cue(firm, Passage))
    give_clue(firm.gm, scene, scenes.cue(firm, WrittenClue))
    charge_breakage(firm.gm, scene, scenes.cue(firm, Breakage))
    playing.speak_as(firm.gm, Person.objects.get(campaign=firm.id, name="Flo Marsh"), text)
    talk(firm.gm, text)
    show_handout(firm.gm, page)
    edit_adventure(firm.gm, job, {"recap": ("", f"{text}\n\n{{the story}}")})
    if secret:
        rolls.roll(firm.gm, firm.ada, is_secret=True)
    searches = [f"{firm.url('search')}?q={word}" for word in ("xyzzy", "once", "host")]
    pages = [firm.url(name) for name in ("home", "case-board")] + [firm.url("page", page)]
    return [
        *searches,
        *pages,
        firm.url("mentions", firm.ada),
        *(firm.url(name, job) for name in ("adventure", "recap")),
    ]


def a_name_given_up_in_secret(firm, secret):
    extra = firm.extra("Dracula" if secret else "Nobody")
    people.edit_sheet(firm.gm, extra, {"name": (extra.name, "Mr Smith")})
    people.introduce(firm.gm, extra)
    guess = write_page(firm.players[0], "Guesses", "[[Dracula]] [[Dracula|him]]", PUBLIC).made(Page)
    return [firm.url("page", guess), firm.url("mentions", extra), firm.url("search") + "?q=dracula"]


def a_sweep_with_a_ghost_hiding(firm, secret):
    if secret:
        staging.prepare_encounter(firm.gm, "The ambush", [firm.ada], firm.card())
    for star in (firm.ben, firm.ada):
        readings.take_reading(firm.gm, star, None, Choice(faces=(5, 6, 6)))
    readings.answer_sweep(firm.gm, firm.table.all(Decision)[0], False)
    return [firm.url(name, firm.ada) for name in ("take-reading", "hand", "pack")]


def a_reading_and_teamwork_with_a_ghost_hiding(firm, secret):
    firm.house_rules(teamwork="on")
    ghost = firm.bust(known=["seen"], power=2, cool=1 + secret, abilities=("Zip",) * secret)
    if secret:
        staging.add_ghost(firm.gm, firm.encounter, firm.card("Lurker"))
    readings.take_reading(firm.gm, firm.ben, ghost, Choice(faces=(5, 6, 6)))
    teamwork.distract(firm.gm, firm.place(firm.cy), firm.place(ghost))
    if secret:
        rolls.roll(firm.gm, ghost, Choice("Power"), is_secret=True)
    ada = firm.place(firm.ada)
    forms = [firm.url("help-teammate", ada), firm.url("distract", ada, firm.place(ghost))]
    return [*forms, firm.url("take-reading", firm.ada)]


def what_the_pager_passes_on(firm, secret):
    """Neither other people's whispers, nor enough secrets to push a result or a whisper out of it."""
    talk(firm.gm, "For you", [firm.players[0].id])
    talk(firm.players[1], "For everyone")
    rolls.roll(firm.players[0], firm.ada, Choice("Brains", faces=(1, 1, 1)), 10)
    for _ in range(21 * secret):
        talk(firm.gm, "Not for you", [firm.players[1].id])
        rolls.roll(firm.gm, firm.ada, is_secret=True)
    return [firm.url("pager"), firm.url("glossary")]


def standing_orders_with_a_ghost_hiding(firm, secret):
    ghost = firm.bust([firm.ada, firm.ben], ["seen"], power=20 + secret)
    cast_ghost(firm.gm, ghost, by_the_app=False)
    let_rounds_end(firm.gm, firm.encounter)
    give_orders(firm.players[0], firm.place(firm.ada), Intentions(firm.place(ghost).id, holds=True))
    read_to = give_orders(firm.players[1], firm.place(firm.ben), Intentions(passes=True)).id.hex
    if secret:
        lurker = staging.add_ghost(firm.gm, firm.encounter, firm.card("Lurker", power=9)).made(Ghost)
        for _ in range(35):
            rolls.roll(firm.gm, lurker)
    firm.skip(ghost)
    firm.skip(ghost)
    assert "Round 3" in firm.log(firm.players[0])
    return [firm.url("give-orders", firm.place(firm.ada)), f"{firm.url('away')}?since={read_to}"]


def a_business_with_a_ghost_that_nobody_saw(firm, secret):
    """It is on neither the front page nor the electricity bill, and there is no studying it."""
    firm.house_rules(business="on")
    job = begin(firm, fee=500)
    fates.meet_fate(firm.gm, firm.bust(known=["seen"], name=f"Number {secret}"), "fled")
    if secret:
        jail(firm.gm, firm.card("Lurker"), seen=False)
        injuries.injure(firm.gm, firm.extra("Stranger"), 1)
    staging.end_encounter(firm.gm, firm.encounter)
    close_adventure(firm.gm, job, Grade.BOTCHED, {})
    downtime.pass_the_week(firm.gm)
    papers = [firm.url(name, job) for name in ("front-page", "invoice")]
    return [*papers, *map(firm.url, ("home", "business", "cash-book")), firm.url("pick-pastime", firm.ada)]


def a_flood_of_secrets(firm, secret):
    for _ in range(45 * secret):
        rolls.roll(firm.gm, firm.ada, is_secret=True)


def a_ghosts_power_from_entrance_to_trap(firm, secret):
    ghost = firm.bust([firm.ada], known=[], name=f"Number {secret}", power=9 if secret else 8)
    show_ghost(firm.gm, ghost)
    rulings.set_hold(firm.gm, firm.place(ghost), [firm.ada], turns=6)
    rulings.set_hold(firm.gm, firm.place(ghost), [])
    next_rolls("G" * secret + "1" * 8)
    rolls.roll(firm.gm, ghost, Choice("Power"))
    rulings.trap_now(firm.gm, firm.place(ghost))


def what_a_ghost_takes_to_lay_to_rest(firm, secret):
    firm.house_rules(suggestions="on")
    scores = {"power": 7 + secret, "cool": 1 + secret, "weakness": "Salt" * secret}
    ghost = tracks.a_ghost_that_listens(firm, known=["seen"], name=f"Number {secret}", **scores)
    tracks.plead(firm, firm.ben, "5 6 6")
    tracks.plead(firm, firm.cy, "G 1 2")
    return [firm.url("lay-to-rest", ghost, firm.ada), firm.url("case-board"), firm.url("field-guide")]


def how_a_track_might_end(firm, secret):
    body = f"Track: Run ({secret}) Win: Yes {secret}. Prize: A {secret}. Lose: No." + " (A decoy.)" * secret
    [scene] = scenes.play(firm, replace(scenes.SCRIPT, scenes=[SceneScript("Outside", body)]))
    track = start_written_track(firm.gm, scene, scenes.cue(firm, WrittenTrack)).made(Track)
    if secret:
        rolls.roll(firm.gm, firm.ada, is_secret=True)
    tracks.go(firm, track, firm.ben, "G 1 1")
    tracks.go(firm, track, firm.cy, "1 1 1")


def who_the_villain_is(firm, secret):
    villain = Villain.objects.get(name="Nanny Nightlight" if secret else "Admiral Crumb")
    villain.headlines = "RAIN: It is wet."
    season = begin_season(firm.gm, villain, 5).made(Season)
    if secret:
        edit_season(firm.gm, season, {"lair": (season.lair, "the nursery")})
    job = begin(firm, "A job")
    close_adventure(firm.gm, job, Grade.BOTCHED, {})
    return [firm.url("case-board"), firm.url("search") + "?q=nanny", firm.url("adventure", job)]


def a_night_that_ends_with_a_ghost_hiding(firm, secret):
    ghost = firm.bust(known=["seen"], name="Murphy" if secret else "Grimble")
    if secret:
        staging.add_ghost(firm.gm, firm.encounter, firm.card("Lurker"))
    for _ in range(6 * secret):
        rolls.roll(firm.gm, firm.ada, Choice(faces=(3, 3, 3)), 5, "sense it", is_secret=True)
    end_night(firm.gm)
    if secret:
        rolls.roll(firm.gm, ghost, Choice(), 5, is_secret=True)
    return [*map(firm.url, ("nights", "home")), firm.url("night", 1), firm.url("history", firm.ada)]


SECRETS = [
    a_night_that_ends_with_a_ghost_hiding,
    who_the_villain_is,
    what_a_ghost_takes_to_lay_to_rest,
    how_a_track_might_end,
    a_hidden_ghost,
    a_ghosts_name_and_power,
    a_hidden_ghosts_face_and_a_secret_label,
    a_hidden_difficulty,
    a_secret_roll,
    a_secret_roll_where_players_suggest,
    an_opponents_pool,
    preparations,
    what_the_pager_passes_on,
    the_rest_of_a_scene,
    what_the_others_find_while_apart,
    private_parts_of_every_text,
    a_name_given_up_in_secret,
    a_sweep_with_a_ghost_hiding,
    a_reading_and_teamwork_with_a_ghost_hiding,
    standing_orders_with_a_ghost_hiding,
    a_business_with_a_ghost_that_nobody_saw,
    a_flood_of_secrets,
    a_ghosts_power_from_entrance_to_trap,
]


@pytest.mark.parametrize("play", SECRETS)
def test_a_player_cannot_tell(firm, play):
    twin = Firm()
    one, other = (as_sent(each, *play(each, each is twin) or ()) for each in (firm, twin))
    assert firm.log() != twin.log()
    assert one == other


@pytest.mark.parametrize("play", SECRETS)
def test_the_table_screen_cannot_tell_even_by_when_it_changes(firm, play, monkeypatch):
    twin = Firm()
    sent = {firm.id: [], twin.id: []}

    def watch(table, entry):
        regions = tv.page.regions(Seat(table), QueryDict())
        sent[table.campaign.id].append(str(Renderer({"campaign_id": table.campaign.id}).html(regions)))

    monkeypatch.setattr(after_a_commit, "_value", [*after_a_commit.value, watch])
    for each in (firm, twin):
        watch(each.table, None)
        play(each, each is twin)
    one, other = ([re.sub(INCIDENTAL, "", page) for page, _ in groupby(pages)] for pages in sent.values())
    assert one == other
