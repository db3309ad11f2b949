"""Everything in a campaign that has a name, as one viewer knows it. Links and search both start here."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.db.models.functions import Coalesce
from django.utils.safestring import SafeString

from campaigns.models import Adventure
from campaigns.seats import Seat
from campaigns.wording import fold
from characters.models import Person
from ghosts.guide import entry, in_brief
from ghosts.models import Ghost, GhostCard
from play import markdown
from play.models import Page


@dataclass(frozen=True)
class Listing:
    id: UUID
    kind: str
    name: str
    address: str
    # Whatever else of it the viewer may read, as Markdown.
    text: str = ""
    alias: str = ""


def spelling(name: str) -> str:
    return " ".join(fold(name).split())


def _by_name(listings: Iterable[Listing]) -> list[Listing]:
    """Stars first. The order in which the rest were made would tell players what was planned when."""
    return sorted(listings, key=lambda each: (each.kind != "Star", spelling(each.name), each.alias, each.id))


def _joined(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))


class Directory:
    """What the viewer may not know is never listed, so a link to it is a link to nothing."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat

    @cached_property
    def people(self) -> list[Listing]:
        return _by_name(self._people())

    @cached_property
    def ghosts(self) -> list[Listing]:
        return _by_name(self._ghosts())

    @cached_property
    def cards(self) -> list[Listing]:
        return list(self._cards()) if self.seat.is_ghostmaster else []

    @cached_property
    def adventures(self) -> list[Listing]:
        return list(self._adventures())

    @cached_property
    def pages(self) -> list[Listing]:
        return _by_name(self._pages())

    @cached_property
    def everything(self) -> list[Listing]:
        """Where two share a name, a link leads to the earlier."""
        return [*self.people, *self.adventures, *self.pages, *self.cards, *self.ghosts]

    @cached_property
    def _index(self) -> dict[str, Listing]:
        listed = reversed(self.everything)
        return {spelling(name): each for each in listed for name in (each.alias, each.name) if name}

    def address_of(self, name: str) -> str | None:
        found = self._index.get(spelling(name))
        return found.address if found else None

    def prose(self, text: str, top: int = 2) -> SafeString:
        return markdown.render(text, links=self.address_of, top=top) if text else SafeString("")

    def backlinks(self, target: UUID) -> list[Listing]:
        named = [each for each in self.everything if each.id == target]
        names = {spelling(name) for each in named for name in (each.name, each.alias) if name}
        # The names match even where another of the same name takes the link, as a card does from its ghosts.
        linking = (each for each in self.everything if each.id != target and _links_to(each.text, names))
        return list({(each.name, each.address): each for each in linking}.values())

    def _people(self) -> Iterator[Listing]:
        seat = self.seat
        for person in Person.objects.filter(campaign=seat.campaign):
            if person.is_star or seat.is_ghostmaster:
                gifts = ", ".join([each.name for each in person.talents] + [each.name for each in person.kit])
                text = _joined(person.goal, person.notes if person.controlled_by(seat) else "", gifts)
                yield Listing(
                    person.id, person.kind.title(), person.name, seat.address("sheet", person.id), text
                )
            elif person.visible_to(seat):
                yield Listing(person.id, "Extra", person.name, seat.address("cast"))

    def _ghosts(self) -> Iterator[Listing]:
        seat = self.seat
        guide = seat.address("field-guide")
        for ghost in Ghost.objects.filter(campaign=seat.campaign):
            # An unmet ghost has no entry in the guide yet; the Ghostmaster finds it by its card.
            if seat.table.is_revealed(ghost.presence_key):
                known, address = entry(seat, ghost, seat), f"{guide}#ghost-{ghost.id.hex}"
                text = _joined(*(lore for _, lore in known["lore"]), ", ".join(in_brief(seat, ghost)))
                yield Listing(ghost.id, "Ghost", known["name"], address, text, ghost.alias)

    def _cards(self) -> Iterator[Listing]:
        for card in sorted(GhostCard.offered_in(self.seat.campaign), key=lambda card: not card.campaign_id):
            text = _joined(card.goal, card.mannerisms, card.history, card.notes, ", ".join(card.abilities))
            yield Listing(card.id, "Ghost card", card.name, self.seat.address("card", card.id), text)

    def _pages(self) -> Iterator[Listing]:
        for page in Page.objects.filter(campaign=self.seat.campaign):
            if page.visible_to(self.seat):
                text = _joined(page.body, *(plate.caption for plate in page.plates))
                yield Listing(page.id, "Journal", page.title, self.seat.address("page", page.id), text)

    def _adventures(self) -> Iterator[Listing]:
        seat = self.seat
        for job in Adventure.objects.filter(campaign=seat.campaign).order_by(Coalesce("opened", "created")):
            if job.visible_to(seat):
                notes = job.notes if seat.is_ghostmaster else ""
                text = _joined(job.client, job.place, job.briefing, notes, job.recap)
                yield Listing(job.id, "Case file", job.title, seat.address("adventure", job.id), text)


def _links_to(text: str, names: set[str]) -> bool:
    return any(spelling(name) in names for name in set(markdown.names_linked(text)))
