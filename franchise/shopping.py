"""Players propose, and the Ghostmaster approves."""

from uuid import uuid4

from msgspec.structs import replace

from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.engine.table import State
from campaigns.log.events import Kind, ProposalAnswered, Proposed, UpgradeInstalled
from campaigns.log.wording import fold
from characters import roster
from characters.commands import kit
from characters.models import Gear, Item, Person
from franchise import business, cash_book
from franchise.models import Installed, Price, Proposal, Upgrade, Ware
from rules import franchise as rules
from rules.money import dollars
from rules.refusal import Refusal

MOST_PROPOSALS = 3


def _prices(state: State) -> dict[str, Price]:
    return {fold(price.name): price for price in Price.in_force(state.campaign)}


def toasted(state: State) -> list[tuple[Person, Item]]:
    return [
        (star, item) for star in roster.stars(state) for item in (*star.kit, *star.locker) if item.toasted
    ]


def is_installed(state: State, name: str) -> bool:
    return any(fold(each.name) == fold(name) for each in state.all(Installed))


def upgrade_ware(upgrade: Upgrade) -> Ware:
    return Ware("upgrade", upgrade.name, upgrade.dollars, perk=upgrade.perk)


def wares(state: State) -> list[Ware]:
    """All that could be bought now: repairs, upgrades and then gear."""
    prices, off = _prices(state), business.benefit(state, Upgrade.Does.REPAIRS)
    upgrades = sorted(Upgrade.in_force(state.campaign), key=lambda each: each.dollars)

    def price(name: str) -> Price:
        return prices.get(fold(name)) or Price()

    return [
        *(
            Ware(
                "repair",
                f"Repairing {star.name}’s {item.name}",
                rules.discounted(price(item.name).repair, off),
                item,
                star.id,
            )
            for star, item in toasted(state)
        ),
        *(upgrade_ware(each) for each in upgrades if not is_installed(state, each.name)),
        *(
            Ware("gear", gear.name, price(gear.name).dollars, Item.of(gear))
            for gear in Gear.offered_in(state.campaign)
            if price(gear.name).dollars
        ),
    ]


@command("propose_purchase", players=True)
def propose(game: Game, star: Person, ware: Ware, pitch: str = "") -> Proposal:
    business.check_on(game)
    game.check_controls(star)
    if not star.is_star:
        raise Refusal("Only Stars have a say in the firm’s money.")
    waiting = game.all(Proposal)
    if any(
        each.ware.key == ware.key and (ware.kind != "gear" or each.star_id == star.id) for each in waiting
    ):
        raise Refusal("That is already on the Ghostmaster’s desk.")
    if sum(each.star_id == star.id for each in waiting) >= MOST_PROPOSALS:
        raise Refusal(f"{star.name} has {MOST_PROPOSALS} proposals waiting. Withdraw one first.")
    because = f" “{pitch}”" if pitch else ""
    game.say(
        Kind.MONEY,
        star,
        f" proposes: {ware.name}, {dollars(ware.dollars)}.{because}",
        event=Proposed(star.id),
    )
    return game.add(Proposal(star_id=star.id, ware=ware, pitch=pitch))


def requisition(game: Game, person: Person, item: Item) -> bool:
    """Gear with a price is a proposal when a player reaches for it. The Ghostmaster's is a gift."""
    if game.member.is_ghostmaster or not business.is_on(game):
        return False
    price = _prices(game).get(fold(item.name))
    return bool(
        price and price.dollars and propose.play(game, person, Ware("gear", item.name, price.dollars, item))
    )


@command("approve_purchase")
def approve(game: Game, proposal: Proposal, free: bool = False) -> None:
    game.remove(proposal)
    game.say(Kind.MONEY, f"Agreed: {proposal}.", event=ProposalAnswered(proposal.star_id, granted=True))
    buy.play(game, proposal.ware, game.get(Person, proposal.star_id), free)


@command("decline_purchase", players=True)
def decline(game: Game, proposal: Proposal) -> None:
    game.check_controls(proposal)
    game.remove(proposal)
    how = "Turned down" if game.member.is_ghostmaster else "Withdrawn"
    game.say(Kind.MONEY, f"{how}: {proposal}.", event=ProposalAnswered(proposal.star_id, granted=False))


@command("buy")
def buy(game: Game, ware: Ware, star: Person | None = None, free: bool = False) -> None:
    business.check_on(game)
    if not free and ware.dollars > max(left := cash_book.balance(game), 0):
        raise Refusal(f"That costs {dollars(ware.dollars)}, and the firm has {dollars(left)}.")
    if free:
        game.say(Kind.MONEY, f"On the house: {ware.name}.")
    else:
        cash_book.enter(game, -ware.dollars, cash_book.Reason.PURCHASE, ware.name)
    if ware.perk:
        _install(game, ware)
    elif ware.item and ware.owner:
        mend(game, game.get(Person, ware.owner), ware.item)
    elif ware.item and star:
        kit.add_item.play(game, star, replace(ware.item, id=uuid4()))
    else:
        raise Refusal("Say who it is for.")


def _install(game: Game, ware: Ware) -> None:
    assert ware.perk
    if is_installed(game, ware.name):
        raise Refusal(f"The firm already has one: {ware.name}.")
    game.add(Installed(name=ware.name, perk=ware.perk))
    news = f"New at the firehouse: {ware.name}. {ware.perk.effect}."
    game.say(Kind.MONEY, news, event=UpgradeInstalled(ware.name))


def mend(game: Game, owner: Person, item: Item) -> None:
    if any(each.id == item.id and each.toasted for each in owner.locker):
        owner.locker = tuple(
            replace(each, toasted=False) if each.id == item.id else each for each in owner.locker
        )
        game.say(Kind.GEAR, owner, f"’s {item.name} is repaired.")
    else:
        kit.repair_item.play(game, owner, item.id)


@command("remove_upgrade")
def remove_upgrade(game: Game, installed: Installed) -> None:
    game.remove(installed)
    game.say(Kind.MONEY, f"Carted away: {installed.name}.")


def drop_needless_proposals(game: Game) -> None:
    """Those whose Star has left, or whose wish has come true some other way."""
    proposals = game.all(Proposal)
    if not proposals:
        return
    stars, broken = {star.id for star in roster.stars(game)}, {item.id for _, item in toasted(game)}
    for proposal in proposals:
        ware = proposal.ware
        mended = ware.kind == "repair" and ware.item and ware.item.id not in broken
        if proposal.star_id not in stars or mended or (ware.perk and is_installed(game, ware.name)):
            game.remove(proposal)
