"""Who is where, above the scene. It is drawn only while the party is split."""

from dataclasses import dataclass
from typing import Any, TypedDict
from uuid import UUID

from adventures.models import LONGEST_TITLE, NUMBERING, Scene
from adventures.scenes import running_order, whereabouts
from campaigns.members.seats import Seat
from campaigns.web.forms import CommandForm, RowField, RowsField, text
from characters import roster
from characters.models import Person
from live.regions import Fragment


@dataclass(frozen=True)
class GroupTab:
    scene: UUID
    title: str
    stars: str
    current: bool
    in_a_bust: bool


class PartyStrip(TypedDict):
    groups: list[GroupTab]
    # Where everyone may be called to, unless a bust is keeping some of them.
    meeting_place: UUID | None


def region(seat: Seat) -> list[Fragment]:
    table, here = seat.table, running_order.current(seat.table)
    if not (away := whereabouts.elsewhere(table)):
        return []
    groups = [
        GroupTab(
            each.id,
            NUMBERING.sub("", each.title),
            whereabouts.named(whereabouts.stars_in(table, each)) or "Nobody",
            each.current,
            bool(whereabouts.fights_in(table, each)),
        )
        for each in sorted(filter(None, [here, *away]), key=lambda each: each.position)
    ]
    kept = any(each.in_a_bust and not each.current for each in groups)
    context: PartyStrip = {"groups": groups, "meeting_place": here.id if here and not kept else None}
    return [Fragment("party", "adventures/scenes/party.html", context)]


class SendStarsForm(CommandForm):
    title = "Split the party"
    intro = "Each phone follows its Star. You and the table screen cut from scene to scene."
    submit = "Send them"

    stars = RowsField(label="Who goes", error_messages={"required": "Pick at least one."})
    scene = RowField(label="To", required=False)
    place = text(LONGEST_TITLE, "If it is somewhere new, its name", required=False)

    def prepare(self) -> None:
        self.split = whereabouts.is_split(self.table)
        scenes = running_order.scenes_of(self.table, self.seat.campaign.adventure_id)
        self.among("stars", roster.stars(self.table), self._star)
        self.among(
            "scene", (each for each in scenes if self.split or not each.current), self._scene, "Somewhere new"
        )
        if self.split:
            self.title = "Move Stars between scenes"

    def _star(self, star: Person) -> str:
        scene = whereabouts.scene_of(self.table, star)
        return f"{star.name} ({scene.name})" if self.split and scene else star.name

    def _scene(self, scene: Scene) -> str:
        there = whereabouts.named(whereabouts.stars_in(self.table, scene))
        return f"{scene.title} (with {there})" if there else scene.title

    def arguments(self) -> dict[str, Any]:
        given = self.cleaned_data
        return {
            "scene": given["scene"] or None,
            "stars": given["stars"],
            "title": " ".join(given["place"].split()),
        }
