"""A game night with the things that do not fit a screen easily."""

from adventures.case_files.commands import plan_adventure
from characters.commands import kit
from characters.models import Gear, Item
from encounters.commands import rulings
from franchise.cash_book import enter_by_hand
from tests.support.firm import Firm


def set_up_a_tight_fit():
    """Run by `firehouse shell`. Ada holds a ghost with no map, and Ben has much to pack."""
    firm = Firm()
    enter_by_hand(firm.gm, -1_234_567, "Reconsecration of the municipal swimming baths")
    for number in range(12):
        kit.add_item(firm.gm, firm.ben, Item.of(Gear(name=f"Bucket {number}")))
    plan_adventure(firm.gm, "The drip", begin=True)
    firm.bust([firm.ada], power=6)
    rulings.set_hold(firm.gm, firm.place(firm.ghost), [firm.ada], turns=2)
    print(firm.gm.personal_link, firm.players[1].personal_link, firm.campaign.join_token)
