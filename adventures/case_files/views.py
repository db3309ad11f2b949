from typing import Any
from uuid import UUID

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from adventures.models import Clue
from adventures.scenes import case_board, case_file
from campaigns.log.events import Kind
from campaigns.members.seats import Seat, member_view
from campaigns.models import Adventure
from characters.models import Character, Person
from encounters.models import Encounter, Participant
from ghosts.models import Ghost, GhostCard
from journal.directory import Directory, Listed, Listing
from journal.log import reading
from journal.models import Page, filed_under
from journal.views import mentions_of, summaries
from rules.money import dollars

State = Adventure.State
# The kinds of line in which the team meets someone.
MEETINGS = (Kind.REVEAL, Kind.ENCOUNTER, Kind.SHEET, Kind.SCENE, Kind.CAUGHT, Kind.TRAPPED, Kind.ESCAPE)


def cover(adventure: Adventure) -> dict[str, Any]:
    """What anyone who can see the case file may know of it."""
    plain = {name: getattr(adventure, name) for name in ("id", "title", "state", "grade", "client", "place")}
    money = {name: dollars(getattr(adventure, name)) for name in ("fee", "damages", "takings")}
    return plain | money | {"closed": adventure.state == State.CLOSED}


def case_files(seat: Seat) -> list[Adventure]:
    """Those that the viewer may see, the latest to be opened first."""
    return [each for _, each in reversed(Directory(seat).known(Adventure))]


@member_view
def adventure(request: HttpRequest, seat: Seat, adventure: UUID) -> HttpResponse:
    job, directory = seat.find(Adventure, adventure), Directory(seat)
    context = {
        "job": cover(job),
        "briefing": directory.prose(job.briefing, top=3),
        "pages": summaries(seat, seat.table.every(Page).under(filed_under, job.id)),
        **mentions_of(directory, job.id),
        "clues": case_board.pinned(seat, Clue.objects.filter(adventure=job)),
        "on_file": case_file.scenes_on_file(seat, job, request.GET) if seat.is_ghostmaster else None,
        **(_preparation(directory, job) if seat.is_ghostmaster else _acquaintances(directory, job)),
    }
    return render(request, "adventures/case_files/case_file.html", context)


def _among(directory: Directory, kind: type[Listed], wanted: set[Any]) -> list[Listing]:
    return [each for each in directory.among(kind, wanted) if each.kind != "Star"]


def _acquaintances(directory: Directory, job: Adventure) -> dict[str, Any]:
    """Whom the players have met on this job. The planned cast would give away who else is mixed up in it."""
    met = {each for line in reading.lines_of(directory.seat, job, MEETINGS) for each in line.about}
    return {"cast": _among(directory, Person, met), "ghosts": _among(directory, Ghost, met)}


def _preparation(directory: Directory, job: Adventure) -> dict[str, Any]:
    encounters = list(Encounter.objects.filter(adventure=job))
    places = Participant.objects.filter(encounter__adventure=job)
    others = list(
        places.exclude(character__kind=Character.Kind.STAR)
        .select_related("character")
        .annotate(card=F("character__ghost__card"))
    )
    met = _acquaintances(directory, job)
    cast = {*job.cast, *(each.character_id for each in others), *(each.id for each in met["cast"])}
    cards = _among(directory, GhostCard, {*job.cards, *(each.card for each in others)})
    carded = {card.name for card in cards}
    return {
        "cast": _among(directory, Person, cast),
        "ghosts": cards + [ghost for ghost in met["ghosts"] if ghost.name not in carded],
        "encounters": [
            {
                "id": encounter.id,
                "name": encounter.name,
                "state": encounter.state,
                "notes": directory.prose(encounter.notes, top=4),
                "who": [each.character.name for each in others if each.encounter_id == encounter.id],
            }
            for encounter in encounters
        ],
    }
