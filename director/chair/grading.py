"""The end of a job: the grade and the reasons for it, then what was really going on."""

import re

from adventures.case_files.commands import Share, close_adventure
from adventures.models import Clue
from adventures.scenes import running_order
from adventures.scenes.cues.clue import WrittenClue
from adventures.scenes.playbook import Playbook
from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.engine.table import State
from campaigns.log.events import Kind, ReadAloud
from campaigns.models import Adventure
from characters import roster
from director.chair import narrating, patter
from director.chair.case import Case
from director.chair.reading import TRUTH
from director.next_step.commands import file_recap
from ghosts.models import Ghost, GhostCard
from journal import markdown
from rules import words
from rules.brownie_points import Grade
from toolkit import private

MERITS_FOR_EXCELLENT = 3
CONDITIONS = {
    Grade.BOTCHED: "The chief ghost of the last bust gets away, which halves the fee, or damages exceed it.",
    Grade.COMPLETED: "It is trapped or gone.",
    Grade.EXCELLENT: "That, and three of these: laid to rest, nothing broken, every clue found, in time.",
}
_HEADING = re.compile(rf"\W*{TRUTH}\W*$", re.IGNORECASE)
_PARAGRAPH = re.compile(rf"^\*\*{TRUTH}[.:]?\*\*.*(?:\n.+)*", re.IGNORECASE | re.MULTILINE)


def got_away(ghost: Ghost | None) -> bool:
    return ghost is not None and ghost.fate in (Ghost.Fate.AT_LARGE, Ghost.Fate.FLED)


def _is_still_haunted(case: Case) -> bool:
    return bool(got_away(case.last_quarry()) or case.uncued or (case.finale and case.finale.showdown))


def verdict(case: Case) -> tuple[Grade, str]:
    ghost, job = case.last_quarry(), case.job
    if _is_still_haunted(case):
        return Grade.BOTCHED, "A ghost is still out there" + (
            ", so the client pays half." if job.fee else "."
        )
    if job.fee and job.damages > job.fee:
        return Grade.BOTCHED, "The damages come to more than the fee."
    merits = {
        ("it was laid to rest", "it was not laid to rest"): bool(ghost and ghost.fate == Ghost.Fate.AT_REST),
        ("nothing was broken", "things were broken"): not job.damages,
        ("every clue was found", "a clue was missed"): not case.missed,
        ("you were in time", "you were late"): not case.is_late,
    }
    met = [said for (said, _), earned in merits.items() if earned]
    unmet = [said for (_, said), earned in merits.items() if not earned]
    reasons = [
        f"{side} you: {words.listed(said)}." for side, said in (("For", met), ("Against", unmet)) if said
    ]
    return Grade.EXCELLENT if len(met) >= MERITS_FOR_EXCELLENT else Grade.COMPLETED, " ".join(reasons)


@command("grade_the_job")
def grade_the_job(game: Game) -> None:
    case = Case.in_hand(game)
    grade, reasons = verdict(case)
    told = narrating.tell(game, f"{grade.capitalize()}. {reasons} {patter.say(game, f'graded_{grade}')}")
    shares = dict.fromkeys(roster.stars(game), Share())
    fee = case.job.fee // 2 if _is_still_haunted(case) else None
    close_adventure.play(game, case.job, grade, shares, decline_offers=True, fee=fee)
    narrating.show(game, told)


def as_written(state: State, job: Adventure) -> list[str]:
    """What the adventure says was going on, as Markdown."""
    scenes = running_order.on_file(state, job.id)
    found = [each.body for each in scenes if each.aside and _HEADING.match(each.title)]
    found = found or [
        each for text in (job.notes, *(s.body for s in scenes)) for each in _PARAGRAPH.findall(text)
    ]
    return list(dict.fromkeys(filter(None, (markdown.unlinked(private.for_players(each)) for each in found))))


def from_the_cards(state: State, job: Adventure) -> list[str]:
    cards = (state.get(GhostCard, each) for each in job.cards)
    stories = ((each.name, private.for_players(each.history)) for each in cards)
    return [f"**{markdown.literal(name)}.** {markdown.unlinked(story)}" for name, story in stories if story]


@command("tell_the_truth")
def tell_the_truth(game: Game, job: Adventure) -> None:
    truth = as_written(game, job) or from_the_cards(game, job) or [patter.say(game, "no_truth")]
    found = set(Clue.objects.filter(adventure=job).values_list("cue", flat=True))
    books = (Playbook(game, each) for each in running_order.on_file(game, job.id) if not each.aside)
    missed = [clue.text for book in books for clue in book.marked.all(WrittenClue) if clue.key not in found]
    source = "\n\n".join([*truth, *(f"*You missed:* {markdown.literal(each)}" for each in missed)])
    file_recap.play(game, job)
    text = markdown.plain(source)
    game.say(Kind.SCENE, text, event=ReadAloud(job.id, text, source))
    narrating.show(game, source)
