from characters.commands.effects import add_effect
from director.models import Intentions
from director.orders.commands import give_orders

ADA = "111111111111111111"


def test_a_player_with_orders_is_mentioned_only_when_they_lapse(firm, discord, deliver):
    firm.browser(firm.players[0]).post(firm.url("discord-id"), {"user_id": ADA})
    ghost = firm.bust(power=9)
    give_orders(firm.players[0], firm.place(firm.ada), Intentions(passes=True))
    firm.skip(ghost)
    assert "By standing order, Ada stands by." in deliver()
    assert discord.pinged == []
    add_effect(firm.gm, firm.ada, "Queasy")
    assert "**You’re up:** Ada’s standing orders have lapsed." in deliver()
    assert discord.pinged == [ADA]
