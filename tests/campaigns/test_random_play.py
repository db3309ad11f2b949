"""Plays random commands, then undoes them all."""

from collections import Counter

from django.apps import apps
from django.db import transaction
from django.http import QueryDict
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

from adventures.case_files.commands import Share, close_adventure, edit_adventure, plan_adventure
from campaigns.engine.table import Table
from campaigns.engine.undo import clashes, standing
from campaigns.log import history
from campaigns.models import Adventure, Campaign, Tracked
from characters import prompts, roster
from characters.clock import advance_clock
from characters.commands import advancement, injuries, kit, offers, people, rolls, suggestions
from characters.commands.effects import add_effect, end_effect
from characters.models import Character, Decision, Effect, Gear, Offer, Person, Prompt
from characters.rolling import Choice
from director import models as orders
from director.orders import commands as by_post
from encounters.behaviours import materialize, suck_soul, touch
from encounters.commands import attacks, rulings, staging, turns
from encounters.fight import Fight
from encounters.gear import inventing, loadout, playing, readings
from encounters.haunting import fates, resisting, using
from encounters.haunting.attempt import Plan
from encounters.models import Encounter, Participant
from encounters.teamwork import commands as teamwork
from franchise import cash_book, downtime, reputation, shopping
from franchise.models import Activity, Installed, Proposal
from ghosts.commands import secrets
from ghosts.commands.abilities import remove_ability, write_ability
from ghosts.models import Ability, Ghost, GhostCard, Grid
from journal.commands import put_away, show_handout, write_page
from journal.models import Page
from live.regions import Renderer
from rules.brownie_points import Grade
from rules.dice import RandomDice
from rules.gadgets import Task
from rules.pools import TRAITS, Talent
from rules.refusal import Refusal
from screens.game_night import page
from tests.support import dice, gadgets

TRACKED = [model for model in apps.get_models() if issubclass(model, Tracked)]


def state(firm):
    rows = {model: list(model.objects.filter(campaign=firm.id).order_by("pk").values()) for model in TRACKED}
    return rows, Campaign.objects.values(*Campaign.TRACKED).get(pk=firm.id)


def moves(firm, chance):
    """Commands with plausible arguments. One that finds nothing to act on raises IndexError."""
    table, gm, pick, number = firm.table, firm.gm, chance.choice, chance.randint
    stars, places = roster.stars(table), table.all(Participant)
    ghosts = {ghost.id for ghost in table.all(Ghost)}
    targets = [place for place in places if place.character_id in ghosts]
    ready = [place for place in places if place.may_act]
    wounds = [effect for effect in table.all(Effect) if effect.kind == injuries.WOUND]
    choice = Choice(points=pick([0, 0, 1, 4]), explanation="Luck")
    star, trait = pick(stars or firm.stars), pick(TRAITS)

    def one(model):
        return pick(table.all(model))

    def end_round():
        encounter = one(Encounter)
        return turns.end_round(gm, encounter, encounter.round)

    def take_injury():
        wound = pick(wounds)
        return injuries.take_injury(gm, wound, Counter(chance.choices(TRAITS, k=wound.amount)))

    def accept():
        offer = one(Offer)
        return offers.accept_offer(gm, offer, offer.points)

    def lessen_failure():
        return offers.offer_for_failure(
            gm, star, pick(list(offers.recent_failures(firm.seat(), star))), 1, "Luck"
        )

    def haunt():
        ghost = one(Ghost)
        ability = pick(ghost.repertoire)
        plan = Plan("A vase", 8, feeds=pick(suck_soul.feedable(ghost) or [""]), form="A frog", until="A kiss")
        victims = [one(Person)] * ability.takes_victims
        return using.use_ability(
            gm, ghost, ability.name, victims, plan, freely=True, overrule=pick([True, False])
        )

    def reveal_reading():
        offer = pick([each for each in table.all(Decision) if each.kind == Decision.Kind.READING])
        return readings.reveal_reading(gm, offer, [pick(["touch", "lore"])])

    def pick_a_suggestion():
        decision = pick([each for each in table.all(Decision) if each.box])
        return suggestions.pick_suggestion(gm, decision, pick(decision.box.suggestions).id, tip=True)

    def pack():
        return loadout.pack(gm, star, [each.id for each in loadout.options(table, star)[:8] if number(0, 3)])

    def give_orders():
        place = pick([each for each in places if each.character_id == star.id])
        ticks = ("waits_for_volley", "fires_once_caught", "passes", "holds", "dodges", "resists")
        ticked = {name: number(0, 2) > 0 for name in ticks}
        target = pick([None, *(each.id for each in targets * 3)])
        plan = orders.Intentions(target, points=choice.points, explanation="Luck", **ticked)
        return by_post.give_orders(firm.player_of(star), place, plan)

    def correct_a_fee():
        job = pick(list(Adventure.objects.filter(campaign=firm.id)))
        return edit_adventure(gm, job, {"fee": (job.fee, number(0, 5000))})

    often = [
        give_orders,
        haunt,
        lambda: attacks.shoot(gm, pick(ready), pick(targets), choice),
        lambda: rolls.answer_prompt(gm, pick(prompts.waiting(table)), choice),
        lambda: turns.pass_turn(gm, pick(ready)),
        end_round,
    ]
    return often * 4 + [
        lambda: rolls.roll(firm.player_of(star), star, choice, pick([None, 10, 25])),
        lambda: rolls.call_for_roll(gm, stars, (trait.label,), 12, hidden=True),
        lambda: rolls.oppose(gm, star, pick(roster.everyone(table)), ("Cool",), ("Brains",)),
        lambda: rolls.withdraw_prompt(gm, pick(prompts.waiting(table))),
        lambda: rolls.decline_prompt(gm, pick(prompts.waiting(table))),
        lambda: rolls.judge(gm, one(Decision), 10),
        lambda: rolls.record_complication(gm, one(Decision), "Oops"),
        lambda: advancement.award(gm, star, number(-25, 40), "Why not"),
        lambda: advancement.sacrifice(gm, star, trait),
        lambda: advancement.raise_trait(gm, star, trait, "Practice"),
        lambda: advancement.buy_talent(gm, star, Talent(f"Knack {number(1, 3)}", trait), "Practice"),
        lambda: injuries.injure(gm, one(Person), number(1, 6)),
        lambda: injuries.admit(gm, star, number(1, 3)),
        lambda: offers.offer_for_injury(gm, pick(wounds), 1, 2, "Luck"),
        lambda: offers.name_price(gm, one(Offer), 3),
        lambda: offers.decline_offer(gm, one(Offer)),
        take_injury,
        accept,
        lessen_failure,
        lambda: add_effect(gm, pick(roster.everyone(table)), "Stunned", disables=True, rounds=number(1, 2)),
        lambda: add_effect(gm, star, "Queasy", (trait,), -1, minutes=90),
        lambda: end_effect(gm, one(Effect)),
        lambda: advance_clock(gm, pick([30, 1440, 20_000])),
        lambda: plan_adventure(gm, "A job", begin=True, fee=number(0, 3000)),
        lambda: close_adventure(
            gm, one(Adventure), pick(list(Grade)), dict.fromkeys(stars, Share()), True, True
        ),
        lambda: firm.house_rules(
            real_dice=pick(["always", "allowed"]), ghost_dodging=pick(["all", "materialized"])
        ),
        lambda: firm.star("Recruit", moves=number(1, 5)),
        lambda: people.retire(gm, one(Person)),
        lambda: kit.toast_item(gm, star, pick(star.kit).id),
        lambda: staging.add_bystander(gm, one(Encounter)),
        lambda: staging.add_ghost(gm, one(Encounter), one(GhostCard), number(1, 9), pick([(), ["seen"]])),
        lambda: staging.add_participants(gm, one(Encounter), [star]),
        lambda: staging.remove_participant(gm, pick(places)),
        lambda: staging.prepare_encounter(gm, "Elsewhere", [star]),
        lambda: pick([staging.start_encounter, staging.pause_encounter, staging.end_encounter])(
            gm, one(Encounter)
        ),
        lambda: staging.start_encounter(gm, one(Encounter)),
        lambda: secrets.reveal_ghost(gm, one(Ghost), pick([["seen"], ["name", "power"], []])),
        lambda: attacks.shoot(gm, pick(ready), pick(places), choice),
        lambda: attacks.brawl(gm, pick(ready), pick(places), choice),
        lambda: turns.hold_fire(gm, pick(ready), pick(targets)),
        lambda: turns.let_go(gm, pick(places)),
        lambda: rulings.set_power(gm, one(Ghost), number(0, 4)),
        lambda: rulings.set_hold(gm, pick(targets), [star], number(0, 3)),
        lambda: rulings.set_acted(gm, pick(places), pick([True, False])),
        lambda: rulings.set_initiative(gm, pick(places), number(0, 7)),
        lambda: touch.touch(gm, one(Ghost), star, avoids=pick([True, False])),
        lambda: materialize.materialize(gm, one(Ghost), number(1, 3), freely=True),
        lambda: resisting.allow_a_roll(gm, one(Effect), [star]),
        lambda: fates.meet_fate(gm, one(Ghost), pick(["fled", "dispelled", "destroyed"])),
        lambda: pick([fates.set_loose, fates.empty_trap])(gm, one(Ghost)),
        lambda: fates.fail_grid(gm, Grid.Status.DESTROYED),
        lambda: fates.restore_grid(gm),
        lambda: pick([show_handout, put_away])(gm, pick(firm.handouts)),
        lambda: show_handout(gm, pick(firm.handouts)),
        lambda: write_ability(gm, name=pick(["Wail", "wail"])),
        lambda: remove_ability(gm, one(Ability)),
        lambda: rolls.withdraw_group(gm, pick(prompts.waiting(table))),
        lambda: suck_soul.hand_back(gm, one(Effect)),
        correct_a_fee,
        lambda: cash_book.enter_by_hand(gm, number(-2000, 9000), "Why not"),
        lambda: shopping.propose(firm.player_of(star), star, pick(shopping.wares(table))),
        lambda: shopping.approve(gm, one(Proposal), pick([True, False])),
        lambda: shopping.decline(gm, one(Proposal)),
        lambda: shopping.buy(gm, pick(shopping.wares(table)[:15]), star, pick([True, False])),
        lambda: shopping.remove_upgrade(gm, one(Installed)),
        lambda: reputation.rule_on_reputation(gm, number(-3, 3), "Gossip"),
        lambda: downtime.pick(gm, star, pick(Activity.in_force(table.campaign)).undertaking),
        lambda: downtime.pass_the_week(gm),
        lambda: firm.house_rules(business=pick(["on", "on", "off"])),
        lambda: teamwork.help_teammate(gm, pick(ready), pick(places), "A leg up", choice),
        lambda: teamwork.distract(gm, pick(ready), pick(targets), choice),
        lambda: teamwork.throw_trap(gm, pick(ready), pick(targets), choice),
        lambda: readings.take_reading(firm.player_of(star), star, pick([None, *table.all(Ghost)]), choice),
        reveal_reading,
        lambda: readings.answer_sweep(gm, one(Decision), pick([True, False])),
        lambda: pick([playing.roll_with_item, playing.ask_to_use_item])(
            gm, star, pick(star.kit).id, "Swing it"
        ),
        lambda: playing.answer_request(gm, one(Decision), True),
        lambda: playing.roll_for_request(gm, one(Decision), (trait.label,), 10),
        lambda: playing.reward_goal(gm, star),
        pack,
        lambda: gadgets.hand_over(firm, star, pick(list(Task)), number(1, 3)),
        lambda: gadgets.propose(firm, star, pick(list(Task)), number(1, 3)),
        lambda: pick([inventing.agree_to_gadget, inventing.turn_down_gadget])(gm, one(Decision)),
        lambda: suggestions.suggest_complication(firm.player_of(star), one(Decision), "Bees"),
        pick_a_suggestion,
        lambda: by_post.cancel_orders(gm, pick(places)),
        lambda: by_post.let_rounds_end(gm, one(Encounter)),
        lambda: pick([by_post.let_rounds_end, by_post.end_rounds_by_hand])(gm, one(Encounter)),
        lambda: rulings.resolve_volley(gm, pick(targets)),
        lambda: firm.undo(pick(list(standing(firm.campaign).filter(number__gt=firm.start)))),
        lambda: firm.undo(pick(list(standing(firm.campaign).filter(number__gt=firm.start)))),
    ]


def check_the_table(table):
    assert clashes(table) == {}
    assert len(table.all(Page)) <= 1
    for fight in Fight.running(table):
        for holder in (holder for each in fight.everyone() if each.hold for holder in each.hold.holders):
            place, person = fight.place_of(holder), table.get(Person, holder)
            assert not roster.is_disabled(table, person)
            assert place.armed_by_ruling or roster.gear_in_hand(table, person, Gear.Kind.STREAM)
    things = [item.id for person in table.all(Person) for item in (*person.kit, *person.locker)]
    assert len(things) == len(set(things))
    for prompt in table.all(Prompt):
        assert not table.get(Character, prompt.character_id).gone


def test_the_ledgers_always_reconcile_and_undoing_everything_restores_the_start(firm, monkeypatch):
    firm.card("Know-all", power=13, abilities=tuple(Ability.objects.values_list("name", flat=True)))
    abilities = Ability.objects.exclude(name="Soul-Sucking").values_list("name", flat=True)
    firm.bust(power=5, touch="slime", abilities=tuple(abilities))
    firm.house_rules(teamwork="on", business="on", gadgets="on", suggestions="on")
    firm.handouts = [write_page(firm.gm, title).made(Page) for title in "AB"]
    firm.start, at_start, played = firm.campaign.entries_logged, state(firm), Counter()

    renderer = Renderer({"campaign_id": firm.id})

    class Play(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.savepoint = transaction.savepoint()

        @rule(chance=st.randoms(use_true_random=True))
        def play(self, chance):
            monkeypatch.setattr(dice.script, "then", RandomDice(chance))
            for move in chance.sample(possible := moves(firm, chance), len(possible)):
                try:
                    played[getattr(move(), "kind", "")] += 1
                    break
                except Refusal:
                    continue
                except IndexError as error:
                    if "empty sequence" not in str(error):
                        raise
            assert firm.mismatches() == []
            check_the_table(firm.table)
            for member in (firm.gm, firm.players[0]):
                assert renderer.page(page.regions(firm.seat(member), QueryDict()))

        def teardown(self):
            try:
                kept, reloaded = firm.table, Table(firm.campaign)
                for model in (Person, Ghost, Participant, Effect):
                    assert [_fields(row) for row in kept.all(model)] == [
                        _fields(row) for row in reloaded.all(model)
                    ]
                while (last := history.last_undoable(firm.table)).number > firm.start:
                    firm.undo(last)
                assert state(firm) == at_start
                assert cash_book.cash(firm.table) == 0
                assert firm.mismatches() == []
            finally:
                transaction.savepoint_rollback(self.savepoint)

    # Each step is seeded as a whole, which leaves shrinking nothing to simplify.
    brief = settings(max_examples=6, stateful_step_count=50, phases=[Phase.generate])
    run_state_machine_as_test(Play, settings=brief)
    assert len(played) > 25


def _fields(row):
    return [getattr(row, field.attname) for field in row._meta.concrete_fields]
