"""Users, campaigns, content and characters, made by the same commands as in play, so each is logged.

`by` is the member who gives the command. Left out, it is the Ghostmaster of a new campaign.
"""

from factory import Factory, Sequence, SubFactory, Trait

from accounts.models import User
from campaigns.members import membership
from campaigns.models import Campaign, Member
from characters.commands import people
from characters.models import CatalogueTalent, Gear, Person
from ghosts.commands.abilities import write_ability
from ghosts.commands.cards import write_card
from ghosts.models import Ability, GhostCard
from rules import pools
from screens.settings.content import add_content


class UserFactory(Factory):
    class Meta:
        model = User

    class Params:
        owner = Trait(is_staff=True, is_superuser=True)

    username = Sequence(lambda n: f"user{n}")

    @classmethod
    def _create(cls, model, **fields):
        return User.objects.create_user(**fields)


class FounderFactory(Factory):
    """A new campaign, as its founding Ghostmaster. `name` is the campaign's."""

    class Meta:
        model = Member

    user = None
    name = Sequence(lambda n: f"Franchise {n}")

    @classmethod
    def _create(cls, model, **fields):
        return membership.found_campaign(**fields)


class CampaignFactory(FounderFactory):
    class Meta:
        model = Campaign

    @classmethod
    def _create(cls, model, **fields):
        return super()._create(model, **fields).campaign


class PlayerFactory(Factory):
    class Meta:
        model = Member

    campaign = SubFactory(CampaignFactory)
    name = Sequence(lambda n: f"Player {n}")

    @classmethod
    def _create(cls, model, **fields):
        return membership.join(**fields)


class CommandFactory(Factory):
    by = SubFactory(FounderFactory)

    @classmethod
    def _create(cls, model, by, **fields):
        return cls.command(by, **fields).made(model)


def _scores(fields):
    return {trait: fields.pop(trait) for trait in pools.TRAITS}


class StarFactory(CommandFactory):
    class Meta:
        model = Person

    name = Sequence(lambda n: f"Star {n}")
    brains = muscles = moves = cool = 3
    talents = ()
    player = None
    out_of_bounds = True

    @staticmethod
    def command(by, player, **fields):
        scores = _scores(fields)
        return people.make_star(by, scores=scores, player=player and player.id, **fields)


class ExtraFactory(CommandFactory):
    class Meta:
        model = Person

    name = Sequence(lambda n: f"Extra {n}")
    brains = muscles = moves = cool = 2

    @staticmethod
    def command(by, **fields):
        scores = _scores(fields)
        return people.make_extra(by, scores=scores, **fields)


class GhostCardFactory(CommandFactory):
    class Meta:
        model = GhostCard

    name = Sequence(lambda n: f"Ghost {n}")
    brains = cool = 1
    power = 6
    touch = "nothing"
    # Nicknamed Captain Bedsheet, and then Son of Bedsheet.
    face = "bone-sheet-none-wail-hollow-conductor-none"

    command = staticmethod(write_card)


class AbilityFactory(CommandFactory):
    class Meta:
        model = Ability

    name = Sequence(lambda n: f"Ability {n}")

    command = staticmethod(write_ability)


class ContentFactory(CommandFactory):
    @classmethod
    def command(cls, by, **fields):
        return add_content(by, cls._meta.model, **fields)


class TalentFactory(ContentFactory):
    class Meta:
        model = CatalogueTalent

    name = Sequence(lambda n: f"Talent {n}")
    trait = pools.Trait.BRAINS


class GearFactory(ContentFactory):
    class Meta:
        model = Gear

    name = Sequence(lambda n: f"Gear {n}")
