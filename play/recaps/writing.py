"""An adventure's report, written from the log as every player may read it, whoever asks."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from uuid import UUID

from campaigns import events
from campaigns.events import Kind
from campaigns.history import SeenLine
from campaigns.models import Adventure
from campaigns.seats import Seat
from campaigns.table import Table
from campaigns.wording import Throw
from characters.models import Character, LedgerRow, Person
from characters.panels import name_of
from ghosts.models import Ghost
from play.adventures.money import dollars
from play.log import reading
from play.markdown import literal

ROLLS_PICKED = 3
TURNS_TOLD = 3
LONGEST_LIST = 100
Reason = LedgerRow.Reason
# What shows a ghost to be out and about, and what turns its story.
ACTIVE = (
    events.GhostAppears
    | events.GhostActs
    | events.GhostHit
    | events.GhostMissed
    | events.GhostHeals
    | events.GhostCaught
    | events.GhostStruggles
    | events.GhostDragged
)
TURNS = events.GhostTrapped | events.GhostEscapes | events.GhostLeaves | events.GhostReturns
BOUGHT = {
    Reason.DICE: "on dice",
    Reason.FAILURE: "to lessen a failure",
    Reason.INJURY: "to lessen an injury",
    Reason.TRAIT: "to raise a Trait",
    Reason.TALENT: "on a Talent",
}


def from_the_log(table: Table, adventure: Adventure) -> str:
    """Markdown with no tables in it, since chat apps do not draw them."""
    return table.once(("recap", adventure.id), lambda: "\n\n".join(_sections(Seat(table), adventure)) + "\n")


def current(table: Table, adventure: Adventure) -> str:
    return adventure.recap or from_the_log(table, adventure)


def _sections(players: Seat, adventure: Adventure) -> Iterator[str]:
    lines = list(reading.lines_of(players, adventure))
    stars = list(
        Person.objects.filter(campaign=players.campaign, kind=Character.Kind.STAR).order_by("created")
    )
    ghosts = _ghosts(players, lines)
    best, worst = _rolls(lines, {star.id for star in stars})
    yield _heading(adventure)
    yield from _section("Ghosts caught", ghosts[Kind.TRAPPED], otherwise="None.")
    yield from _section("Ghosts seen off", ghosts[Kind.GHOST])
    yield from _section("Ghosts lost" if adventure.grade else "Ghosts not caught so far", ghosts[Kind.ESCAPE])
    yield from _section("Best rolls", best)
    yield from _section("Worst rolls", worst)
    yield from _section("Complications", _texts(lines, Kind.COMPLICATION))
    yield from _section("Breakages", _texts(lines, Kind.DAMAGES))
    yield from _spending(adventure, stars)


def _section(title: str, items: Sequence[str], otherwise: str = "", level: str = "##") -> Iterator[str]:
    if items or otherwise:
        rest = [f"…and {len(items) - LONGEST_LIST:,} more in the log."] if len(items) > LONGEST_LIST else []
        yield f"{level} {title}"
        yield "\n".join(f"- {item}" for item in [*items[:LONGEST_LIST], *rest]) or otherwise


def _texts(lines: Sequence[SeenLine], kind: Kind) -> list[str]:
    return [literal(line.text) for line in lines if line.kind == kind]


def _heading(job: Adventure) -> str:
    bill = f"{dollars(job.fee)}, less {dollars(job.damages)} in damages, leaves {dollars(job.takings)}"
    facts = {
        "Client": literal(job.client),
        "Place": literal(job.place),
        "Result": job.grade.title() or "Still under way",
        "Fee": bill if job.damages else job.fee and dollars(job.fee),
    }
    return "\n".join(f"- **{label}:** {fact}" for label, fact in facts.items() if fact)


def _ghosts(players: Seat, lines: Sequence[SeenLine]) -> dict[Kind, list[str]]:
    """Each ghost's story, filed under the kind of line that ends it."""
    stories: dict[UUID, list[SeenLine]] = defaultdict(list)
    for line in lines:
        if isinstance(line.event, ACTIVE | TURNS):
            stories[line.event.ghost].append(line)
    ghosts = Ghost.objects.filter(campaign=players.campaign).in_bulk(stories)
    endings: dict[Kind, list[str]] = defaultdict(list)
    for ghost in (ghosts[each] for each in stories if each in ghosts):
        if turns := [line for line in stories[ghost.id] if isinstance(line.event, TURNS)]:
            endings[turns[-1].kind].append(literal(" ".join(line.text for line in turns[-TURNS_TOLD:])))
        else:
            endings[Kind.ESCAPE].append(literal(f"{name_of(players, ghost)} is still out there."))
    return endings


def _rolls(lines: Sequence[SeenLine], stars: set[UUID]) -> tuple[list[str], list[str]]:
    thrown = [(line, line.throw) for line in lines if line.throw and line.throw.roller in stars]
    judged = {
        (throw.roller, throw.roll): throw.outcome for line, throw in thrown if line.kind == Kind.JUDGEMENT
    }
    rolls = [(line, throw) for line, throw in thrown if line.kind != Kind.JUDGEMENT]
    rolls.sort(key=lambda each: (-each[1].roll.total, each[1].roll.ghost))
    best = rolls[: min(ROLLS_PICKED, (len(rolls) + 1) // 2)]
    worst = rolls[len(best) :][::-1][:ROLLS_PICKED]

    def told(line: SeenLine, throw: Throw) -> str:
        outcome = throw.outcome or judged.get((throw.roller, throw.roll))
        verdict = outcome.label() if outcome else "The Ghost came up" if throw.roll.ghost else ""
        return literal(line.text) + (f" *{verdict}.*" if verdict else "")

    return [told(*each) for each in best], [told(*each) for each in worst]


def _spending(job: Adventure, stars: Sequence[Person]) -> Iterator[str]:
    rows = LedgerRow.objects.filter(adventure=job, entry__reversal=None)
    accounts: dict[UUID, list[tuple[str, int, str]]] = defaultdict(list)
    for star_id, reason, amount, explanation in rows.values_list("star", "reason", "amount", "explanation"):
        if reason in (*BOUGHT, Reason.RETURNED, Reason.ADVENTURE):
            accounts[star_id].append((reason, amount, explanation))
    if accounts:
        yield "## Brownie Points"
    for star in (star for star in stars if star.id in accounts):
        yield from _section(literal(star.name), [_item(*row) for row in accounts[star.id]], level="###")


def _item(reason: str, amount: int, explanation: str) -> str:
    if reason == Reason.ADVENTURE:
        return f"Awarded {amount} for the job."
    if reason == Reason.RETURNED:
        return f"Got {amount} back for dice that were never rolled."
    return f"Spent {-amount} {BOUGHT[Reason(reason)]}: “{literal(explanation)}”"
