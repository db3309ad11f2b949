"""The page that a game night is played on: a player's, or the Ghostmaster's dashboard."""

from typing import Any

from django.http import QueryDict

from campaigns import history
from campaigns.pages import LivePage
from campaigns.seats import Seat
from characters import cards, roster
from encounters import cards as scene_cards
from encounters.scene import Scene
from live.regions import Fragment, Regions
from play import dashboard
from rules import time


def player_regions(seat: Seat) -> Regions:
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
        "scene": [
            part
            for scene in scenes
            for part in (*scene_cards.ghosts(seat, scene), scene_cards.order(seat, scene))
        ],
        "stars": [
            Fragment(
                f"star-{star.id.hex}", "characters/my_star.html", {"person": cards.person_card(seat, star)}
            )
            for star in mine
        ],
        "clock": [Fragment("clock", "play/clock.html", {"now": time.moment(seat.campaign.clock)})],
        "log": history.log_region(seat),
    }


def _regions(seat: Seat, query: QueryDict) -> Regions:
    return dashboard.regions(seat, query) if seat.is_ghostmaster else player_regions(seat)


def _frame(seat: Seat, query: QueryDict) -> tuple[str, dict[str, Any]]:
    return "play/dashboard.html" if seat.is_ghostmaster else "play/player.html", {}


page = LivePage(_regions, _frame)
