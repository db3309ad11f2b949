"""One job after another, each in a new campaign."""

from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from random import Random
from typing import Any, cast

from django.db.models import Sum

from adventures.tracks.standing import is_able
from campaigns.engine.table import Table
from campaigns.members import membership, the_app
from campaigns.members.seats import Seat
from campaigns.models import Adventure, Member
from characters.commands.people import make_star
from characters.models import LedgerRow
from director import autoplay
from director.chair import agreement, grading, options, outings, playing, seating, trying
from director.chair.case import Case, hired
from director.moves import Move, move
from director.next_step.steps import StateOfPlay
from director.rehearsal.report import Run, Understudy
from director.rehearsal.sandbox import sandbox
from encounters.models import Encounter
from exchange.adventures import reading
from exchange.adventures.album import PREVIEW_PIXELS, darkroom
from exchange.adventures.commands import import_adventure
from exchange.adventures.reading import Manuscript
from exchange.adventures.stat_blocks import Catalogues
from exchange.sources import Document
from ghosts.models import Ghost
from jobs.generator import JobGenerator
from rules.house import ADDITIONS, HouseRules
from rules.refusal import Refusal

EVERY_ADDITION = replace(HouseRules(), **dict.fromkeys(ADDITIONS, cast(Any, "on")))
# Far more than the longest adventure offers.
MOST_CHOICES = 2000
# How often a team that knows the ghost's Goal tries that before the trap.
KINDNESS = 0.5


def rehearse(
    document: Document | None, company: Callable[[Random], Sequence[Understudy]], seed: str, rules: HouseRules
) -> Generator[Run, None, None]:
    """Without end. With no document, each run is a job rolled for its team."""
    manuscript = None
    if document:
        with darkroom(PREVIEW_PIXELS) as develop:
            manuscript = reading.read(document, Catalogues.shipped(), develop)
    with sandbox() as start_afresh:
        for number in count():
            start_afresh(f"dice {seed} {number}")
            chance = Random(f"{seed} {number}")
            app = _found(company(chance), rules)
            yield play(app, _begin(app, manuscript, chance), chance)


def _table(app: Member) -> Table:
    table = Table.current(app.campaign_id)
    assert table
    return table


def _found(company: Sequence[Understudy], rules: HouseRules) -> Member:
    founder = membership.found_campaign(
        None, "Rehearsal", rules=replace(rules, business="off", real_dice="off")
    )
    seating.hand_over_the_chair(founder)
    app = the_app.seat_for(founder.campaign_id)
    for star in company:
        make_star(
            app, star.name, star.scores, star.talents, player=app.id, out_of_bounds=True, points=star.points
        )
    return app


def _begin(app: Member, manuscript: Manuscript | None, chance: Random) -> Adventure:
    if manuscript:
        return outings.begin_job(app, adventure=import_adventure(app, manuscript).made(Adventure)).made(
            Adventure
        )
    generator = JobGenerator.of(_table(app))
    return outings.begin_job(app, generator.job(generator.roll(chance))).made(Adventure)


def play(app: Member, job: Adventure, chance: Random) -> Run:
    is_kind = chance.random() < KINDNESS
    for _ in range(MOST_CHOICES):
        made = playing.play_on(app.campaign_id)
        table = _table(app)
        if table.campaign.adventure_id is None or not (_choose(table, app, is_kind) or made):
            break
    return _result(_table(app), job)


def _choose(table: Table, app: Member, is_kind: bool) -> bool:
    """The team follows every lead, and takes the first way on."""
    open_ = options.open_to_the_team(StateOfPlay(Seat(table, app), None))
    peace = [each for each in open_ if each.kind == "peace" and is_kind]
    for option in open_:
        if option.lead:
            chosen = _send_the_best(table, option)
        elif option.takes_agreement:
            chosen = move(
                option.label, agreement.vote, (*peace, option)[0].key if option.kind == "trap" else option.key
            )
        else:
            continue
        with suppress(Refusal):
            if chosen and chosen.play(app):
                return True
    return False


def _send_the_best(table: Table, option: options.TeamOption) -> Move | None:
    here, lead = Case.in_hand(table).here, option.lead
    assert here
    assert lead
    attempts = {
        star: trying.attempt(table, here, lead, star) for star in hired(table) if is_able(table, star)
    }
    if not attempts:
        return None
    star = max(attempts, key=lambda each: attempts[each].chance)
    return move(
        option.label, trying.try_lead, star, option.key, autoplay.choice_for(table, star, attempts[star].ask)
    )


def _result(table: Table, job: Adventure) -> Run:
    job = table.get(Adventure, job.id)
    ghost = Case(table, job).last_quarry()
    spent = LedgerRow.objects.filter(campaign=table.campaign, reason__in=LedgerRow.SPENDING).aggregate(
        total=Sum("amount", default=0)
    )
    busts = Encounter.objects.filter(adventure=job, state=Encounter.State.OVER).order_by("created")
    rounds = tuple(busts.values_list("round", flat=True))
    return Run(job.state == Adventure.State.CLOSED, _ending(ghost), job.grade, rounds, -spent["total"])


def _ending(ghost: Ghost | None) -> str:
    if ghost is None:
        return "no_bust"
    if grading.got_away(ghost):
        return "got_away"
    return "at_rest" if ghost.fate == Ghost.Fate.AT_REST else "trapped"
