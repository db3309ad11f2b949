"""Everything in a campaign that has a name, as one viewer knows it. Links and search both start here."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from typing import Any, TypeVar
from uuid import UUID

from django.utils.safestring import SafeString

from campaigns.log.wording import fold, read
from campaigns.members.seats import Seat
from campaigns.models import Adventure, Reveal
from characters.models import Person
from ghosts import guide
from ghosts.models import Ghost, GhostCard
from journal import markdown
from journal.models import FormerName, Page
from journal.words import vocabulary
from toolkit import private

Listed = Person | Adventure | Page | GhostCard | Ghost
Kind = TypeVar("Kind", bound=Listed)
KINDS: tuple[type[Listed], ...] = (Person, Adventure, Page, GhostCard, Ghost)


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


def _joined(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))


def _text(row: Listed, *, notes: bool = True) -> str:
    """Of a ghost, all that could be learned."""
    match row:
        case Person():
            gifts = ", ".join([each.name for each in row.talents] + [each.name for each in row.kit])
            return _joined(row.goal, row.notes if notes else "", gifts)
        case Adventure() if notes:
            return _joined(row.client, row.place, row.briefing, row.notes, row.recap)
        case Adventure():
            return _joined(row.client, row.place, *map(private.for_players, (row.briefing, row.recap)))
        case Page():
            return _joined(row.body, *(plate.caption for plate in row.plates))
        case GhostCard():
            return _joined(row.goal, row.mannerisms, row.history, row.notes, ", ".join(row.abilities))
        case Ghost():
            brief = ", ".join([f"Touch: {row.get_touch_display()}", *row.abilities])
            return _joined(row.goal, row.mannerisms, row.history, brief)


# The next few are keys to the row indexes, secrets and all. They only narrow: the viewer's Listing decides.


def names_of(row: Listed) -> set[str]:
    alias = [row.alias or "A ghost"] if isinstance(row, Ghost) else []
    return {spelling(name) for name in (str(row), *alias)}


def spellings_of(former: FormerName) -> list[str]:
    return [spelling(former.name)]


def thing_of(former: FormerName) -> list[UUID]:
    return [former.thing]


def _links_of(row: Listed) -> set[str]:
    text = _text(row)
    written = (name for name, _ in markdown.LINK.findall(text))
    return {spelling(name) for name in {*written, *markdown.names_linked(text)}}


def _words_of(row: Listed) -> str:
    text = _text(row)
    return vocabulary(*names_of(row), fold(text), fold(markdown.unlinked(text)))


def _players_words_of(row: Listed) -> str:
    return spelling(row.name) if isinstance(row, Person) and not row.is_star else _words_of(row)


class Directory:
    """What the viewer may not know is never listed, so a link to it is a link to nothing."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self._named: dict[str, list[Listing]] = {}

    @cached_property
    def people(self) -> list[Listing]:
        return [self.listing(row) for _, row in self.known(Person)]

    @cached_property
    def ghosts(self) -> list[Listing]:
        return [self.listing(row) for _, row in self.known(Ghost)]

    @cached_property
    def cards(self) -> list[Listing]:
        return [self.listing(row) for _, row in self.known(GhostCard) + self._starters]

    @cached_property
    def adventures(self) -> list[Listing]:
        return [self.listing(row) for _, row in self.known(Adventure)]

    @cached_property
    def pages(self) -> list[Listing]:
        return [self.listing(row) for _, row in self.known(Page)]

    @cached_property
    def everything(self) -> list[Listing]:
        return [self.listing(row) for _, row in self.holding([])]

    def known(self, kind: type[Kind]) -> list[tuple[str, Kind]]:
        """The campaign's own rows that the viewer knows of, in order, each after the spelling of its name."""
        table = self.seat.table

        def work() -> list[tuple[str, Kind]]:
            found = [
                (spelling(self.name(row)), row) for row in table.every(kind).rows.values() if self._knows(row)
            ]
            return sorted(found, key=lambda each: _place(*each))

        viewer = self.seat.is_ghostmaster or (self.seat.member_id if kind is Page else None)
        return table.until_changed(("directory", kind.__name__, viewer), [kind, Reveal], work)

    def holding(self, needles: Collection[str]) -> Iterator[tuple[str, Listed]]:
        """As `known`, of every kind, but only those that may have all of these in their name or text."""
        theirs = []
        for kind in self._kinds:
            words = _words_of if self.seat.is_ghostmaster or kind is not Person else _players_words_of
            found = self.seat.table.every(kind).holding(self.known(kind), words, needles)
            if kind is not Page:
                yield from chain(found, self._starters if kind is GhostCard else [])
                continue
            for each in found:
                if self._is_a_players(each[1]):
                    theirs.append(each)
                else:
                    yield each
        yield from theirs

    def among(self, kind: type[Listed], ids: Collection[UUID | None]) -> list[Listing]:
        starters = [row for _, row in self._starters if row.id in ids] if kind is GhostCard else []
        rows = [*self.seat.table.every(kind).among(filter(None, ids)), *starters]
        return list(map(self.listing, self._in_order(rows)))

    @property
    def _kinds(self) -> list[type[Listed]]:
        return [kind for kind in KINDS if self.seat.is_ghostmaster or kind is not GhostCard]

    @cached_property
    def _starters(self) -> list[tuple[str, GhostCard]]:
        cards = GhostCard.objects.filter(campaign=None) if self.seat.is_ghostmaster else []
        return [(spelling(card.name), card) for card in cards]

    def _knows(self, row: Listed) -> bool:
        if isinstance(row, Ghost):
            # An unmet ghost has no entry in the guide yet; the Ghostmaster finds it by its card.
            return self.seat.table.is_revealed(row.presence_key)
        return row.visible_to(self.seat)

    def _is_a_players(self, row: Listed) -> bool:
        return isinstance(row, Page) and row.author_id not in self._ghostmasters

    @cached_property
    def _ghostmasters(self) -> set[UUID]:
        return {each.id for each in self.seat.table.members.values() if each.is_ghostmaster}

    def name(self, row: Listed) -> str:
        return read(row.mention(), self.seat.knows) if isinstance(row, Ghost) else str(row)

    def _in_order(self, rows: Iterable[Listed]) -> list[Listed]:
        """Where two share a name, a link leads to the earlier. So a player's page takes over no link."""

        def place(row: Listed) -> tuple[Any, ...]:
            return self._is_a_players(row), KINDS.index(type(row)), _place(spelling(self.name(row)), row)

        return sorted(filter(self._knows, rows), key=place)

    def _under(self, keys: Callable[[Listed], set[str]], name: str) -> list[Listed]:
        own = [row for kind in self._kinds for row in self.seat.table.every(kind).under(keys, name)]
        return own + [row for _, row in self._starters if name in keys(row)]

    def _called(self, name: str) -> list[Listing]:
        if (name := spelling(name)) not in self._named:
            found = map(self.listing, self._in_order(self._under(names_of, name)))
            self._named[name] = [each for each in found if name in _spellings(each)]
        return self._named[name]

    def _once_called(self, name: str, writer: UUID | None) -> list[Listing]:
        """A player's link goes only by a former name that they knew, or they could try guesses."""
        found = []
        for former in reversed(self.seat.table.every(FormerName).under(spellings_of, spelling(name))):
            if writer is None or self.seat.is_ghostmaster or former.was_known_to(writer):
                found += self._renamed(former)
        return found

    def _renamed(self, former: FormerName) -> list[Listing]:
        """To a player, a ghost card is the ghosts of its name."""
        table = self.seat.table
        for row in (row for kind in KINDS for row in table.every(kind).among([former.thing])):
            ids = {row.id, *(each.id for each in table.every(Ghost).under(names_of, spelling(str(row))))}
            found = [each for each in self._called(str(row)) if each.id in ids]
            return found if isinstance(row, GhostCard) else [each for each in found if each.id == row.id]
        return []

    def _meant_by(self, name: str, writer: UUID | None) -> list[Listing]:
        """A player's page takes over no link, even by taking a name that has been given up."""
        return sorted(
            [*self._called(name), *self._once_called(name, writer)], key=lambda each: bool(each.author)
        )

    def _is_the_ghostmasters(self, name: str) -> bool:
        """Never shown: it only keeps a link from lighting up."""
        name, table = spelling(name), self.seat.table
        once = [each.thing for each in table.every(FormerName).under(spellings_of, name)]
        kinds = [table.every(kind) for kind in KINDS if kind is not Page]
        rows = (row for every in kinds for row in (*every.under(names_of, name), *every.among(once)))
        own = (row for row in rows if not (isinstance(row, Person) and row.is_star))
        known = (row.id in once or spelling(str(row)) == name for row in own)
        return any(known) or name in map(spelling, self._starters_names)

    @cached_property
    def _starters_names(self) -> list[str]:
        return list(GhostCard.objects.filter(campaign=None).values_list("name", flat=True))

    def address_of(self, name: str) -> str | None:
        found = self._called(name)
        return found[0].address if found else None

    def links_in(self, text: str, writer: UUID | None = None) -> Callable[[str], str | None]:
        """Resolves the links of a text by that player, or else by the Ghostmaster."""
        veiled = _veiled(text)

        def address(name: str) -> str | None:
            found = self._meant_by(name, writer)
            if spelling(name) in veiled:
                found = [each for each in found if self._may_unveil(name, each, writer)]
            return found[0].address if found else None

        return address

    def _may_unveil(self, name: str, target: Listing, writer: UUID | None) -> bool:
        """A label hides a name, which a player must not be able to guess by giving it to something."""
        if self.seat.is_ghostmaster or (writer and writer == self.seat.member_id):
            return True
        if target.author:
            return target.author == writer
        return not (target.players_may_rename and self._is_the_ghostmasters(name))

    def prose(self, text: str, top: int = 2) -> SafeString:
        """Of the Ghostmaster's words, whose private parts nobody else gets."""
        source = (
            markdown.with_private_parts_marked(text)
            if self.seat.is_ghostmaster
            else private.for_players(text)
        )
        return markdown.render(source, links=self.links_in(source), top=top) if source else SafeString("")

    def backlinks(self, target: UUID, most: int | None = None) -> list[Listing]:
        # The names match even where another of the same name takes the link, as a card does from its ghosts.
        named = next((each for kind in self._kinds for each in self.among(kind, [target])), None)
        if named is None:
            return []

        former = self._former_names(target)

        def work() -> list[Listed]:
            rows = {
                row.id: row for name in _spellings(named) | former for row in self._under(_links_of, name)
            }
            return self._in_order(row for row in rows.values() if row.id != target)

        name = "mentions", target, self.seat.is_ghostmaster or self.seat.member_id
        possible = self.seat.table.until_changed(name, [*KINDS, FormerName, Reveal], work)
        linking = (each for each in map(self.listing, possible) if self._links_to(each, named, former))
        return list(islice(linking, most))

    def _former_names(self, target: UUID) -> set[str]:
        every = self.seat.table.every
        things = [target, *(each.card for each in every(Ghost).among([target]))]
        return {spelling(each.name) for thing in things for each in every(FormerName).under(thing_of, thing)}

    def _links_to(self, source: Listing, target: Listing, former: set[str]) -> bool:
        written, veiled = (
            {spelling(name) for name in set(markdown.names_linked(source.text))},
            _veiled(source.text),
        )
        linked = written & _spellings(target)
        linked |= {name for name in written & former if self._meant_by(name, source.writer)[:1] == [target]}
        return any(name not in veiled or self._may_unveil(name, target, source.writer) for name in linked)

    def listing(self, row: Listed) -> Listing:
        """Of a row that the viewer knows."""
        seat = self.seat
        match row:
            case Person() if row.is_star or seat.is_ghostmaster:
                return Listing(
                    row.id,
                    row.kind.title(),
                    row.name,
                    seat.address("sheet", row.id),
                    _text(row, notes=row.controlled_by(seat)),
                    writer=row.player_id,
                    players_may_rename=row.is_star,
                )
            case Person():
                return Listing(row.id, "Extra", row.name, seat.address("cast"))
            case Ghost():
                lore = guide.story(row, seat) if seat.knows(row.key("lore")) else []
                text = _joined(*(part for _, part in lore), ", ".join(guide.in_brief(seat, row)))
                return Listing(row.id, "Ghost", self.name(row), guide.address(seat, row), text, row.alias)
            case GhostCard():
                return Listing(row.id, "Ghost card", row.name, seat.address("card", row.id), _text(row))
            case Page():
                return Listing(
                    row.id,
                    "Journal",
                    row.title,
                    seat.address("page", row.id),
                    _text(row.as_read_by(seat)),
                    author=_author(seat, row),
                    writer=writer_of(seat, row),
                    players_may_rename=row.readers_may_edit,
                )
            case Adventure():
                text = _text(row, notes=seat.is_ghostmaster)
                return Listing(row.id, "Case file", row.title, seat.address("adventure", row.id), text)


def _place(name: str, row: Listed) -> tuple[Any, ...]:
    """Among its own kind. The order in which most were made would tell players what was planned when."""
    match row:
        case Person():
            return not row.is_star, name, row.id
        case Adventure():
            return (row.opened or row.created,)
        case GhostCard():
            return not row.campaign_id, name, row.created
        case Ghost():
            return name, row.alias, row.id
        case Page():
            return name, row.id


def _spellings(listing: Listing) -> set[str]:
    return {spelling(name) for name in (listing.name, listing.alias) if name}


def _veiled(text: str) -> set[str]:
    """The names that the text keeps behind labels."""
    return {spelling(name) for name, label in markdown.LINK.findall(text) if label}
