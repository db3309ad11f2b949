"""A player's page, and the Ghostmaster's read-only look at it."""

from typing import Any
from uuid import UUID

from django.http import Http404, QueryDict

from campaigns import history
from campaigns.pages import LivePage
from campaigns.seats import Seat
from characters import cards, roster
from encounters import cards as scene_cards
from encounters.scene import Scene
from live.regions import Fragment, Regions
from maps import cards as map_cards
from play.journal import handouts
from rules import time


def regions(seat: Seat) -> Regions:
    stars = roster.stars(seat.table)
    mine = [star for star in stars if star.controlled_by(seat)]
    running = Scene.running(seat.table)
    scenes = [scene for scene in running if any(scene.place_of(star.id) for star in mine)] or running
    free = [{"id": star.id, "name": star.name} for star in stars if not star.player_id]
    return {
        "demands": [
            *([] if mine else [Fragment("welcome", "play/no_star.html", {"free": free})]),
            *cards.demands(seat),
            *(turn for scene in scenes for turn in scene_cards.turns(seat, scene)),
        ],
        **common_regions(seat, scenes),
        "stars": [
            Fragment(
                f"star-{star.id.hex}", "characters/my_star.html", {"person": cards.person_card(seat, star)}
            )
            for star in mine
        ],
    }


def common_regions(seat: Seat, scenes: list[Scene]) -> Regions:
    """What players and the table screen both show."""
    return {
        "handout": handouts.region(seat),
        **map_cards.regions(seat, scenes),
        "scene": [
            part
            for scene in scenes
            for part in (*scene_cards.ghosts(seat, scene), scene_cards.order(seat, scene))
        ],
        "clock": [Fragment("clock", "play/clock.html", {"now": time.moment(seat.campaign.clock)})],
        "log": history.log_region(seat),
    }


def players(seat: Seat) -> list[cards.Card]:
    members = sorted(seat.table.members.values(), key=lambda member: member.created)
    return [{"id": each.id, "name": each.name} for each in members if not each.is_ghostmaster]


def _borrowed(seat: Seat, member: UUID) -> Seat:
    player = seat.table.members.get(member)
    if player is None or player.is_ghostmaster:
        raise Http404
    return Seat(seat.table, player)


def _their_regions(seat: Seat, query: QueryDict, member: UUID) -> Regions:
    return regions(_borrowed(seat, member))


def _their_frame(seat: Seat, query: QueryDict, member: UUID) -> tuple[str, dict[str, Any]]:
    context = {"viewed": _borrowed(seat, member).member, "players": players(seat), "is_ghostmaster": False}
    return "play/view_as.html", context


view_as = LivePage(_their_regions, _their_frame, ghostmaster_only=True)
