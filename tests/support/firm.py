"""One cast for every test: a Ghostmaster, three players with a Star each, and shortcuts to the commands."""

from django.test import Client
from django.urls import reverse

from campaigns.engine.table import Table
from campaigns.engine.undo import undo
from campaigns.log import history
from campaigns.members.seats import Seat
from campaigns.models import Campaign, Entry
from campaigns.web.house_rules import change_house_rules
from characters import audit, prompts, roster
from characters.commands import rolls
from characters.rolling import Choice
from encounters.commands import attacks, staging, turns
from encounters.models import Encounter, Participant
from franchise import audit as cash_audit
from ghosts.models import Ghost
from rules.pools import Talent, Trait, Use
from tests.support.dice import next_rolls, totalling
from tests.support.factories import ExtraFactory, FounderFactory, GhostCardFactory, PlayerFactory, StarFactory

FIRE_WEAPON = Talent("Fire Weapon", Trait.MOVES, uses=(Use.SHOOTING,))


def fresh(row):
    return type(row)._base_manager.get(pk=row.pk)


class Firm:
    """Ada, Ben and Cy have 3 in every Trait, Fire Weapon 6 and 20 Brownie Points."""

    def __init__(self, name="Spook Shifters"):
        self.gm = FounderFactory(name=name)
        self.id = self.gm.campaign_id
        self.players = [PlayerFactory(campaign=self.campaign, name=f"Player {seat}") for seat in "ABC"]
        self.stars = [
            self.star(name, player) for name, player in zip(("Ada", "Ben", "Cy"), self.players, strict=True)
        ]
        self.ada, self.ben, self.cy = self.stars

    @property
    def campaign(self):
        return Campaign.objects.get(pk=self.id)

    @property
    def table(self):
        return Table.of(self.campaign)

    def seat(self, member=None):
        return Seat(self.table, member or self.gm)

    def player_of(self, character):
        return self.table.members.get(getattr(fresh(character), "player_id", None), self.gm)

    def star(self, name, player=None, talents=(FIRE_WEAPON,), points=None, **traits):
        return StarFactory(by=self.gm, name=name, player=player, talents=talents, points=points, **traits)

    def extra(self, name="Janitor", **traits):
        return ExtraFactory(by=self.gm, name=name, **traits)

    def card(self, name="Grimble", **fields):
        return GhostCardFactory(by=self.gm, name=name, **fields)

    def house_rules(self, **changes):
        rules = self.campaign.house_rules
        change_house_rules(self.gm, {name: (getattr(rules, name), new) for name, new in changes.items()})

    def bust(self, team=None, known=("name", "power"), **card):
        """Starts an encounter with one ghost, as `self.encounter` and `self.ghost`."""
        team = self.stars if team is None else team
        self.encounter = staging.prepare_encounter(self.gm, "The cellar", team).made(Encounter)
        self.ghost = staging.add_ghost(self.gm, self.encounter, self.card(**card), known=known).made(Ghost)
        staging.start_encounter(self.gm, self.encounter)
        return self.ghost

    def place(self, character):
        return Participant.objects.get(character=character)

    def up(self):
        places = Participant.objects.filter(campaign=self.id, status="up").select_related("character")
        return sorted(place.character.name for place in places)

    def skip(self, *characters):
        for character in characters:
            turns.pass_turn(self.gm, self.place(character))

    def shoot(self, star, total, *then, at=None, ghost=False):
        """A shot with six dice. `then` are the rolls that it sets off."""
        next_rolls(totalling(total, 6, ghost), *then)
        return attacks.shoot(self.player_of(star), self.place(star), self.place(at or self.ghost))

    def end_round(self, *rolls):
        next_rolls(*rolls)
        return turns.end_round(self.gm, self.encounter, fresh(self.encounter).round)

    def prompt(self, character):
        return next((each for each in prompts.waiting(self.table) if each.character_id == character.id), None)

    def answer(self, character, *faces, **choice):
        next_rolls(*faces)
        return rolls.answer_prompt(self.player_of(character), self.prompt(character), Choice(**choice))

    def pools(self, character):
        return {pool.name: pool.dice for pool in roster.pools_of(self.table, fresh(character))}

    def effects(self, character):
        return [effect.name for effect in roster.effects_on(self.table, character)]

    def undo(self, entry=None):
        return undo(self.gm, (entry or history.last_undoable(self.table)).id)

    def log(self, member=None):
        """Every line that this member sees, oldest first, one to a line."""
        records = history.records(Entry.objects.filter(campaign=self.id), newest_first=False)
        return "\n".join(
            line.text for entry in history.seen(self.seat(member), records) for line in entry.lines
        )

    def mismatches(self):
        return [*audit.mismatches(self.campaign), *cash_audit.mismatches(self.campaign)]

    def url(self, name, *rows):
        return reverse(name, args=[self.id, *(getattr(row, "id", row) for row in rows)])

    def browser(self, member=None, htmx=True):
        client = Client(headers={"HX-Request": "true"} if htmx else {})
        client.post(fresh(member or self.gm).personal_link)
        return client
