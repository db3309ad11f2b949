"""Shortcuts to a gadget on the desk, and in the hand."""

from characters.commands import kit
from characters.models import Decision, Design, Gear, Item
from encounters.gear import inventing
from rules.gadgets import Task
from tests.support import scenes
from tests.support.firm import Firm, fresh


def propose(firm, star, task=Task.HOLDING, dice=2, name="Lasso", by=None):
    design = Design(name, task, dice, "Mostly washing line")
    return inventing.propose_gadget(by or firm.player_of(star), star, design).made(Decision)


def build(firm, star, faces, **design):
    """Gives the entry of the roll."""
    inventing.agree_to_gadget(firm.gm, propose(firm, star, **design))
    return firm.answer(star, faces)


def hand_over(firm, star, task, dice=2, name="Lasso", kind=Gear.Kind.GADGET):
    item = Item.of(Gear(name=name, kind=kind.value, dice=dice, task=task))
    kit.add_item(firm.gm, star, item)
    return item


def card(star, name="Lasso"):
    return next((each for each in fresh(star).kit if each.name == name), None)


def set_up():
    """A scene with clues, in a campaign with gadgets and suggestions. Prints everyone's links."""
    firm = Firm()
    firm.house_rules(gadgets="on", suggestions="on")
    scenes.play(firm)
    print(*(member.personal_link for member in (firm.gm, *firm.players)))
