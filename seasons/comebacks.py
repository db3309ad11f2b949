"""Past clients, and ghosts that were laid to rest, turn up again to help or to hinder."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

from campaigns.engine.table import Table
from campaigns.members.seats import Seat
from campaigns.models import Adventure
from characters import roster
from characters.panels import name_of
from encounters.models import Participant
from franchise import business
from ghosts.models import Ghost
from jobs.circumstances import Cameo
from journal import markdown
from rules.brownie_points import Grade
from seasons.models import Comeback, Season

Who = Comeback.Who
# Of the ghosts at rest, one in so many is more keen than useful.
MEDDLERS = 3
MOST_IN_A_FINALE = 4


@dataclass(frozen=True)
class OldFace:
    name: str
    last_time: str
    how: Comeback

    @property
    def is_a_client(self) -> bool:
        return self.how.who in (Who.PLEASED_CLIENT, Who.UNHAPPY_CLIENT)


def _known(table: Table) -> Iterator[tuple[str, str, str]]:
    """Each one's name, job and attitude, from nothing but what the players have seen."""
    jobs = Adventure.objects.filter(campaign=table.campaign, state=Adventure.State.CLOSED).order_by("opened")
    at_rest = {each.id: each for each in business.known_ghosts(table, Ghost.Fate.AT_REST)}
    places = Participant._base_manager.filter(character__in=at_rest)
    met_in = dict(places.values_list("character", "encounter__adventure"))
    meddlers = list(at_rest)[1::MEDDLERS]
    for job in jobs.only("title", "client", "grade"):
        if client := job.client.partition(",")[0].strip():
            yield client, job.title, Who.UNHAPPY_CLIENT if job.grade == Grade.BOTCHED else Who.PLEASED_CLIENT
        for id_, ghost in at_rest.items():
            if met_in.get(id_) == job.id:
                who = Who.MEDDLING_GHOST if id_ in meddlers else Who.HELPFUL_GHOST
                yield name_of(Seat(table), ghost), job.title, who


def old_faces(table: Table, but: str = "") -> list[OldFace]:
    """The latest last. Those of one attitude take its rows in turn."""
    rows = list(Comeback.offered_in(table.campaign))
    ways = {who: [each for each in rows if each.who == who] for who in Who.values}
    faces: dict[str, OldFace] = {}
    for name, job, who in _known(table):
        if ways[who] and name != but:
            ways[who].append(how := ways[who].pop(0))
            faces.pop(name, None)
            faces[name] = OldFace(name, job, how)
    return list(faces.values())


def for_a_job(table: Table, season: Season, client: str) -> list[Cameo]:
    """Every other job has one: a ghost and a client by turns, where the firm has both."""
    turn, is_off = divmod(season.jobs_done, 2)
    faces = [] if is_off else old_faces(table, but=client)
    faces = [each for each in faces if each.is_a_client != bool(turn % 2)] or faces
    if not faces:
        return []
    face = random.Random(f"{table.campaign.name} {turn}").choice(faces[-2:])
    name = markdown.literal(face.name)
    text = face.how.visit.replace("{last time}", markdown.literal(face.last_time))
    if face.is_a_client and any(each.name == name for each in roster.extras(table)):
        name = f"[[{name}]]"
    return [Cameo(text.replace("{friend}", name))]


def for_the_finale(table: Table, client: str) -> str:
    """As scene text. Help is a card to play, and hindrance a roll that may cost money."""

    def told(face: OldFace) -> str:
        name = markdown.literal(face.name)
        news = f"{name} {face.how.finale}"
        if face.how.helps:
            return f"**Wave to {name}:** Cool, 5.\n\n- Clue: {news}"
        return (
            f"> {news}\n\n**Get past {name}:** Cool or Bluff, 10, or Moves or Dodge, 10.\n\n"
            "- Success: You promise to come back to it, and run.\n"
            "- Failure: You get past in the end, but not with all of the equipment: $250."
        )

    return "\n\n".join(map(told, old_faces(table, but=client)[-MOST_IN_A_FINALE:]))
