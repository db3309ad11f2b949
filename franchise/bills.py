"""What falls due, and what the creditors do about it."""

from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.engine.table import State
from campaigns.log.events import Kind
from campaigns.web.house_rules import change_house_rules
from characters.commands.injuries import HOSPITAL, admit
from characters.models import Effect, Person
from franchise import business, cash_book, letting_off
from franchise.cash_book import Reason
from franchise.models import Bill, CashRow, Creditor, Franchise
from franchise.models.books import Notice
from rules import franchise as rules
from rules import time, words
from rules.franchise import Pressure
from rules.money import dollars

ARRIVALS = {
    Pressure.LETTER: "A letter from {}",
    Pressure.VISIT: "A visit from {}",
    Pressure.JOB: "A job from {}, which cannot be refused",
}


@command("open_for_business", undoable=False)
def open_for_business(game: Game) -> None:
    """For a campaign that is founded with the switch on."""
    change_house_rules.play(game, {"business": ("off", "on")})
    for bill in Bill.in_force(game.campaign):
        if bill.kind == Bill.Kind.FLOAT:
            cash_book.enter(game, bill.dollars, Reason.OTHER, bill.name)


def regular(state: State) -> list[tuple[Bill, int]]:
    """Each bill with what it comes to now. The electricity is paid last, so it is the first to go unpaid."""
    bills = [bill for bill in Bill.in_force(state.campaign) if bill.kind in Bill.REGULAR]
    inmates = business.inmates(state)
    if isinstance(state, Game):
        state.read(*inmates)
    bills.sort(key=lambda bill: bill.kind == Bill.Kind.POWER)
    return [
        (bill, _less_upgrades(state, bill, bill.dollars + bill.per_inmate * len(inmates))) for bill in bills
    ]


def _less_upgrades(state: State, bill: Bill, amount: int) -> int:
    return rules.discounted(amount, business.benefit(state, bill.kind))


def fall_due(game: Game, minutes: int) -> None:
    """One row for each bill, however long it has been."""
    since, until = game.campaign.clock - minutes, game.campaign.clock
    if not business.is_on(game) or since // time.DAY == until // time.DAY:
        return
    game.read("house_rules")
    before = cash_book.balance(game)
    for bill, amount in regular(game):
        if amount and (times := rules.times_due(since, until, bill.every_days)):
            many = f", {times:,} × {dollars(amount)}" if times > 1 else ""
            cash_book.enter(game, -amount * times, Reason.BILL, f"{bill.name}{many}")
            if bill.kind == Bill.Kind.POWER and cash_book.balance(game) < 0:
                _leave_the_power_unpaid(game)
    left = cash_book.balance(game)
    if weeks := rules.weeks_in_debt(since, until, left, before - left):
        _press(game, weeks)


def _leave_the_power_unpaid(game: Game) -> None:
    if not Franchise.of(game).power_unpaid:
        Franchise.to_change(game).power_unpaid = True
        game.say(Kind.MONEY, "The cheque for the Grid’s electricity bounces. The lights dip, thoughtfully.")


def _press(game: Game, weeks: int) -> None:
    franchise = Franchise.to_change(game)
    before = rules.pressure(franchise.weeks_in_debt)
    franchise.weeks_in_debt += weeks
    pressure = rules.pressure(franchise.weeks_in_debt)
    creditors = [each for each in Creditor.in_force(game.campaign) if each.brings == pressure]
    if pressure > before and creditors:
        creditor = creditors[game.campaign.clock // time.WEEK % len(creditors)]
        franchise.notice = Notice(creditor.brings, creditor.name, creditor.text)
        game.say(Kind.MONEY, f"{arrival(franchise.notice)}. {creditor.text}")


def arrival(notice: Notice) -> str:
    return ARRIVALS.get(rules.pressure(abs(notice.brings)), "Word from {}").format(notice.sender)


def bill_for_hospital(game: Game) -> None:
    stays = [row for row in game.rows.values() if isinstance(row, Effect) and row.kind == HOSPITAL]
    for stay in stays:
        if stay.id in game.originals or not (star := game.get(Person, stay.character_id)).is_star:
            continue
        days = ((stay.due or 0) - game.campaign.clock) // time.DAY
        for bill in Bill.in_force(game.campaign):
            if bill.kind == Bill.Kind.HOSPITAL:
                amount = _less_upgrades(game, bill, bill.dollars * days)
                cash_book.enter(
                    game, -amount, Reason.BILL, f"{bill.name}, {words.count(days, 'day')} for ", star
                )


def refund_days_not_spent(game: Game) -> None:
    """A stay is paid for on admission, and may be cut short."""
    for stay in [row for row in game.originals.values() if isinstance(row, Effect) and row.kind == HOSPITAL]:
        due = stay.due or 0
        if stay.gone or not game.rows[stay.id].gone or due - game.campaign.clock < time.DAY:
            continue
        admission = {"entry__kind": admit.name, "entry__things_changed__contains": stay.id.hex}
        billed = CashRow.objects.filter(campaign=game.campaign, **admission).values_list("id", flat=True)
        for bill in letting_off.open_bills(game.campaign, list(billed)):
            paid_for, left = ((due - since) // time.DAY for since in (bill.clock or 0, game.campaign.clock))
            if refund := -bill.amount * left // paid_for:
                letting_off.let_off.play(game, bill.id, refund)


def call_off_the_creditors(game: Game) -> None:
    if cash_book.written(game) and cash_book.balance(game) >= 0:
        franchise = Franchise.of(game)
        if franchise.weeks_in_debt or franchise.power_unpaid:
            franchise.weeks_in_debt, franchise.notice, franchise.power_unpaid = 0, None, False
            game.say(Kind.MONEY, "The firm is out of debt. It is safe to answer the door.")
