"""A table with the app in the chair."""

from campaigns.engine.table import Table
from campaigns.log import history
from campaigns.members.seats import Seat
from characters import prompts, roster
from characters.commands.rolls import answer_prompt
from director.chair import agreement, options, trying
from director.next_step import fight_in_hand, next_step
from director.next_step.steps import StateOfPlay


def table_of(member):
    return Table.current(member.campaign_id)


def star_of(member):
    return next(each for each in roster.stars(table_of(member)) if each.player_id == member.id)


def offered(member):
    return options.open_to_the_team(StateOfPlay(Seat(table_of(member)), None))


def labels(member):
    return [each.label for each in offered(member)]


def take(member, wanted):
    """The first option of this kind, or whose label begins so."""
    option = next(
        (each for each in offered(member) if each.kind == wanted or each.label.startswith(wanted)), None
    )
    assert option, f"{wanted} is not among {labels(member)}"
    if option.lead:
        return trying.try_lead(member, star_of(member), option.key)
    return agreement.vote(member, option.key) if option.takes_agreement else option.move.play(member)


def play_a_move(member, prefer=()):
    """Whatever is asked of them, or else the first thing on offer."""
    table, star = table_of(member), star_of(member)
    if owed := [each for each in prompts.waiting(table) if each.character_id == star.id]:
        return answer_prompt(member, owed[0])
    if found := offered(member):
        first = next((each for each in found if each.kind in prefer), found[0])
        return take(member, first.label)
    step = next_step(Seat(table, table.app_member), fight_in_hand(table), set())
    shots = sorted(step.elsewhere, key=lambda each: ("peace" in prefer) != ("to rest" in each.label))
    return next(each for each in (*shots, *step.moves) if not each.questions).play(member)


def play_until(member, kind, prefer=()):
    for _ in range(300):
        if any(each.kind == kind for each in offered(member)):
            return
        play_a_move(member, prefer)
    raise AssertionError(f"No option of the kind “{kind}” came up:\n{transcript(member)[-3000:]}")


def transcript(member):
    table = table_of(member)
    entries = list(history.seen(Seat(table, table.members[member.id]), history.newest(table)))
    return "\n".join(line.text for entry in reversed(entries) for line in entry.lines)
