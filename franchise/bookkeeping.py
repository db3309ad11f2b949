"""What follows any command. It looks at what the command changed, so no command has to remember it."""

from campaigns.engine.game import Game
from campaigns.log.events import FrontPagePrinted, Kind
from campaigns.models import Adventure
from franchise import bills, business, cash_book, corrections, newspaper, reputation, shopping
from franchise.models import Franchise, Upgrade
from rules import franchise as rules
from rules.brownie_points import Grade
from rules.franchise import Pressure

CLOSED = Adventure.State.CLOSED


def keep_the_books(game: Game) -> None:
    cash_book.bank_the_takings(game)
    for job, before in cash_book.jobs_touched(game):
        if job.state != CLOSED or before is None:
            continue
        if before.state != CLOSED:
            if business.is_on(game):
                _close_the_file(game, job)
        elif (job.fee, job.damages) != (before.fee, before.damages):
            corrections.correct(game, job)
    if not business.is_on(game):
        return
    bills.bill_for_hospital(game)
    bills.refund_days_not_spent(game)
    bills.call_off_the_creditors(game)
    shopping.drop_needless_proposals(game)


def _close_the_file(game: Game, job: Adventure) -> None:
    game.read("house_rules")
    saved = rules.share(job.damages, business.benefit(game, Upgrade.Does.DAMAGES))
    cash_book.enter(game, saved, cash_book.Reason.OTHER, f"Damage made good at {job.title}")

    bonus = business.benefit(game, Upgrade.Does.REPUTATION)
    earned = rules.reputation_for(Grade(job.grade), job.fee, job.damages, bonus)
    page = game.add(newspaper.front_page(game.table, job, game.campaign.clock))
    game.say(Kind.ADVENTURE, f"In the evening paper: “{page}”", event=FrontPagePrinted(job.id, str(page)))
    page.moved = reputation.move(game, earned, job.title)

    franchise = Franchise.to_change(game)
    page.reputation = franchise.reputation
    franchise.week_owed, franchise.last_job_id = True, job.id
    notice = franchise.notice
    if notice and notice.brings == Pressure.JOB and job.client.startswith(notice.sender):
        franchise.weeks_in_debt, franchise.notice = 0, None
        game.say(Kind.MONEY, f"{notice.sender} is satisfied, for now.")
