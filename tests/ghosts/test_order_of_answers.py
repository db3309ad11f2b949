"""With the same dice, the order in which open rolls are answered changes nothing."""

from functools import partial
from itertools import permutations

import pytest

from characters import prompts, rolling, roster
from characters.commands import rolls
from characters.models import Decision, Effect, Prompt
from characters.rolling import Choice
from encounters.behaviours import touch
from encounters.commands import attacks, rulings, staging
from encounters.models import Participant
from encounters.teamwork import commands as teamwork
from ghosts.generator import GhostGenerator
from ghosts.models import Ghost
from rules.refusal import Refusal
from tests.support.dice import next_rolls
from tests.support.firm import fresh
from tests.support.haunting import next_round, resist, use

FROG = "Frog 'n Prince"
ABILITIES = {each.name: each for each in GhostGenerator.shipped().abilities}
ON_PEOPLE = ["Touch", *(name for name, each in ABILITIES.items() if each.takes_victims)]
ROLLED_FOR = ["Touch", *(name for name, each in ABILITIES.items() if each.contest != "none")]
PLAN = {
    "what": "a vase",
    "difficulty": 8,
    "form": "a frog",
    "form_muscles": 1,
    "form_moves": 1,
    "feeds": "Zip",
}


def card(name, power):
    return {"power": power, "touch": "slime", "abilities": (name, "Zip"), "soul_scores": {name: power}}


def attack(firm, name, *victims, **options):
    if name == "Touch":
        return touch.touch(firm.gm, firm.ghost, victims[0], **options)
    victims = victims[: 3 if ABILITIES[name].many else ABILITIES[name].takes_victims]
    return use(firm, name, *victims, plan=PLAN | options.pop("plan", {}), **options)


def answers(firm, face):
    """One for each open roll. Real dice are refused if the order has changed how many there should be."""

    def answer(prompt, dice):
        if Prompt.objects.filter(id=prompt.id).exists():  # A slip ends a struggle for all who hold.
            rolls.answer_prompt(firm.gm, prompt, Choice(faces=(face(prompt),) * dice))

    table = firm.table
    return [partial(answer, each, pool_of(table, each).dice) for each in prompts.waiting(table)]


def pool_of(table, prompt):
    roller = next(each for each in roster.everyone(table) if each.id == prompt.character_id)
    return rolling.open_pools(table, roller, prompt.ask)[0]


def outcome(firm):
    effects = Effect.objects.values_list("character__name", "kind", "name", "rounds", "due", "modifiers")
    places = Participant.objects.order_by("created")
    return (
        sorted(map(str, effects)),
        list(Ghost.objects.order_by("created").values_list("power", "fate", "soul_scores")),
        [(each.status, each.hold and sorted(each.hold.holders)) for each in places],
        sorted(Decision.objects.values_list("summary", flat=True)),
        sorted(Prompt.objects.values_list("kind", "character__name")),
    )


def the_same_in_every_order(firm, moves):
    start, outcomes = firm.campaign.entries_logged, []
    for order in permutations(moves):
        for move in order:
            move()
        outcomes.append(outcome(firm))
        while firm.undo().undoes.number > start + 1:
            pass
        start = firm.campaign.entries_logged
    assert len(outcomes) > 1
    assert outcomes == [outcomes[0]] * len(outcomes)


@pytest.mark.parametrize("shot", [10, 20], ids=["hit", "catch"])
@pytest.mark.parametrize("name", ON_PEOPLE)
def test_while_the_victim_and_a_teammate_fire_in_the_ghosts_own_step(firm, name, shot):
    firm.bust([firm.ada, firm.ben], **card(name, 3))
    attack(firm, name, firm.ada)
    fire = [partial(firm.shoot, firm.ada, 6), partial(firm.shoot, firm.ben, shot)]
    the_same_in_every_order(firm, [*answers(firm, lambda prompt: 1), *fire])


@pytest.mark.parametrize("name", ROLLED_FOR)
def test_while_the_ghosts_own_real_dice_are_awaited_and_a_shot_lands(firm, name):
    firm.house_rules(real_dice="always")
    firm.bust([firm.ada, firm.ben], **card(name, 3))
    firm.skip(firm.ada)
    attack(firm, name, firm.ada)
    owed = answers(firm, lambda prompt: 5 if prompt.character_id == firm.ghost.id else 1)
    the_same_in_every_order(firm, [*owed, partial(firm.shoot, firm.ben, 10)])


@pytest.mark.parametrize("first", ["Zap", FROG, "Soul-Sucking"])
@pytest.mark.parametrize("second", ON_PEOPLE)
def test_when_two_ghosts_go_for_one_victim(firm, first, second):
    firm.bust([firm.ada], **card(first, 4))
    attack(firm, first, firm.ada, plan={"form": "a newt"})
    firm.ghost = staging.add_ghost(firm.gm, firm.encounter, firm.card("Lurker", **card(second, 4))).made(
        Ghost
    )
    attack(firm, second, firm.ada, freely=True)
    zap = firm.prompt(firm.ada).id if first == "Zap" else None  # Weathering it is what halves her Cool.
    the_same_in_every_order(firm, answers(firm, lambda prompt: 5 if prompt.id == zap else 1))


@pytest.mark.parametrize("name", ON_PEOPLE)
def test_when_a_victim_also_owes_a_holding_roll(firm, name):
    held = firm.bust([firm.ada, firm.ben], power=2)
    rulings.set_hold(firm.gm, firm.place(held), [firm.ada, firm.ben])
    firm.end_round("5 5")
    firm.ghost = staging.add_ghost(firm.gm, firm.encounter, firm.card("Lurker", **card(name, 4))).made(Ghost)
    attack(firm, name, firm.ada, freely=True)
    moves = answers(firm, lambda prompt: 5 if prompt.character_id == firm.ben.id else 1)
    the_same_in_every_order(firm, moves)


def test_a_distraction_takes_no_die_from_a_roll_already_begun(firm):
    firm.house_rules(real_dice="always", teamwork="on")
    firm.bust(**card("Paralyze", 3))
    attack(firm, "Paralyze", firm.ada)
    next_rolls("5 5 5")
    teamwork.distract(firm.gm, firm.place(firm.ben), firm.place(firm.ghost))
    the_same_in_every_order(
        firm, answers(firm, lambda prompt: 2 if prompt.character_id == firm.ghost.id else 1)
    )


@pytest.mark.parametrize("shot", [10, 20], ids=["hit", "catch"])
def test_a_hit_while_the_victim_is_still_rolling_starts_the_thaw(firm, shot):
    firm.bust([firm.ada, firm.ben], **card("Paralyze", 3))
    attack(firm, "Paralyze", firm.ada)
    firm.skip(firm.ada)
    firm.shoot(firm.ben, shot)
    resist(firm, firm.ada, 3)
    assert firm.log().endswith("Ada begins to thaw: one more round.")
    next_round(firm, 2)
    assert (firm.log().count("Ada loses this action"), firm.effects(firm.ada)) == (1, [])


def test_someone_turned_into_a_frog_in_her_own_step_still_fires_in_it(firm):
    firm.bust([firm.ada], **card(FROG, 3))
    attack(firm, FROG, firm.ada)
    resist(firm, firm.ada, 3)
    assert firm.log(firm.players[0]).endswith("Ada’s result waits for the rest of this moment.")
    firm.shoot(firm.ada, 10)
    assert (fresh(firm.ghost).power, firm.effects(firm.ada)) == (2, ["Turned into a frog"])


@pytest.mark.parametrize("name", ["Possess", "Soul-Sucking", "Paralyze"])
def test_a_victim_who_is_still_rolling_counts_toward_the_limit(firm, name):
    firm.bust(**card(name, 1))
    attack(firm, name, firm.ada, freely=True)
    with pytest.raises(Refusal, match=r"its last|1 victim at most"):
        attack(firm, name, firm.ben, freely=True)


def test_a_volley_takes_no_die_from_a_solid_ghosts_open_brawl(firm):
    firm.bust([firm.ada, firm.ben], power=6, materialized=True)
    if "Grimble" in firm.up():
        firm.skip(firm.ghost)
    attacks.brawl(firm.players[0], firm.place(firm.ada), firm.place(firm.ghost))

    def fire():
        firm.shoot(firm.ben, 25)
        if dodge := Prompt.objects.filter(kind="shot", answered=False).first():
            rolls.decline_prompt(firm.gm, dodge)

    the_same_in_every_order(firm, [*answers(firm, lambda prompt: 5), fire])


def test_a_ghost_cannot_come_to_hold_another(firm):
    first = firm.bust(power=9)
    other = staging.add_ghost(firm.gm, firm.encounter, firm.card("Lurker", power=1)).made(Ghost)
    with pytest.raises(Refusal, match="Only people"):
        attacks.shoot(firm.gm, firm.place(first), firm.place(other))
