"""A track, from a scene's offer of it to its end."""

from adventures.models import Track
from adventures.scenes import running_order
from adventures.scenes.playbook import Playbook
from adventures.tracks import commands, panels, resting, standing
from adventures.tracks.cues.track import WrittenTrack, start_written_track
from characters.models import Person
from characters.panels import name_of
from director.bots import casting
from director.next_step.steps import Move, StateOfPlay, Step, form, move
from encounters.fight import Fight
from encounters.models import Participant
from rules import tracks, words
from rules.tracks import TrackKind


def a_track_is_running(now: StateOfPlay) -> Step | None:
    """Stars whose players are here choose for themselves. Nobody waits for the others."""
    if not tracks.are_played(now.seat.campaign.house_rules):
        return None
    rolled = [each for each in panels.on_the_table(now.seat) if each.is_rolled and not each.encounter]
    waiting = {each: standing.yet_to_go(now.table, each) for each in rolled}
    for track, stars in waiting.items():
        if star := next((each for each in stars if not now.has_player_here(each)), None):
            choose = form("Another way", commands.take_a_go, track=track, star=star)
            moves = (_best_go(now, track, star), choose, _without(track, star))
            situation = f"{panels.title_for(now.seat, track)}: it is {star.name}’s go."
            return Step(
                situation,
                moves,
                overrides=(_pass(now, track, star), casting.for_the_absent(now.table), _call_off(track)),
            )
    for track, stars in waiting.items():
        title = panels.title_for(now.seat, track)
        if not stars:
            lost = move("They lose it", commands.end_track, track, Track.State.LOST.value)
            return Step.offering(f"{title}: nobody is able to go on.", lost, _call_off(track), can_wait=True)
        overrides = [each for star in stars for each in (_pass(now, track, star), _without(track, star))]
        situation = f"{title}: {words.listed(each.name for each in stars)} to go."
        over_to = f"Over to {stars[0].name}" if len(stars) == 1 else "Over to them"
        return Step.waits(situation, over_to, [*overrides, _call_off(track)])
    return None


def a_scene_offers_one(now: StateOfPlay) -> Step | None:
    if (scene := running_order.current(now.table)) is None:
        return None
    playbook, under_way = Playbook(now.table, scene), {each.name for each in standing.running(now.table)}
    for cue in playbook.marked.all(WrittenTrack):
        if cue.is_on_offer(playbook) and (draft := cue.drafted(now.table)).name not in under_way:
            situation = f"This scene has {TrackKind(draft.kind).with_article}."
            if draft.is_rolled:
                chance = min(max(standing.chance(now.table, draft), 0.01), 0.99)
                situation += f" With no points or clues, their chance is about {chance:.0%}."
            start = move(f"Start: {draft.name}", start_written_track, scene, cue.key)
            return Step.offering(situation, start, can_wait=True)
    return None


def goes_in_a_fight(now: StateOfPlay, fight: Fight, place: Participant) -> list[Move]:
    """What a Star could do with their action, other than fire."""
    star, table = fight.character(place), now.table
    if not (isinstance(star, Person) and star.is_star and tracks.are_played(now.seat.campaign.house_rules)):
        return []
    kindnesses = [
        move(
            f"{star.name} tries to lay {name_of(now.seat, ghost)} to rest",
            resting.lay_to_rest,
            ghost,
            star,
            standing.best_way(table, resting.drafted(table, ghost), star).words,
        )
        for ghost in panels.ghosts_that_listen(fight, star)
    ]
    others = [each for each in standing.running(table) if not each.encounter]
    return kindnesses + [
        _best_go(now, each, star) for each in others if star in standing.present(table, each)
    ]


def _best_go(now: StateOfPlay, track: Track, star: Person) -> Move:
    how, lap = standing.best_way(now.table, track, star).words, standing.lap(now.table, track)
    return move(f"Roll for {star.name}: {how}", commands.take_a_go, track, star, how, lap=lap)


def _pass(now: StateOfPlay, track: Track, star: Person) -> Move:
    return move(f"{star.name} passes", commands.pass_a_go, track, star, standing.lap(now.table, track))


def _without(track: Track, star: Person) -> Move:
    return move(f"Go on without {star.name}", commands.sit_out_track, track, star)


def _call_off(track: Track) -> Move:
    return move("Call it off", commands.end_track, track, Track.State.CALLED_OFF.value)
