"""“You’re up”: once for each turn or roll that is waiting for a player who has given their Discord id."""

from collections.abc import Collection, Iterator

from django.conf import settings

from campaigns.members.seats import Seat
from characters import prompts
from characters.models import Character
from characters.panels import name_of
from director.models import Orders
from encounters.fight import Fight
from integrations.discord import markup
from integrations.discord.models import Handle, Post
from rules import words

MOST_TOLD = 4


def due(screen: Seat, mentioned: Collection[str]) -> tuple[list[Post], tuple[str, ...]]:
    """The posts, and a key for everything that is waiting now, to be given back next time."""
    table, posts, waiting = screen.table, [], list[str]()
    link = f" <{settings.PUBLIC_URL}{table.campaign.get_absolute_url()}>" if settings.PUBLIC_URL else ""
    for handle in Handle.objects.filter(member__in=list(table.members)).order_by("member__created"):
        seat = Seat(table, table.members[handle.member_id])
        wanted = {} if seat.is_ghostmaster else dict(_wanted(screen, seat))
        waiting += wanted
        if news := list(dict.fromkeys(what for key, what in wanted.items() if key not in mentioned)):
            text = (
                f"<@{handle.user_id}> **You’re up:** {markup.phrase(words.listed(news[:MOST_TOLD]))}.{link}"
            )
            posts.append(Post(style=Post.Style.MENTION, text=text, pings=handle.user_id))
    return posts, tuple(waiting)


def _wanted(screen: Seat, player: Seat) -> Iterator[tuple[str, str]]:
    table = screen.table
    for prompt in prompts.waiting(table):
        is_public = prompt.visible_to(screen) and table.is_revealed(prompt.ask.needs)
        if is_public and prompt.controlled_by(player):
            name = name_of(screen, table.get(Character, prompt.character_id))
            yield prompt.id.hex, f"{name} has a roll to make"
    for orders in table.all(Orders):
        if orders.lapsed and orders.visible_to(screen) and orders.controlled_by(player):
            name = name_of(screen, table.get(Character, orders.star_id))
            yield orders.id.hex, f"{name}’s standing orders have lapsed"
    for fight in Fight.running(table):
        for place in fight.in_play():
            if place.may_act and place.visible_to(screen) and place.controlled_by(player):
                name = name_of(screen, fight.character(place))
                yield f"{place.id.hex} {fight.encounter.round}", f"it is {name}’s turn"
