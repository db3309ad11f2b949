"""A campaign to try things on, made through the same commands as any other."""

from dataclasses import dataclass
from typing import Any

from django.db import transaction

from adventures.case_files.commands import Share, close_adventure, plan_adventure
from adventures.damages import charge_damages
from adventures.scenes import running_order
from adventures.scenes.commands import playing
from adventures.scenes.cues.clue import WrittenClue, give_clue
from adventures.scenes.cues.passage import Passage, read_aloud
from adventures.scenes.playbook import Playbook
from campaigns.engine.table import Table
from campaigns.members import membership
from campaigns.models import Adventure, Member
from characters.clock import advance_clock
from characters.commands import people, rolls
from characters.commands.faces import Look, set_face
from characters.models import Character, Person
from characters.rolling import Choice
from encounters.commands import rulings, staging
from encounters.haunting import fates
from encounters.models import Encounter, Participant
from encounters.teamwork.commands import choose_teamwork
from faces.face import Face, Sort
from franchise import downtime, shopping
from franchise.models import Activity, Upgrade
from ghosts.commands import cards
from ghosts.models import Ghost, GhostCard
from journal.commands import PUBLIC, write_page
from maps.commands import drawing, laying, moving
from maps.commands.drawing import Brush
from maps.models import HexMap
from maps.scripts import MapScript
from rules.brownie_points import Grade
from rules.grids import Space, marked
from rules.house import HouseRules
from rules.pools import TRAITS, Talent, Trait, Use
from rules.time import HOUR
from screens import tv

SHOOTS = Talent("Fire Weapon", Trait.MOVES, uses=(Use.SHOOTING,))
DODGES = Talent("Dodge", Trait.MOVES, uses=(Use.DODGING,))
BRAWLS = Talent("Brawl", Trait.MUSCLES, uses=(Use.BRAWLING,))
STARS: list[tuple[str, str, tuple[int, ...], tuple[Talent | str, ...]]] = [
    (
        "Wanda Kowalczyk",
        "Soulless Science",
        (5, 1, 4, 2),
        ("Parapsychology", "Carry Equipment", SHOOTS, "Lecture"),
    ),
    ("Big Lou Ferrante", "Wealth", (2, 5, 3, 2), ("Plumbing", BRAWLS, SHOOTS, "Haggle")),
    ("Priya Tench", "Serving Humanity", (3, 2, 4, 3), ("First Aid", "Climb", SHOOTS, "Reassure")),
    ("Desmond Pike", "Fame", (2, 2, 3, 5), ("Gossip", "Force Doors", DODGES, "Bluff")),
]
FACES = {
    "Wanda Kowalczyk": "rosy-teal-harness-oval-freckled-ginger-keen-bob-none-smirk-pointed-round-goggles",
    "Big Lou Ferrante": "olive-blue-overalls-square-grown-black-merry-crop-moustache-grin-round-none-hardhat",
    "Priya Tench": "bronze-orange-hazard-heart-young-black-determined-braids-none-smile-button-none-none",
    "Desmond Pike": "umber-plum-overalls-long-grown-black-wink-flattop-none-laugh-broad-none-none",
}
GHOSTS = [
    {
        "name": "The Spin Cycle",
        "face": "ice-slime-none-roar-spiral-none-sock",
        "looks_like": "A churning heap of blue suds with eyes going round and round, clutching one wet sock",
        "brains": 1,
        "cool": 2,
        "power": 6,
        "touch": "slime",
        "goal": "Finish one load without being interrupted",
        "mannerisms": "Thumps across the floor when unbalanced",
        "history": "Machine nine has been four minutes from done since 1978.",
        "abilities": ("Poltergeist", "Slime Attack"),
    },
    {
        "name": "Mister Marrow",
        "face": "bone-skull-bow-grin-monocle-bowler-bill",
        "looks_like": "A well-bred skull in a bowler hat and a monocle, holding out a very old ticket",
        "brains": 3,
        "cool": 3,
        "power": 8,
        "touch": "stun",
        "goal": "Collect a suit left for cleaning in 1931",
        "weakness": "Starch",
        "mannerisms": "Raps on the counter with one long knuckle",
        "history": "He has the ticket. He has always had the ticket.",
        "abilities": ("Paralyze", "Terrorize", "Eerie Light/Sound"),
    },
    {
        "name": "Lint",
        "face": "lilac-fluff-none-wobble-googly-none-none",
        "looks_like": "A nervous ball of lilac fluff in tiny red shoes",
        "brains": 0,
        "cool": 1,
        "power": 2,
        "touch": "nothing",
        "goal": "Get into every pocket in the city",
        "mannerisms": "Clings",
        "abilities": ("Zip",),
    },
]
NOTES = """Mrs Okonkwo thinks machine nine is the trouble. It is only frightened.

## At the counter

> Twelve washing machines stand in a row, pretending that nothing is wrong. A thirteenth is by the door, \
wearing a hat.

[[Mrs Okonkwo]] wants it dealt with quietly. To raise the fee: Cool against Mrs Okonkwo's Haggle.

Reading the meter is Brains or Parapsychology, 12.

- Clue: There are two signals, and the stronger one is behind the counter.
- Clue: Machine nine only walks when somebody rings the service bell.

## After closing

> The lights click off. Somewhere in the dark, a drum begins to turn.

Whoever searches the rail of unclaimed suits (Brains against 12) finds what [[Mister Marrow]] wants.

- Clue (Goal of [[Mister Marrow]]): Ticket 114, one pinstripe suit, left in 1931. “Ready Thursday.”
- Clue (weakness of [[Mister Marrow]]): Whoever left it cannot abide starch.
- Breakage: a tumble dryer, $250

Track: Catch the runaway rail of suits (chase, 4 marks)
Ways: Vault the machines (Moves); Hang on to a sleeve (Muscles); Cut the power (Brains); Call “Next!” (Cool)
Win: It fetches up against the counter, with one pinstripe sleeve held out.
Lose: It leaves by the window, and has to be fetched from the canal.
Cost: the front window, $150

## Ready Thursday

> A long knuckle raps on the counter, twice.

Handing over the suit with a straight face is Cool or Reassure, 14. If it is creased, he turns nasty.

Encounter: [[Mister Marrow]]

At rest ([[Mister Marrow]]): He holds the suit up to the light, remarks that it is Friday, and is gone.
Ways: Press the trousers (Muscles); Find the matching ticket (Brains); Apologize for the delay (Cool)
"""
THE_JOB: dict[str, Any] = {
    "client": "Mrs Okonkwo",
    "place": "The Suds-o-Mat, Canal Street",
    "fee": 1200,
    "briefing": "A washing machine is walking about after closing time. She wants it stopped by Monday.",
}
FIELD_NOTES = (
    "The meter reads **twice** what one washing machine should give off. "
    "[[Big Lou Ferrante]] says that it smells like the tailor’s did. I think we have company."
)

# Each with its client, fee and grade, what got broken, and what the takings went on.
EARLIER_JOBS = [
    ("The Groaning Wurlitzer", "The Gaiety Ballroom", 900, Grade.BOTCHED, ("a glitter ball", 1700), ()),
    (
        "Something in the Stacks",
        "The Public Library",
        7400,
        Grade.EXCELLENT,
        ("Fiction, A to F", 300),
        ("Coffee machine", "Repair bench", "Windmill"),
    ),
]

# A shop front with two banks of machines, and a back room that nobody has looked into yet.
WALLS = (
    "################",
    "#..........#...#",
    "#...####...#...#",
    "#..........#...#",
    "...............#",
    "...........#...#",
    "#..........#####",
    "#...####.......#",
    "#..............#",
    "################",
)
BACK_ROOM = [Space(column, row) for column in range(12, 16) for row in range(6)]


@dataclass(frozen=True)
class Demo:
    ghostmaster: Member
    players: list[Member]
    screen: str


@transaction.atomic
def make_demo() -> Demo:
    ghostmaster = membership.found_campaign(
        None,
        "Canal Street Spectral Removals",
        "Port Dolorous",
        HouseRules(business="on", gadgets="on", suggestions="on"),
    )
    players = [membership.join(ghostmaster.campaign, f"Player {seat}") for seat in range(1, len(STARS) + 1)]
    choose_teamwork(ghostmaster, on=True)
    stars = [_star(player, *star) for player, star in zip(players, STARS, strict=True)]
    spin_cycle, marrow, lint = (cards.write_card(ghostmaster, **card).made(GhostCard) for card in GHOSTS)

    _last_month(ghostmaster, stars)
    _last_week(ghostmaster, stars[1], lint)
    plan_adventure(ghostmaster, "Trouble at the Suds-o-Mat", NOTES, begin=True, **THE_JOB)
    _ask_at_the_counter(ghostmaster)
    write_page(players[0], "Field notes", FIELD_NOTES, PUBLIC)
    rolls.roll(players[0], stars[0], Choice("Parapsychology"), 12, "reading the meter")
    rolls.roll(
        players[3],
        stars[3],
        Choice("Bluff", points=2, explanation="I have a clipboard"),
        20,
        "getting the keys",
    )

    prepared = staging.prepare_encounter(ghostmaster, "The launderette after closing", stars)
    encounter = prepared.made(Encounter)
    lurker = staging.add_ghost(ghostmaster, encounter, marrow).made(Ghost)
    _draw_the_launderette(ghostmaster, encounter)
    for character, at in zip([*stars, lurker], ["C5", "D6", "C4", "B6", "N3"], strict=True):
        _place(ghostmaster, character, at)
    staging.start_encounter(ghostmaster, encounter)
    staging.add_ghost(ghostmaster, encounter, spin_cycle, known=["name"])

    tv.issue_screen_link(ghostmaster)
    ghostmaster.campaign.refresh_from_db()
    return Demo(ghostmaster, players, tv.address(Table(ghostmaster.campaign)))


def _last_month(ghostmaster: Member, stars: list[Person]) -> None:
    """Into debt and out again, so that the cash book has a story and the firehouse some improvements."""
    campaign = ghostmaster.campaign
    upgrades = {each.name: each for each in Upgrade.in_force(campaign)}
    earners = [each for each in Activity.in_force(campaign) if each.does == Activity.Does.EARN]
    for title, client, fee, grade, (broken, cost), bought in EARLIER_JOBS:
        job = plan_adventure(ghostmaster, title, begin=True, client=client, fee=fee).made(Adventure)
        charge_damages(ghostmaster, job, cost, broken)
        close_adventure(ghostmaster, job, grade, {})
        for upgrade in filter(None, map(upgrades.get, bought)):
            shopping.buy(ghostmaster, shopping.upgrade_ware(upgrade))
        for activity in earners[:1] if bought else ():
            downtime.pick(ghostmaster, stars[1], activity.undertaking)
        downtime.pass_the_week(ghostmaster)


def _last_week(ghostmaster: Member, star: Person, card: GhostCard) -> None:
    """A closed job, so that there is a recap to read and an inmate in the Grid."""
    job = plan_adventure(ghostmaster, "Fluff at the Tailor’s", begin=True, client="Abel & Son", fee=400)
    workroom = staging.prepare_encounter(ghostmaster, "The workroom", [star], start=True).made(Encounter)
    ghost = staging.add_ghost(ghostmaster, workroom, card, known=["name", "power", "touch"]).made(Ghost)
    rolls.roll(ghostmaster, star, Choice("Muscles"), 12, "shifting the steam press")
    rulings.set_hold(ghostmaster, Participant.objects.get(character=ghost), [star], turns=2 + ghost.power)
    staging.end_encounter(ghostmaster, workroom)
    fates.empty_trap(ghostmaster, ghost)
    close_adventure(ghostmaster, job.made(Adventure), Grade.COMPLETED, {star: Share()}, damages=150)
    downtime.pass_the_week(ghostmaster)
    advance_clock(ghostmaster, 13 * HOUR)


def _ask_at_the_counter(ghostmaster: Member) -> None:
    """The first scene is played, and the second begun."""
    haggles = [Talent("Haggle", Trait.COOL)]
    made = people.make_extra(ghostmaster, "Mrs Okonkwo", talents=haggles, goal="Open on Monday as usual")
    client = made.made(Person)
    people.edit_sheet(ghostmaster, client, {"manner": ("", "Folds whatever she is handed, including bills")})
    ghostmaster.campaign.refresh_from_db()
    table = Table(ghostmaster.campaign)
    counter, after_closing, _ = running_order.scenes_of(table, table.campaign.adventure_id)
    cues = Playbook(table, counter).marked
    playing.begin_scene(ghostmaster, counter)
    read_aloud(ghostmaster, counter, cues.all(Passage)[0].key)
    playing.speak_as(ghostmaster, client, "It has never been any trouble on a cold wash.")
    give_clue(ghostmaster, counter, cues.all(WrittenClue)[0].key)
    playing.begin_scene(ghostmaster, after_closing)


def _draw_the_launderette(ghostmaster: Member, encounter: Encounter) -> None:
    chart = laying.lay_out_map(ghostmaster, encounter, MapScript(len(WALLS[0]), len(WALLS), metres=2)).made(
        HexMap
    )
    drawing.paint(ghostmaster, chart, Brush.WALL, marked(WALLS))
    drawing.paint(ghostmaster, chart, Brush.FOG, BACK_ROOM)


def _place(ghostmaster: Member, character: Character, at: str) -> None:
    moving.place(ghostmaster, Participant.objects.get(character=character), Space.named(at))


def _star(
    player: Member, name: str, goal: str, scores: tuple[int, ...], learned: tuple[Talent | str, ...]
) -> Person:
    talents = [
        Talent(each, trait) if isinstance(each, str) else each
        for trait, each in zip(TRAITS, learned, strict=True)
    ]
    entry = people.make_star(player, name, dict(zip(TRAITS, scores, strict=True)), talents, goal)
    star = entry.made(Person)
    set_face(player, star, Look(Face.read(Sort.STAR, FACES[name])))
    return star
