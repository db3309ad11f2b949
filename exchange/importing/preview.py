"""What the preview says about each record."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from campaigns.log.wording import fold
from exchange import reading
from exchange.fitting import Fitting, Twin, labelled, strengthened, written_up
from exchange.models import Slip, Tray
from rules import stars
from rules.ghosts import CLASSES
from rules.pools import TRAITS


@dataclass(frozen=True)
class Difference:
    label: str
    old: str
    new: str
    is_addition: bool = False


@dataclass(frozen=True)
class Previewed:
    number: int
    slip: Slip
    twin: Twin | None
    problems: list[str]
    has_namesake: bool
    fitting: Fitting
    more_power: int

    @cached_property
    def record(self) -> reading.Record:
        """As it would be imported."""
        return strengthened(self.slip.record, self.more_power)

    @property
    def printed_power(self) -> int | None:
        """Where the import would give it more."""
        return self.slip.ghost.power if self.slip.ghost and self.slip.ghost != self.record else None

    @property
    def missing(self) -> tuple[str, ...]:
        return () if self.twin else self.record.missing

    @property
    def is_stuck(self) -> bool:
        return bool(self.problems) and not self.slip.left_out

    @property
    def wants_a_look(self) -> bool:
        doubtful = self.problems or self.missing or self.record.warnings or self.has_namesake
        return bool(doubtful) and not self.slip.left_out

    @property
    def filled_in(self) -> str:
        return labelled(self.slip.filled_in)

    @property
    def changes(self) -> str:
        return labelled(self.fitting.changes(self.record, self.twin)) if self.twin else ""

    def differences(self) -> list[Difference]:
        """What an update would do, field by field."""
        if not self.twin:
            return []
        found = []
        for name, new in self.fitting.changes(self.record, self.twin).items():
            label, old = labelled([name]), getattr(self.twin, name)
            if name == "notes":
                found.append(Difference(label, old, new.removeprefix(old).strip(), is_addition=True))
            else:
                found.append(Difference(label, _shown(name, old), _shown(name, new)))
        return found

    def scores(self) -> list[tuple[str, int | None]]:
        names = ("brains", "cool", "power") if self.record.kind == "ghost" else tuple(TRAITS)
        return [(name.title(), getattr(self.record, name)) for name in names]

    def details(self) -> list[tuple[str, object]]:
        record = self.record
        found: dict[str, object]
        if isinstance(record, reading.GhostRecord):
            found = {
                "Touch Result": record.touch.title() if record.touch else self._unless_twin("to be rolled"),
                "Class": CLASSES[record.ghost_class - 1] if record.ghost_class else None,
                "Materialized": "for good" if record.materialized else None,
                "Ghostly Abilities": "; ".join(map(self._ability, record.abilities)),
                "Turns victims into": record.victim_form,
                "Slaves": "; ".join(record.slaves),
                "Looks like": record.looks_like,
                "Mannerisms": record.mannerisms,
                "History": record.history,
                "Weakness": record.weakness,
                "Beyond reason": "yes" if record.beyond_reason else None,
            }
        else:
            found = {"Talents": "; ".join(map(self._talent, record.talents))}
            if (points := record.brownie_points) is None and record.kind == "star":
                found["Brownie Points"] = self._unless_twin(f"the usual {self.fitting.rules.starting_points}")
            elif record.kind == "star":
                found["Brownie Points"] = points
        found = {"Goal": record.goal, **found, "Notes": record.notes}
        if isinstance(record, reading.PersonRecord):
            found["Your secret notes"] = record.secret_notes
        return [(label, value) for label, value in found.items() if value not in (None, "")]

    def _unless_twin(self, default: str) -> str:
        return "" if self.twin else default

    def _ability(self, ability: reading.AbilityRecord) -> str:
        is_new = self.fitting.ability_name(ability.name) not in self.fitting.abilities
        remarks = ["new"] * is_new
        if is_new and ability.settings:
            remarks.append(written_up(ability).terms().roll_summary)
        if ability.score is not None:
            remarks.append(f"score {ability.score}")
        named = f"{ability.name} ({', '.join(remarks)})" if remarks else ability.name
        return f"{named}: {ability.description}" if ability.description else named

    def _talent(self, talent: reading.TalentRecord) -> str:
        dice = f"+{self.fitting.rules.talent_bonus}" if talent.dice is None else talent.dice
        return f"{talent.name} ({(talent.trait or '?').title()}) {dice}"

    def cautions(self) -> list[str]:
        found = [warning[:1].upper() + warning[1:] for warning in self.record.warnings]
        if self.missing:
            found.append(f"Not given: {labelled(self.missing)}.")
        if self.record.kind == "star" and self.record.secret_notes:
            found.append("Your secret notes go to the log, where only the Ghostmaster reads them.")
        if self.has_namesake:
            found.append("Another record here has the same name. Each is imported unless you leave one out.")
        if self.record.kind == "star" and not (self.twin or self.problems):
            scores = {trait: getattr(self.record, trait) for trait in TRAITS}
            talents = self.fitting.given(self.record, None).get("talents", ())
            if stars.faults(scores, talents, self.fitting.rules):
                found.append("This is outside the usual bounds for a new Star. Importing accepts it.")
        return found


def _shown(name: str, value: Any) -> str:
    match name:
        case "touch":
            return str(value).title()
        case "ghost_class":
            return str(CLASSES[value - 1]) if value else ""
        case "materialized":
            return "yes" if value else "no"
        case "abilities" | "slaves":
            return "; ".join(value)
        case "soul_scores":
            return "; ".join(f"{ability} {score}" for ability, score in value.items())
        case "talents":
            return "; ".join(f"{each.name} ({each.trait.title()}) +{each.bonus}" for each in value)
    return str(value)


def preview(tray: Tray, fitting: Fitting, more_power: int = 0) -> list[Previewed]:
    def key(slip: Slip) -> tuple[str, str]:
        return slip.record.kind, fold(slip.record.name or "")

    names = Counter(key(slip) for slip in tray.slips if slip.record.name and not slip.left_out)
    twins = fitting.twins(slip.record for slip in tray.slips)
    return [
        Previewed(
            number, slip, twin, fitting.problems(slip.record, twin), names[key(slip)] > 1, fitting, more_power
        )
        for number, (slip, twin) in enumerate(zip(tray.slips, twins, strict=True), 1)
    ]
