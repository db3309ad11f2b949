import pytest

from characters.commands.effects import add_effect
from play.orders.commands import give_orders
from play.orders.models import Plan

pytestmark = pytest.mark.any_database
ADA = "111111111111111111"


def test_a_player_with_orders_is_mentioned_only_when_they_lapse(firm, discord, deliver):
    firm.browser(firm.players[0]).post(firm.url("discord-id"), {"user_id": ADA})
    ghost = firm.bust(power=9)
    give_orders(firm.players[0], firm.place(firm.ada), Plan(passes=True))
    firm.skip(ghost)
    assert "By standing order, Ada stands by." in deliver()
    assert discord.pinged == []
    add_effect(firm.gm, firm.ada, "Queasy")
    assert "**You’re up:** Ada’s standing orders have lapsed." in deliver()
    assert discord.pinged == [ADA]
