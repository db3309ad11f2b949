"""How records fit a campaign: which are there already, what they would become, and what stands in the way."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from django.core.exceptions import ValidationError

from campaigns.log.wording import fold
from campaigns.models import Campaign
from characters.models import CatalogueTalent, Person
from exchange import reading
from exchange.reading import Record
from exchange.reading.limits import MAX_LONG_TEXT
from exchange.reading.records import Kind
from exchange.reading.terms import settings_of
from exchange.reading.values import is_blank
from ghosts.models import Ability, GhostCard
from rules import stars, words
from rules.pools import HIGHEST_SCORE, TRAITS, Talent, Trait
from rules.refusal import Refusal

Twin = GhostCard | Person
LABELS = {
    "touch": "Touch Result",
    "abilities": "Ghostly Abilities",
    "ghost_class": "Class",
    "victim_form": "what it turns victims into",
    "looks_like": "Looks like",
    "beyond_reason": "Beyond reason",
    "soul_scores": "Scores",
    "brownie_points": "Brownie Points",
    "points": "Brownie Points",
}
ON_EVERYONE = ("name", "brains", "cool", "goal")
ON_A_CARD = ("power", "touch", "mannerisms", "history", "ghost_class", "materialized")


def labelled(names: Iterable[str]) -> str:
    labels = [LABELS.get(name) or name.title() for name in names]
    return words.listed(labels) if labels else ""


def strengthened(record: Record, more_power: int) -> Record:
    if isinstance(record, reading.GhostRecord) and record.published and record.power:
        return replace(record, power=min(record.power + more_power, HIGHEST_SCORE))
    return record


class Fitting:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.rules = campaign.house_rules
        self.abilities = Ability.terms_in(campaign)
        self.renamed = Ability.renamed_in(campaign)
        self._ability_names = {old.casefold(): new for old, new in self.renamed.items()}
        self._ability_names |= {name.casefold(): name for name in self.abilities}
        offered = sorted(CatalogueTalent.offered_in(campaign), key=lambda row: row.campaign_id is not None)
        self.talents = {fold(row.name): row for row in offered}

    def read(self, data: bytes | str, encoding: str | None = None) -> list[Record]:
        kinds: dict[str, list[Kind]] = defaultdict(list)
        for kind, name in self._already_here():
            kinds[name].append(kind)
        records = reading.read(
            data,
            abilities=[*self.abilities, *self.renamed],
            encoding=encoding,
            namesakes=lambda name: kinds[fold(name)],
        )
        return [replace(record, warnings=(*record.warnings, *self._clashes(record))) for record in records]

    def _clashes(self, record: Record) -> Iterator[str]:
        for ability in record.abilities if isinstance(record, reading.GhostRecord) else ():
            known = self.abilities.get(self.ability_name(ability.name))
            if known and ability.settings and ability.settings != settings_of(known):
                yield f"{record.place}: {known.name} works differently in this campaign, and stays as it is."

    def _already_here(self) -> dict[tuple[Kind, str], deque[Twin]]:
        waiting: dict[tuple[Kind, str], deque[Twin]] = defaultdict(deque)
        for card in GhostCard.objects.filter(campaign=self.campaign).order_by("created"):
            waiting["ghost", fold(card.name)].append(card)
        for person in Person.objects.filter(campaign=self.campaign).order_by("retired", "created"):
            waiting["star" if person.is_star else "extra", fold(person.name)].append(person)
        return waiting

    def twins(self, records: Iterable[Record]) -> list[Twin | None]:
        """For each record, the campaign's own of that kind and name. Namesakes pair off in order."""
        waiting = self._already_here()
        queues = (waiting[record.kind, fold(record.name or "")] for record in records)
        return [queue.popleft() if queue else None for queue in queues]

    def ability_name(self, name: str) -> str:
        return self._ability_names.get(name.casefold(), name)

    def given(self, record: Record, twin: Twin | None) -> dict[str, Any]:
        """The fields that the record sets. Whatever is absent or blank, an update leaves alone."""
        is_ghost = isinstance(record, reading.GhostRecord)
        values = {name: getattr(record, name) for name in ON_EVERYONE + (ON_A_CARD if is_ghost else TRAITS)}
        if isinstance(record, reading.GhostRecord):
            if not (record.materialized or record.materialized_given):
                del values["materialized"]
            names = (self.ability_name(ability.name) for ability in record.abilities)
            values["abilities"] = tuple(dict.fromkeys(names)) or None
            notes = [record.notes, *self._remarks(record)]
            values["victim_form"], values["slaves"] = record.victim_form or None, record.slaves or None
            values["looks_like"] = record.looks_like or None
            values["weakness"] = record.weakness or None
            if record.beyond_reason or record.beyond_reason_given:
                values["beyond_reason"] = record.beyond_reason
            values["face"] = None if record.face in ("", twin and twin.face_code) else record.face
            scores = {
                self.ability_name(each.name): each.score
                for each in record.abilities
                if each.score is not None
            }
            values["soul_scores"] = getattr(twin, "soul_scores", {}) | scores if scores else None
        else:
            notes = [record.notes, record.secret_notes if record.kind == "extra" else ""]
            values["points"] = record.brownie_points if record.kind == "star" else None
            values["talents"] = self._talents(record, twin) or None
        values["notes"] = _added_to(twin.notes if twin else "", "\n".join(filter(None, notes))) or None
        return {
            str(name): value
            for name, value in values.items()
            if value is not None and not (twin and isinstance(value, str) and is_blank(value))
        }

    def changes(self, record: Record, twin: Twin) -> dict[str, Any]:
        return {name: new for name, new in self.given(record, twin).items() if getattr(twin, name) != new}

    def _remarks(self, ghost: reading.GhostRecord) -> Iterator[str]:
        """What the file says of an ability that the campaign describes in its own way."""
        for ability in ghost.abilities:
            known = self.abilities.get(self.ability_name(ability.name))
            if known and ability.description not in ("", known.description):
                yield f"{known.name}: {ability.description}"

    def _talents(self, person: reading.PersonRecord, twin: Twin | None) -> tuple[Talent, ...]:
        held = {fold(talent.name): talent for talent in twin.talents} if isinstance(twin, Person) else {}
        for talent in person.talents:
            if talent.trait is None:
                continue
            score = _score(person, twin, talent.trait)
            known = held.get(fold(talent.name)) or self.talents.get(fold(talent.name))
            bonus = getattr(known, "bonus", self.rules.talent_bonus)
            held[fold(talent.name)] = Talent(
                talent.name,
                Trait(talent.trait),
                bonus if talent.dice is None or score is None else talent.dice - score,
                known.uses if known else (),
            )
        return tuple(held.values())

    def problems(self, record: Record, twin: Twin | None) -> list[str]:
        """Why it cannot be saved as it is."""
        scores = ("power",) if isinstance(record, reading.GhostRecord) else tuple(map(str, TRAITS))
        needed = () if twin else dict.fromkeys(("name", "brains", "cool", *scores))
        absent = [name for name in needed if name in record.missing]
        found = [f"It needs {labelled(absent)}."] if absent else []
        found += [f"{name.title()} must be at least 1." for name in scores if getattr(record, name) == 0]
        if len(self.given(record, twin).get("notes", "")) > MAX_LONG_TEXT:
            found.append(f"Its notes would be longer than {MAX_LONG_TEXT:,} characters.")
        if isinstance(record, reading.GhostRecord):
            return [*found, *ability_problems(record)]
        return [*found, *_talent_problems(record, twin)]


def _added_to(notes: str, more: str) -> str:
    """Notes are a player's own writing or the Ghostmaster's secrets, so an import only adds to them."""
    kept = {"", *notes.splitlines()}
    return "\n".join([notes, *(line for line in more.splitlines() if line not in kept)]) if notes else more


def written_up(ability: reading.AbilityRecord) -> Ability:
    return Ability(name=ability.name, description=ability.description, **dict(ability.settings))


def ability_problems(ghost: reading.GhostRecord) -> Iterator[str]:
    for row in (written_up(ability) for ability in ghost.abilities if ability.settings):
        try:
            row.clean_fields(exclude=["campaign"])
            row.clean()
        except ValidationError as error:
            for name, (message, *_) in error.message_dict.items():
                yield f"{row.name}, “{name}”: {message}"


def _score(person: reading.PersonRecord, twin: Twin | None, trait: str) -> int | None:
    score: int | None = getattr(person, trait)
    return getattr(twin, trait, None) if score is None else score


def _talent_problems(person: reading.PersonRecord, twin: Twin | None) -> Iterator[str]:
    for talent in person.talents:
        if talent.trait is None:
            yield f"The Talent “{talent.name}” needs a Trait."
        elif talent.dice is not None and talent.dice < (_score(person, twin, talent.trait) or 0):
            yield f"The Talent “{talent.name}” cannot have fewer dice than {talent.trait.title()}."
    try:
        stars.check_talent_names([Talent(talent.name, Trait.BRAINS) for talent in person.talents])
    except Refusal as refusal:
        yield str(refusal)
