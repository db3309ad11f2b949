"""A table with the app in the chair."""

from campaigns.engine.table import Table
from campaigns.log import history
from campaigns.members import membership
from campaigns.members.seats import Seat
from characters import prompts, roster
from characters.commands.people import make_star
from characters.commands.rolls import answer_prompt
from director.chair import agreement, options, seating, trying
from director.next_step import fight_in_hand, next_step
from director.next_step.steps import StateOfPlay
from exchange.adventures import reading
from exchange.adventures.stat_blocks import Catalogues
from exchange.sources import Document
from rules.house import HouseRules
from rules.pools import TRAITS
from tests.support.firm import FIRE_WEAPON

DAMP = """# Rising Damp

Fee: $1,000

## Scene: The hall

> The wallpaper is sweating.

**What is going on.** It is a drowned plumber.

[[Mrs Mopp]] lets them in.

[[Mrs Mopp]] says: “Wipe your feet.”
[[Mrs Mopp]] says: “And again.”

**Search the cupboard:** Brains, 10.

Clue: A wet boot.

**Ask about the stain:** Cool, 8.

Success: She warms to you, and finds another $50.
Failure: She goes cold.

Clue: It began on a Monday.

**Shift the dresser:** Muscles, 20.

Breakage: the barometer, $40

## Scene: The cellar

> Something drips.

Encounter: [[Drip]]

## Scene: The bill

> It dries out.

## Extra: Mrs Mopp

Brains: 2  Muscles: 2  Moves: 2  Cool: 2

She is his widow.

## Ghost: Drip

Brains: 1  Cool: 1  Power: 3
Touch Result: Nothing
Goal: Mend the tap
Looks like: A stain in a cap
Face: blue-slime-none-drool-googly-none-spoon
History: He went down in 1950.
"""


def a_table(dice=3):
    """The founder, whose Star has so many dice in every Trait."""
    rules = HouseRules(tracks="on", gadgets="on", business="on", suggestions="on")
    founder = membership.found_campaign(None, "Spook Shifters", rules=rules)
    scores = dict.fromkeys(TRAITS, dice)
    make_star(founder, "Ada Quill", scores, [FIRE_WEAPON], player=founder.id, out_of_bounds=True)
    seating.hand_over_the_chair(founder)
    founder.refresh_from_db()
    return founder


def bring(founder, text):
    seating.bring_an_adventure(founder, reading.read(Document(text), Catalogues.of(founder.campaign)))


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
