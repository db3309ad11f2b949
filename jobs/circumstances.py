"""What the firm's past has to do with the next call."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from adventures.scenes.script import ExtraScript, GhostScript
from campaigns.engine.table import Table
from campaigns.models import Adventure
from franchise import business, cash_book
from franchise.models import Franchise, Upgrade
from ghosts.models import Ghost, GhostCard
from jobs.models import Clientele
from rules import brownie_points
from rules import franchise as rules
from rules.franchise import Pressure
from toolkit.wires import Wire

# How often a job picks up a loose end, while there are any.
LOOSE_ENDS_RETURN = 0.4


@dataclass(frozen=True)
class Cameo:
    """Slipped into a job of any outline, at the end of the scene in which the team arrives."""

    # Scene text, which may use the job's slots.
    text: str
    extras: tuple[ExtraScript, ...] = ()
    ghosts: tuple[GhostScript, ...] = ()


@dataclass(frozen=True)
class Circumstances:
    # The kind of client who rings. With none, any may.
    standing: Clientele | None = None
    fee_factor: float = 1
    # One that got away. It comes as its card has it, whatever the team's strength.
    returning_ghost: GhostCard | None = None
    # By name, as the old case file has it.
    returning_client: str = ""
    # The firm owes them money, and has never worked for them.
    is_creditor: bool = False
    # Ends the briefing, so the players read it: why this job cannot be refused, say.
    news: str = ""
    # What has come back, for the Ghostmaster, who may leave it out.
    loose_end: str = ""
    cameos: tuple[Cameo, ...] = ()

    def without_loose_end(self) -> "Circumstances":
        return Circumstances(self.standing, self.fee_factor, cameos=self.cameos) if self.loose_end else self


cameos_for: Wire[Callable[[Table, Circumstances], tuple[Cameo, ...]]] = Wire("what a season adds to a job")


def circumstances_of(table: Table) -> Circumstances:
    """Asked at each roll and again when the job is taken, so one table must always give one answer."""
    found = _of_the_firm(table)
    return replace(found, cameos=cameos_for.value(table, found))


def _of_the_firm(table: Table) -> Circumstances:
    jobs = list(Adventure.objects.filter(campaign=table.campaign).defer("notes", "briefing", "recap"))
    usual = Circumstances()
    if business.is_on(table):
        franchise = Franchise.of(table)
        factor = rules.fee_factor(franchise.reputation, business.benefit(table, Upgrade.Does.FEES))
        usual = Circumstances(_standing(franchise.reputation), factor)
        notice = franchise.notice
        if notice and notice.brings == Pressure.JOB and cash_book.cash(table) < 0:
            in_hand = [job for job in jobs if job.at_hand and job.client.startswith(notice.sender)]
            if not in_hand:
                # Creditors have better premises than the firm's other clients, which is the way out of debt.
                return Circumstances(
                    Clientele.RESPECTABLE, returning_client=notice.sender, is_creditor=True, news=notice.text
                )
    chance = random.Random(f"{table.campaign.name} {len(jobs)}")
    if chance.random() < LOOSE_ENDS_RETURN and (ends := list(_loose_ends(table, jobs))):
        return replace(chance.choice(ends), standing=usual.standing, fee_factor=usual.fee_factor)
    return usual


def _standing(reputation: int) -> Clientele:
    if reputation >= rules.GRAND:
        return Clientele.GRAND
    return Clientele.RESPECTABLE if reputation >= rules.RESPECTABLE else Clientele.SEEDY


def _loose_ends(table: Table, jobs: list[Adventure]) -> Iterator[Circumstances]:
    cards = GhostCard.objects.filter(campaign=table.campaign).in_bulk()
    ghosts = Ghost.objects.filter(campaign=table.campaign, card__in=cards).order_by("created")
    latest = {cards[ghost.card].name: ghost for ghost in ghosts if ghost.card}
    for name, ghost in latest.items():
        if ghost.card and ghost.fate == Ghost.Fate.FLED and table.is_revealed(ghost.presence_key):
            news = "The description sounds horribly familiar. Something that got away has found new lodgings."
            yield Circumstances(returning_ghost=cards[ghost.card], news=news, loose_end=f"{name} got away")

    for client, job in {job.client.partition(",")[0]: job for job in jobs if job.client}.items():
        if job.grade == brownie_points.Grade.BOTCHED:
            news = f"{client} has not forgotten {job.title}, and has tried everyone else in the book."
            yield Circumstances(returning_client=client, news=news, loose_end=f"{client} is unhappy")

    inmates = business.inmates(table)
    if len(inmates) > business.cells(table):
        # The one who has had longest to find the gap.
        for card in [cards[each.card] for each in inmates if each.card in cards][:1]:
            news = (
                "The Grid is so crowded that it has been dripping, and the drips have been getting together."
            )
            yield Circumstances(returning_ghost=card, news=news, loose_end="The Grid is crowded")
