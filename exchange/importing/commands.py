"""An import is one command: all of it happens or none, and one undo takes it back."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.engine.table import Gone
from campaigns.log.events import Kind
from campaigns.log.wording import GHOSTMASTER_ONLY
from characters import ledger
from characters.models import Gear, Item, LedgerRow, Person
from exchange import reading
from exchange.fitting import Fitting, Twin, labelled, strengthened, written_up
from exchange.models import Tray
from exchange.reading import Record
from faces.face import Sort
from ghosts.models import Ability, GhostCard
from rules import words
from rules.dice import d6
from rules.ghosts import TOUCH_BY_FACE
from rules.refusal import Refusal

NAMED = 12
MOST_EXTRA_POWER = 3
NOUNS = {"star": "Star", "extra": "Extra", "ghost": "ghost card"}


class NothingNew(Refusal):
    pass


@command("import_records")
def import_records(game: Game, records: Sequence[Record], update: bool = False, more_power: int = 0) -> None:
    fitting = Fitting(game.campaign)
    _import(game, fitting, list(zip(records, fitting.twins(records), strict=True)), update, more_power)


@command("import_tray")
def import_tray(game: Game, tray: UUID, update: bool = False, more_power: int = 0) -> None:
    found = Tray.objects.select_for_update().filter(campaign=game.campaign, id=tray).first()
    if found is None:
        raise Gone
    fitting = Fitting(game.campaign)
    twins = fitting.twins(slip.record for slip in found.slips)
    pairs = [(slip.record, twin) for slip, twin in zip(found.slips, twins, strict=True) if not slip.left_out]
    if not pairs:
        raise Refusal("Every record is left out, so there is nothing to import.")
    _import(game, fitting, pairs, update, more_power)
    found.delete()


def _import(
    game: Game, fitting: Fitting, pairs: list[tuple[Record, Twin | None]], update: bool, more_power: int
) -> None:
    wanted = [(strengthened(record, more_power), twin) for record, twin in pairs if update or not twin]
    _check(fitting, wanted)
    clerk = Clerk(game, fitting)
    for record, twin in wanted:
        if twin:
            clerk.update(record, twin)
        else:
            clerk.add(record)
    if not (clerk.added or clerk.updated):
        rest = "and no different" if update else "so there is nothing to add"
        raise NothingNew(f"Everything here is already in the campaign, {rest}.")
    clerk.report(unchanged=len(pairs) - len(clerk.added) - len(clerk.updated))


def _check(fitting: Fitting, pairs: list[tuple[Record, Twin | None]]) -> None:
    stuck = [
        f"{record.name or 'No name'} ({record.place}): {' '.join(problems)}"
        for record, twin in pairs
        if (problems := fitting.problems(record, twin))
    ]
    if stuck:
        more = [f"And {len(stuck) - 3:,} more."] if len(stuck) > 3 else []
        raise Refusal(" ".join(["Nothing was imported.", *stuck[:3], *more]))


class Clerk:
    """Files the records, and keeps count for the log. A log line for each of thousands would bury play."""

    def __init__(self, game: Game, fitting: Fitting) -> None:
        self.game = game
        self.fitting = fitting
        self.standard_kit = list(Gear.offered_in(game.campaign).filter(standard=True))
        self.added: list[Record] = []
        self.updated: list[Record] = []
        self.touches_rolled: list[str] = []
        self.new_abilities: dict[str, Ability] = {}
        self.star_news: list[tuple[Person, str]] = []

    def add(self, record: Record) -> None:
        values = self._with_abilities(record, self.fitting.given(record, None), None)
        self.added.append(record)
        if record.kind == "ghost":
            if "touch" not in values:
                values["touch"] = TOUCH_BY_FACE[d6(self.game.dice)]
                self.touches_rolled.append(f"{record.name} ({values['touch'].title()})")
            card = self.game.add(GhostCard(**values))
            card.fit_face(Sort.GHOST, card.looks_like)
            return
        points = values.pop("points", self.game.rules.starting_points)
        person = self.game.add(Person(kind=record.kind, **values))
        if person.is_star:
            person.kit = tuple(map(Item.of, self.standard_kit))
            ledger.pay(self.game, person, points, LedgerRow.Reason.OPENING, "Imported")
            self.star_news.append((person, f" signs on with {words.points(points)}."))
        else:
            person.fit_face(Sort.EXTRA, person.name)

    def update(self, record: Record, twin: Twin) -> None:
        changes = self._with_abilities(record, self.fitting.changes(record, twin), twin)
        if changes or _secret_of(record):
            self.updated.append(record)
        if not changes:
            return
        (row,) = self.game.take([twin])
        if isinstance(row, Person) and row.is_star:
            self.star_news.append((row, f"’s sheet changes by an import: {labelled(changes)}."))
            if more := changes.pop("points", row.points) - row.points:
                ledger.pay(self.game, row, more, LedgerRow.Reason.GHOSTMASTER, "Updated by an import")
        for name, value in changes.items():
            setattr(row, name, value)

    def _with_abilities(self, record: Record, values: dict[str, Any], twin: Twin | None) -> dict[str, Any]:
        """Writes up any ability that the campaign has not heard of. The first spelling stands for all."""
        if not isinstance(record, reading.GhostRecord) or "abilities" not in values:
            return values
        names, scores = [], {}
        for each in record.abilities:
            name = self.fitting.ability_name(each.name)
            if name not in self.fitting.abilities:
                if name.casefold() not in self.new_abilities:
                    self.new_abilities[name.casefold()] = self.game.add(written_up(each))
                ability = self.new_abilities[name.casefold()]
                ability.description = ability.description or each.description
                if each.description not in ("", ability.description):
                    notes = values.get("notes", twin.notes if twin else "")
                    values["notes"] = f"{notes}\n{name}: {each.description}".strip()
                name = ability.name
            names.append(name)
            if each.score is not None:
                scores[name] = each.score
        if scores:
            values["soul_scores"] = getattr(twin, "soul_scores", {}) | scores
        return values | {"abilities": tuple(dict.fromkeys(names))}

    def report(self, unchanged: int) -> None:
        def tell(text: str) -> None:
            self.game.say(Kind.IMPORT, text, needs=GHOSTMASTER_ONLY)

        for verb, records in (("Imported", self.added), ("Updated", self.updated)):
            if records:
                tell(f"{verb} {tally(records)}: {_some([record.name or '' for record in records])}.")
        if unchanged:
            tell(f"Already here, and left alone: {unchanged:,}.")
        if self.touches_rolled:
            tell(f"Touch Result rolled for {_some(self.touches_rolled)}.")
        if self.new_abilities:
            tell(f"New Ghostly Abilities: {_some([each.name for each in self.new_abilities.values()])}.")
        for record in (*self.added, *self.updated):
            if secret := _secret_of(record):
                tell(f"The Ghostmaster’s notes on {record.name}: {secret}")
        for star, news in self.star_news[:NAMED]:
            self.game.say(Kind.SHEET, star, news)
        if rest := self.star_news[NAMED:]:
            self.game.say(Kind.SHEET, f"The import adds or changes {words.count(len(rest), 'more Star')}.")


def _secret_of(record: Record) -> str:
    """A Star's player reads the whole sheet, so the Ghostmaster's notes go to the log instead."""
    return record.secret_notes if isinstance(record, reading.PersonRecord) and record.kind == "star" else ""


def tally(records: Sequence[Record]) -> str:
    counts = {noun: sum(record.kind == kind for record in records) for kind, noun in NOUNS.items()}
    return words.listed(words.count(number, noun) for noun, number in counts.items() if number)


def _some(names: list[str]) -> str:
    return words.listed(names if len(names) <= NAMED else [*names[:NAMED], f"{len(names) - NAMED:,} more"])
