"""Building a gadget: a Star describes it, the Ghostmaster agrees, and the dice say what comes of it."""

from random import Random
from uuid import uuid4

from msgspec.structs import replace

from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.engine.table import State
from campaigns.log import events
from campaigns.log.events import Kind
from campaigns.log.wording import word
from campaigns.models import Campaign
from characters import clock, prompts, rolling, roster
from characters.commands.kit import MOST_ITEMS
from characters.commands.rolls import check_plays
from characters.models import Ask, Decision, Design, GadgetPhrase, Gear, Item, Person, Prompt
from encounters.fight import Fight, fight_of
from encounters.gear.playing import take_off_the_desk
from rules import gadgets, words
from rules.house import HouseRules
from rules.pools import Trait
from rules.refusal import Refusal

# A kind of prompt.
BUILDING = "gadget"
FITTING_TALENTS = ("Invent", "Electronics", "Mechanics", "Nuclear Physics", "Chemistry")


def phrases(campaign: Campaign, table: str) -> list[str]:
    return sorted(GadgetPhrase.offered_in(campaign).filter(table=table).values_list("text", flat=True))


def in_short(design: Design) -> str:
    return f"{design.name} ({words.count(design.dice, 'die', 'dice')} for {design.task.label})"


def proposal_of(state: State, star: Person) -> Decision | None:
    return next((each for each in state.all(Decision) if each.design and each.character_id == star.id), None)


def _is_building(state: State, star: Person) -> bool:
    return any(each.kind == BUILDING and each.character_id == star.id for each in state.all(Prompt))


def obstacle(state: State, star: Person) -> str:
    """Why they cannot set to work just now, if they cannot."""
    if not gadgets.are_played(state.campaign.house_rules):
        return "Gadgets are off. The Ghostmaster can turn them on in the house rules."
    if not star.is_star or star.retired:
        return "Only a Star on the payroll builds gadgets."
    if fight_of(state, star.id):
        return "There is no time for soldering in an encounter."
    if roster.is_disabled(state, star):
        return f"{star.name} is in no state to build anything."
    if _is_building(state, star):
        return f"{star.name} has yet to roll for the last gadget."
    return ""


def has_a_try_left(state: State, star: Person) -> bool:
    return star.gadgets_tried < state.campaign.house_rules.gadgets_a_job


def _check(game: Game, star: Person, design: Design) -> None:
    most = game.rules.gadget_dice
    if why_not := obstacle(game, star):
        raise Refusal(why_not)
    if not 1 <= design.dice <= most:
        raise Refusal(f"A gadget gives from 1 to {words.count(most, 'die', 'dice')}.")
    if len(star.kit) >= MOST_ITEMS:
        raise Refusal(f"A kit holds at most {MOST_ITEMS} things. Leave something in the locker first.")


@command("propose_gadget", players=True)
def propose_gadget(game: Game, star: Person, design: Design) -> Decision:
    """It replaces any that is still on the desk."""
    check_plays(game, star)
    _check(game, star, design)
    if not has_a_try_left(game, star):
        game.check_ghostmaster("allow another gadget before this job is over")
        game.say(Kind.RULING, "By ruling, ", star, " may try one more gadget.")
    if earlier := proposal_of(game, star):
        game.remove(earlier)
    news = f" wants to build: {in_short(design)}." + (f" “{design.workings}”" if design.workings else "")
    game.say(Kind.GEAR, star, news, event=events.Proposed(star.id))
    return rolling.leave_on_desk(game, Decision.Kind.GADGET, star, star.name + news, design=design)


def to_build(design: Design, rules: HouseRules) -> Ask:
    """The flaw or the bang is the Ghost's complication."""
    return Ask(
        word(f"to build {design.name}"),
        (Trait.BRAINS,),
        suggested=FITTING_TALENTS,
        difficulty=gadgets.difficulty(design.dice, rules),
        complicates=False,
    )


def _take_up(game: Game, decision: Decision) -> tuple[Person, Design]:
    take_off_the_desk(game, decision, Decision.Kind.GADGET)
    assert decision.design
    return game.get(Person, decision.character_id), decision.design


@command("agree_to_gadget")
def agree_to_gadget(game: Game, decision: Decision, dice: int | None = None) -> None:
    """The hours pass now, and the roll waits for the player. With `dice`, it is for that many instead."""
    star, design = _take_up(game, decision)
    design = design if dice is None else replace(design, dice=dice)
    _check(game, star, design)
    if Fight.running(game):
        raise Refusal("Building it takes hours, and an encounter is running. Agree once that is over.")
    event = events.ProposalAnswered(star.id, True)
    game.say(Kind.GEAR, star, f" gets out the soldering iron: {in_short(design)}.", event=event)
    if minutes := gadgets.minutes(design.dice, game.rules):
        clock.advance_clock.play(game, minutes)
    prompts.put(game, BUILDING, (star, to_build(design, game.rules)), details=design)


@command("turn_down_gadget")
def turn_down_gadget(game: Game, decision: Decision) -> None:
    """It costs the Star nothing."""
    star, design = _take_up(game, decision)
    event = events.ProposalAnswered(star.id, False)
    game.say(Kind.GEAR, star, f"’s {design.name} stays on the drawing board.", event=event)


def finish(game: Game, group: list[Prompt]) -> None:
    [prompt] = group
    star, design = game.get(Person, prompt.character_id), prompt.details.read(Design)
    built = prompt.roll.against(prompt.ask.difficulty or 0).succeeded
    table = GadgetPhrase.Table.FLAW if built else GadgetPhrase.Table.BANG
    rows = phrases(game.campaign, table) if prompt.roll.ghost else []
    twist = Random(f"{design.name} {prompt.roll.faces}").choice(rows) if rows else ""
    star.gadgets_tried += 1
    if built:
        card = Item(uuid4(), design.name, Gear.Kind.GADGET.value, design.dice, description=design.workings)
        star.kit = (*star.kit, replace(card, task=design.task, flaw=twist))
        news = f" builds it: {in_short(design)}." + (f" It has a flaw. {twist}" if twist else "")
    elif prompt.roll.ghost:
        news = f"’s {design.name} goes off! {twist}".rstrip()
    else:
        news = f"’s {design.name} hums, ticks and does nothing whatever."
    game.say(Kind.GEAR, star, news, event=events.GadgetTried(star.id, design.name, built, prompt.roll.ghost))


def start_afresh(game: Game) -> None:
    """Once a job is closed, everyone may try again. A gadget built between jobs counts for the next."""
    if game.table.campaign.adventure_id and not game.campaign.adventure_id:
        for star in roster.stars(game):
            star.gadgets_tried = 0
