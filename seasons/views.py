"""The Ghostmaster's file on the villain."""

from dataclasses import dataclass
from typing import TypedDict

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from adventures.models import Track
from adventures.tracks import panels
from campaigns.members.seats import Seat, ghostmaster_view
from characters import portraits
from faces.face import Sort
from rules import tracks
from seasons import comebacks, commands, finale, omens
from seasons.comebacks import OldFace
from seasons.models import Season, Villain, Villainy


@dataclass(frozen=True)
class Dossier:
    season: Season
    portrait: str
    deadline: panels.TrackShown
    is_due: bool
    found: list[str]
    to_come: list[str]
    old_faces: list[OldFace]


class SeasonPage(TypedDict):
    dossier: Dossier | None
    # Each with its portrait.
    villains: list[tuple[Villain, str]]
    has_tracks: bool
    on_a_job: bool


def _portrait(villain: Villainy) -> str:
    return portraits.address(Sort.GHOST, villain.face) if villain.face else ""


def _dossier(seat: Seat, season: Season) -> Dossier:
    table = seat.table
    return Dossier(
        season,
        _portrait(season),
        panels.shown(seat, table.get(Track, season.deadline_id)),
        finale.is_due(table),
        list(dict.fromkeys(each.text for each in omens.found(table))),
        [*omens.unplaced(table, season), *season.omens_for_the_paper[season.papers_printed :]],
        comebacks.old_faces(table, but=finale.CLIENT)[-comebacks.MOST_IN_A_FINALE :],
    )


@ghostmaster_view
def season(request: HttpRequest, seat: Seat, /) -> HttpResponse:
    running = Season.running(seat.table)
    context: SeasonPage = {
        "dossier": _dossier(seat, running) if running else None,
        "villains": [] if running else [(each, _portrait(each)) for each in commands.villains(seat.campaign)],
        "has_tracks": tracks.are_played(seat.campaign.house_rules),
        "on_a_job": seat.campaign.adventure_id is not None,
    }
    return render(request, "seasons/season.html", context)
