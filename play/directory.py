"""Everything in a campaign that has a name, as one viewer knows it. Links and search both start here."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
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
    # The player who started a page, and the player whose words its text counts as.
    author: UUID | None = None
    writer: UUID | None = None
    players_may_rename: bool = False


def writer_of(seat: Seat, page: Page) -> UUID | None:
    """The player whose words these count as. A player who may edit them can read behind their labels."""
    return seat.member_id if page.controlled_by(seat) and not seat.is_ghostmaster else _author(seat, page)


def _author(seat: Seat, page: Page) -> UUID | None:
    author = seat.table.members.get(page.author_id)
    return None if author and author.is_ghostmaster else page.author_id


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
        """Where two share a name, a link leads to the earlier. So a player's page takes over no link."""
        theirs = [each for each in self.pages if each.author]
        ours = [each for each in self.pages if not each.author]
        return [*self.people, *self.adventures, *ours, *self.cards, *self.ghosts, *theirs]

    @cached_property
    def _index(self) -> dict[str, list[Listing]]:
        index = defaultdict(list)
        for each in self.everything:
            for name in filter(None, (each.name, each.alias)):
                index[spelling(name)].append(each)
        return dict(index)

    @cached_property
    def _ghostmasters_names(self) -> set[str]:
        """Never shown: it only keeps a link from lighting up."""
        founder = next(each for each in self.seat.table.members.values() if each.is_founder)
        known = Directory(Seat(self.seat.table, founder))
        named = [*known.people, *known.adventures, *known.cards]
        ghosts = Ghost.objects.filter(campaign=self.seat.campaign).values_list("name", flat=True)
        return {spelling(name) for name in (*(each.name for each in named if each.kind != "Star"), *ghosts)}

    def address_of(self, name: str) -> str | None:
        found = self._index.get(spelling(name))
        return found[0].address if found else None

    def links_in(self, text: str, writer: UUID | None = None) -> Callable[[str], str | None]:
        """Resolves the links of a text by that player, or else by the Ghostmaster."""
        veiled = _veiled(text)

        def address(name: str) -> str | None:
            found = self._index.get(spelling(name), [])
            if spelling(name) in veiled:
                found = [each for each in found if self._may_unveil(each, writer)]
            return found[0].address if found else None

        return address

    def _may_unveil(self, target: Listing, writer: UUID | None) -> bool:
        """A label hides a name, which a player must not be able to guess by giving it to something."""
        if self.seat.is_ghostmaster or (writer and writer == self.seat.member_id):
            return True
        if target.author:
            return target.author == writer
        return not (target.players_may_rename and spelling(target.name) in self._ghostmasters_names)

    def prose(self, text: str, top: int = 2, writer: UUID | None = None) -> SafeString:
        return markdown.render(text, links=self.links_in(text, writer), top=top) if text else SafeString("")

    def backlinks(self, target: UUID) -> list[Listing]:
        # The names match even where another of the same name takes the link, as a card does from its ghosts.
        named = [each for each in self.everything if each.id == target]
        linking = (
            each
            for each in self.everything
            if each.id != target and any(self._links_to(each, one) for one in named)
        )
        return list({(each.name, each.address): each for each in linking}.values())

    def _links_to(self, source: Listing, target: Listing) -> bool:
        names = {spelling(name) for name in (target.name, target.alias) if name}
        linked = names & {spelling(name) for name in set(markdown.names_linked(source.text))}
        if not linked:
            return False
        return bool(linked - _veiled(source.text)) or self._may_unveil(target, source.writer)

    def _people(self) -> Iterator[Listing]:
        seat = self.seat
        for person in Person.objects.filter(campaign=seat.campaign):
            if person.is_star or seat.is_ghostmaster:
                gifts = ", ".join([each.name for each in person.talents] + [each.name for each in person.kit])
                text = _joined(person.goal, person.notes if person.controlled_by(seat) else "", gifts)
                yield Listing(
                    person.id,
                    person.kind.title(),
                    person.name,
                    seat.address("sheet", person.id),
                    text,
                    writer=person.player_id,
                    players_may_rename=person.is_star,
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
                yield Listing(
                    page.id,
                    "Journal",
                    page.title,
                    self.seat.address("page", page.id),
                    text,
                    author=_author(self.seat, page),
                    writer=writer_of(self.seat, page),
                    players_may_rename=page.readers_may_edit,
                )

    def _adventures(self) -> Iterator[Listing]:
        seat = self.seat
        for job in Adventure.objects.filter(campaign=seat.campaign).order_by(Coalesce("opened", "created")):
            if job.visible_to(seat):
                notes = job.notes if seat.is_ghostmaster else ""
                text = _joined(job.client, job.place, job.briefing, notes, job.recap)
                yield Listing(job.id, "Case file", job.title, seat.address("adventure", job.id), text)


def _veiled(text: str) -> set[str]:
    """The names that the text keeps behind labels."""
    return {spelling(name) for name, label in markdown.LINK.findall(text) if label}
