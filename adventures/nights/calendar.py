"""Which game nights there have been. Nothing is stored: they follow from the log's times and open lines."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import lru_cache
from typing import NamedTuple
from uuid import UUID

import msgspec
from django.db.models import Min, QuerySet, TextField
from django.db.models.functions import Cast
from django.utils import timezone

from campaigns.engine.table import TABLES_KEPT, Table
from campaigns.log import history
from campaigns.log.events import Kind
from campaigns.log.wording import Line
from campaigns.models import Campaign, Entry

# A night that nobody ended is over after this long without a stir.
SILENCE = timedelta(hours=6)
SEVERAL_MOVES = 5
MOVES = {Kind.ROLL, Kind.PROMPT, Kind.ROUND, Kind.ENCOUNTER, Kind.SCENE, Kind.TRACK, Kind.CLUE}
# These keep a night going, but a Ghostmaster does them to get ready as well.
STIRS = {*MOVES, Kind.NIGHT, Kind.ADVENTURE, Kind.MAP, Kind.CLOCK, Kind.JUDGEMENT, Kind.COMPLICATION}


class _Skimmed(msgspec.Struct):
    kind: str
    needs: tuple[str, ...] = ()


_skim = msgspec.json.Decoder(list[_Skimmed]).decode


def _stirs_in(lines: Iterable[Line | _Skimmed]) -> set[str]:
    """Only lines that were never secret count, so no secret can make, join or renumber a night."""
    return {line.kind for line in lines if line.kind in STIRS and not line.needs}


class _Step(NamedTuple):
    number: int
    at: datetime
    actor: UUID
    job: UUID | None
    stirs: set[str]


@dataclass(frozen=True)
class _Sitting:
    """A run of stirs with no long silence in it, and whatever else was logged meanwhile."""

    began: datetime
    stirred: datetime
    last: int = 0
    until: datetime | None = None
    moves: int = 0
    movers: frozenset[UUID] = frozenset()
    dice: bool = False
    ended: bool = False
    jobs: tuple[UUID, ...] = ()

    @property
    def is_a_night(self) -> bool:
        """One sign alone is somebody getting ready, or trying the dice."""
        return self.ended or sum([self.dice, len(self.movers) > 1, self.moves >= SEVERAL_MOVES]) > 1

    def with_stir(self, step: _Step) -> "_Sitting":
        moved = not MOVES.isdisjoint(step.stirs)
        return replace(
            self,
            stirred=step.at,
            moves=self.moves + moved,
            movers=self.movers | {step.actor} if moved else self.movers,
            dice=self.dice or Kind.ROLL in step.stirs,
            ended=Kind.NIGHT in step.stirs,
            jobs=(*self.jobs, step.job) if step.job and step.job not in self.jobs else self.jobs,
        )


def _followed(earlier: Sequence[_Sitting], steps: Iterable[_Step]) -> tuple[_Sitting, ...]:
    sittings = list(earlier)
    for step in steps:
        latest = sittings[-1] if sittings and not sittings[-1].ended else None
        if latest and (step.at - latest.stirred < SILENCE or Kind.NIGHT in step.stirs):
            sitting = sittings.pop()
        elif step.stirs:
            sitting = _Sitting(step.at, step.at)
        else:
            continue
        sitting = sitting.with_stir(step) if step.stirs else sitting
        sittings.append(replace(sitting, last=step.number, until=step.at))
    return tuple(sittings)


def _steps(entries: QuerySet[Entry]) -> Iterator[_Step]:
    columns = ("number", "created", "actor", "adventure", "reversal", Cast("lines", TextField()))
    for number, at, actor, job, undone, lines in entries.order_by("number").values_list(*columns).iterator():
        yield _Step(number, at, actor, job, set() if undone else _stirs_in(_skim(lines)))


class _Reading(NamedTuple):
    number: int = 0
    entry: UUID | None = None
    sittings: tuple[_Sitting, ...] = ()


@lru_cache(maxsize=TABLES_KEPT)
def _bookmark(campaign: UUID) -> list[_Reading]:
    """It outlasts the table, so that a process reads a whole log only once."""
    return [_Reading()]


def _id_at(log: QuerySet[Entry], number: int) -> UUID | None:
    return log.filter(number=number).values_list("id", flat=True).first()


def _read_on(campaign: Campaign) -> tuple[_Sitting, ...]:
    log = Entry.objects.filter(campaign=campaign, number__lte=campaign.entries_logged)
    bookmark = _bookmark(campaign.id)
    read, entry, sittings = bookmark[0]
    if _id_at(log, read) != entry:  # A restored backup can turn the log back.
        read, sittings = 0, ()
    undone = log.filter(number__gt=read).aggregate(first=Min("undoes__number"))["first"]
    if undone and undone <= read:
        sittings = tuple(each for each in sittings if each.last < undone)
        read = sittings[-1].last if sittings else 0
    sittings = _followed(sittings, _steps(log.filter(number__gt=read)))
    bookmark[0] = _Reading(campaign.entries_logged, _id_at(log, campaign.entries_logged), sittings)
    return sittings


def _sittings(table: Table) -> tuple[_Sitting, ...]:
    def after(sittings: tuple[_Sitting, ...], entry: Entry) -> tuple[_Sitting, ...] | None:
        step = _Step(entry.number, entry.created, entry.actor_id, entry.adventure_id, _stirs_in(entry.lines))
        return None if entry.undoes_id else _followed(sittings, [step])

    return table.carried("sittings", lambda: _read_on(table.campaign), after)


@dataclass(frozen=True)
class GameNight:
    """It takes in whatever was logged since the night before, so nothing falls between two."""

    number: int
    began: datetime
    jobs: tuple[UUID, ...]
    is_over: bool
    # These two count hidden entries, and are never shown.
    entries: range
    until: datetime

    def __str__(self) -> str:
        return f"Night {self.number}"


def nights(table: Table) -> list[GameNight]:
    """Oldest first."""
    found: list[GameNight] = []
    first, jobs, now = 1, dict[UUID, None](), timezone.now()
    for sitting in _sittings(table):
        jobs |= dict.fromkeys(sitting.jobs)
        if sitting.is_a_night and sitting.until:
            is_over = sitting.ended or now - sitting.stirred >= SILENCE
            entries = range(first, sitting.last + 1)
            found.append(GameNight(len(found) + 1, sitting.began, (*jobs,), is_over, entries, sitting.until))
            first, jobs = entries.stop, {}
    return found


def night_at(among: Sequence[GameNight], when: datetime) -> GameNight | None:
    """The one that takes in an entry made then."""
    place = bisect_left(among, when, key=lambda night: night.until)
    return among[place] if place < len(among) else None


class _Stir(NamedTuple):
    at: datetime | None = None
    ended_a_night: bool = False


def _last_stir(table: Table) -> _Stir:
    def find() -> _Stir:
        standing = (record for record in history.newest(table) if not record.undone_by)
        stirs = ((record.created, _stirs_in(record.lines)) for record in standing)
        return next((_Stir(at, Kind.NIGHT in kinds) for at, kinds in stirs if kinds), _Stir())

    def after(stir: _Stir, entry: Entry) -> _Stir | None:
        if kinds := _stirs_in(entry.lines):
            return _Stir(entry.created, Kind.NIGHT in kinds)
        return None if entry.undoes_id else stir

    return table.carried("last stir", find, after)


def is_in_play(table: Table) -> bool:
    """Every redraw asks, so it reads only the end of the log."""
    at, ended = _last_stir(table)
    return at is not None and not ended and timezone.now() - at < SILENCE


def just_past(table: Table) -> GameNight | None:
    """The last night, until play starts again. Play by post can leave it behind a move at a time."""
    if is_in_play(table) or _last_stir(table).at is None or not (found := nights(table)):
        return None
    since = (each for each in _sittings(table) if each.last >= found[-1].entries.stop and each.dice)
    return found[-1] if sum(each.moves for each in since) < SEVERAL_MOVES else None


def next_to_end(table: Table) -> int | None:
    """The number that ending a night would give it. None if nothing has been played since the last."""
    found, sittings = nights(table), _sittings(table)
    if sittings and not sittings[-1].is_a_night:
        return len(found) + 1
    return found[-1].number if found and not found[-1].is_over else None
