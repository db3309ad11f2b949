"""The field guide and the Containment Grid: pages that show each seat only what it has learned."""

from collections.abc import Callable
from typing import TypedDict
from uuid import UUID

from django.http import QueryDict

from campaigns.log import events, history
from campaigns.log.wording import read
from campaigns.members.seats import Seat
from campaigns.models import Reveal
from campaigns.web.pages import LivePage
from characters import portraits
from characters.models import Person
from characters.panels import name_of, portrait_of
from ghosts.commands.secrets import has_secrets
from ghosts.models import Ghost, Grid
from live.regions import Fragment, Regions
from rules import ghosts, time
from rules.ghosts import HEALS_IN
from toolkit import private
from toolkit.paging import Pages, paged

GHOSTS_A_PAGE = 12
NEWS_SHOWN = 3
NEWS = events.GhostTrapped | events.GhostContained | events.GridChanges


class KnownAbility(TypedDict):
    name: str
    description: str


class Measured(TypedDict):
    now: int
    full: int
    toughness: str


class GuideEntry(TypedDict):
    id: UUID
    name: str
    portrait: str
    looks_like: str
    fate: str
    power: Measured | None
    touch: str
    abilities: list[KnownAbility]
    lore: list[tuple[str, str]]


class Captive(GuideEntry):
    caught_by: str
    caught_at: str
    trap: str
    heals_in: str
    can_reveal_all: bool


def known_abilities(seat: Seat, ghost: Ghost) -> list[KnownAbility]:
    return [
        {"name": each.name, "description": each.description}
        for each in sorted(ghost.repertoire, key=lambda each: each.name)
        if seat.knows(ghost.ability_key(each.name))
    ]


def in_brief(seat: Seat, ghost: Ghost) -> list[str]:
    touch = [f"Touch: {ghost.get_touch_display()}"] if seat.knows(ghost.key("touch")) else []
    return touch + [each["name"] for each in known_abilities(seat, ghost)]


def story(ghost: Ghost, seat: Seat | None = None) -> list[tuple[str, str]]:
    """With a player's seat, without its private parts."""
    parts = {"Goal": ghost.goal, "Mannerisms": ghost.mannerisms, "History": ghost.history}
    if seat and not seat.is_ghostmaster:
        parts = {label: private.for_players(text) for label, text in parts.items()}
    return [(label, text) for label, text in parts.items() if text]


def entry(viewer: Seat, ghost: Ghost, seat: Seat) -> GuideEntry:
    """What `seat` knows of the ghost, on `viewer`'s page."""
    toughness = ghosts.TOUGHNESS[ghosts.toughness(ghost.full_power, seat.campaign.house_rules)]
    power: Measured = {"now": ghost.power, "full": ghost.full_power, "toughness": toughness}
    drawn = portraits.address(ghost.kind, ghost.face_code)
    return {
        "id": ghost.id,
        "name": read(ghost.mention(), seat.knows),
        "portrait": portrait_of(viewer, ghost) if seat.knows(ghost.name_key) else drawn,
        "looks_like": ghost.looks_like,
        "fate": ghost.get_fate_display(),
        "power": power if seat.knows(ghost.numbers_key) else None,
        "touch": ghost.get_touch_display() if seat.knows(ghost.key("touch")) else "",
        "abilities": known_abilities(seat, ghost),
        "lore": story(ghost, seat) if seat.knows(ghost.key("lore")) else [],
    }


def _known_to(seat: Seat) -> list[Ghost]:
    """By name, since the order in which they were made is a secret."""

    def work() -> list[Ghost]:
        met = [ghost for ghost in seat.table.every(Ghost).rows.values() if ghost.visible_to(seat)]
        return sorted(met, key=lambda ghost: (read(ghost.mention(), seat.knows).casefold(), ghost.alias))

    return seat.table.until_changed(("ghosts known", seat.is_ghostmaster), [Ghost, Reveal], work)


def shut_in(seat: Seat, fate: Ghost.Fate) -> list[Ghost]:
    """Those in traps, or those in the Grid, the latest catch first."""

    def work() -> list[Ghost]:
        found = (ghost for ghost in _known_to(seat) if ghost.fate == fate)
        return sorted(found, key=lambda ghost: -(ghost.caught_at or 0))

    return seat.table.until_changed(("ghosts shut in", fate, seat.is_ghostmaster), [Ghost, Reveal], work)


def address(seat: Seat, ghost: Ghost) -> str:
    """Of the entry of a ghost that the players have met."""

    def work() -> dict[UUID, int]:
        return {each.id: place // GHOSTS_A_PAGE + 1 for place, each in enumerate(_known_to(Seat(seat.table)))}

    page = seat.table.until_changed("pages of the guide", [Ghost, Reveal], work)[ghost.id]
    return f"{seat.address('field-guide')}{f'?page={page}' if page > 1 else ''}#ghost-{ghost.id.hex}"


def _guide(seat: Seat, query: QueryDict) -> Regions:
    # The Ghostmaster reads it as the players do.
    reader = Seat(seat.table)
    shown, pages = paged(_known_to(reader), query, GHOSTS_A_PAGE)
    entries = [
        Fragment(
            f"ghost-{ghost.id.hex}",
            "ghosts/guide_entry.html",
            {"ghost": entry(seat, ghost, reader), "is_ghostmaster": seat.is_ghostmaster},
        )
        for ghost in shown
    ]
    empty = Fragment("empty-guide", "ghosts/empty_guide.html", {"is_ghostmaster": seat.is_ghostmaster})
    more = Fragment("guide-pages", "pages.html", {"pages": pages, "of": "the guide"})
    return {"guide": entries or [empty], "pages": [more]}


def _captive(seat: Seat, ghost: Ghost) -> Captive:
    owners = (each for each in seat.table.all(Person) if any(item.id == ghost.trap for item in each.kit))
    owner = next(owners, None) if ghost.fate == Ghost.Fate.TRAPPED else None
    card = entry(seat, ghost, seat)
    wounded = card["power"] and ghost.power < ghost.full_power
    return {
        **card,
        "caught_by": ghost.caught_by,
        "caught_at": "" if ghost.caught_at is None else time.moment(ghost.caught_at),
        "trap": name_of(seat, owner) if owner else "",
        "can_reveal_all": seat.is_ghostmaster and has_secrets(seat.table, ghost),
        "heals_in": time.span(HEALS_IN - ghost.rested) if wounded else "",
    }


class GridShown(TypedDict):
    status: str
    running: bool
    destroyed: bool
    trapped: list[Captive]
    inmates: list[Captive]
    count: int
    pages: Pages
    is_ghostmaster: bool


def _grid(seat: Seat, query: QueryDict) -> Regions:
    grid, inmates = Grid.of(seat.table), shut_in(seat, Ghost.Fate.CONTAINED)
    shown, pages = paged(inmates, query, GHOSTS_A_PAGE)
    context: GridShown = {
        "status": grid.get_status_display(),
        "running": grid.running,
        "destroyed": grid.status == Grid.Status.DESTROYED,
        "trapped": [_captive(seat, ghost) for ghost in shut_in(seat, Ghost.Fate.TRAPPED)],
        "inmates": [_captive(seat, ghost) for ghost in shown],
        "count": len(inmates),
        "pages": pages,
        "is_ghostmaster": seat.is_ghostmaster,
    }
    return {"grid": [Fragment("containment", "ghosts/containment.html", context)]}


def _is_grid_news(fragment: Fragment) -> bool:
    told = (line.event for line in fragment.context["entry"].lines)
    return any(
        isinstance(event, NEWS) or (isinstance(event, events.GhostReturns) and event.out_of != "hiding")
        for event in told
    )


def _kept(seat: Seat, query: QueryDict, draw: Callable[[Seat, QueryDict], Regions]) -> Regions:
    """Viewers of one page share it, whatever else their addresses say."""
    page = QueryDict(mutable=True)
    page["page"] = number = query.get("page", "")[:9]
    return seat.table.once((draw, seat.audience, number), lambda: draw(seat, page))


def _grid_regions(seat: Seat, query: QueryDict) -> Regions:
    news = list(filter(_is_grid_news, history.log_region(seat)))
    return {**_kept(seat, query, _grid), "log": news[:NEWS_SHOWN]}


def _guide_regions(seat: Seat, query: QueryDict) -> Regions:
    return _kept(seat, query, _guide)


field_guide = LivePage(_guide_regions, lambda seat, query: ("ghosts/field_guide.html", {}))
grid = LivePage(_grid_regions, lambda seat, query: ("ghosts/grid.html", {}))
