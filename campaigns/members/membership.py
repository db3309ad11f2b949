"""Who sits at the table. None of this can be undone, and no link ever enters the log."""

from dataclasses import replace
from uuid import UUID, uuid4, uuid5

from django.db import transaction
from django.utils.crypto import salted_hmac

from accounts.models import User, new_token
from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.engine.table import Gone
from campaigns.log.events import Kind
from campaigns.log.wording import GHOSTMASTER_ONLY, fold
from campaigns.models import Campaign, Knock, Member
from rules.house import HouseRules
from rules.refusal import Refusal
from toolkit.wires import Hook

MOST_MEMBERS = 100
# With the founder, outside any command.
founded_as_a_business: Hook[[Member]] = Hook("a campaign is founded as a business")
member_removed: Hook[[Game, Member]] = Hook("a member is removed")


@transaction.atomic
def found_campaign(user: User | None, name: str, city: str = "", rules: HouseRules | None = None) -> Member:
    rules = rules or HouseRules()
    # The business is switched on by the command that opens its books.
    campaign = Campaign.objects.create(name=name, city=city, house_rules=replace(rules, business="off"))
    founder = Member.objects.create(
        campaign=campaign,
        user=user,
        name=user.username[:80] if user else "Ghostmaster",
        is_ghostmaster=True,
        is_founder=True,
    )
    arrive(founder, f"{name} opens for business.")
    if rules.business == "on":
        founded_as_a_business(founder)
    return founder


@transaction.atomic
def join(campaign: Campaign, name: str, key: str = "", user: User | None = None) -> Member:
    """The key decides the seat's id and first link, so a second tap on Join finds the same seat.

    Once that link has been replaced, the key opens nothing.
    """
    campaign = Campaign.objects.select_for_update(no_key=True).get(pk=campaign.pk)
    id_ = uuid5(campaign.id, key) if key else uuid4()
    token = (
        salted_hmac("first link", id_.hex + key, algorithm="sha256").hexdigest()[:32] if key else new_token()
    )
    if first := Member.objects.filter(id=id_).first():
        if first.removed or first.name != name or first.token != token:
            raise Refusal("This page is out of date. Open the link again.")
        return first
    _check_room_for(name, campaign)
    member = Member.objects.create(id=id_, campaign=campaign, name=name, user=user, token=token)
    Campaign.objects.filter(id=campaign.id).revise()
    arrive(member, f"{name} joins the table.")
    return member


def _check_room_for(name: str, campaign: Campaign, instead_of: UUID | None = None) -> None:
    names = [fold(each.name) for each in campaign.members.filter(removed=False) if each.id != instead_of]
    if fold(name) in names:
        raise Refusal(f"{name} is already at this table.")
    if len(names) >= MOST_MEMBERS:
        raise Refusal(f"A table seats at most {MOST_MEMBERS}.")


def _seated(game: Game, member: UUID) -> Member:
    found = Member.objects.filter(campaign=game.campaign, id=member, removed=False, is_the_app=False).first()
    if found is None:
        raise Gone
    return found


@command("arrive", players=True, undoable=False)
def arrive(game: Game, announcement: str) -> None:
    game.say(Kind.TABLE, announcement)


@command("add_member", host=True, undoable=False)
def add_member(game: Game, name: str, is_ghostmaster: bool = False) -> None:
    if is_ghostmaster:
        game.check_ghostmaster("appoint another")
    _check_room_for(name, game.campaign)
    Member.objects.create(campaign=game.campaign, name=name, is_ghostmaster=is_ghostmaster)
    game.say(Kind.TABLE, f"{name} gets a seat as {'a co-Ghostmaster' if is_ghostmaster else 'a player'}.")


@command("rename_member", players=True, undoable=False)
def rename_member(game: Game, member: UUID, name: str) -> None:
    renamed = _seated(game, member)
    if renamed != game.member:
        if not game.seat.is_host:
            game.check_ghostmaster("rename someone else")
        if renamed.is_founder:
            raise Refusal("The founder chooses their own name.")
    _check_room_for(name, game.campaign, instead_of=member)
    if name != renamed.name:
        Member.objects.filter(id=member).update(name=name)
        game.say(Kind.TABLE, f"{renamed.name} now goes by {name}.")


@command("remove_member", host=True, undoable=False, while_archived=True)
def remove_member(game: Game, member: UUID) -> None:
    leaving = _seated(game, member)
    if leaving.is_founder or leaving == game.member:
        raise Refusal("You cannot remove yourself, or the Ghostmaster who founded the campaign.")
    leaving.removed = True
    leaving.save(update_fields=["removed"])
    member_removed(game, leaving)
    game.say(Kind.TABLE, f"{leaving.name} leaves the table.")


def _end_link(member: Member) -> None:
    """Sessions hold a proof of the token, so they end with it."""
    Member.objects.filter(id=member.id).update(token=new_token())
    Knock.objects.filter(member=member).delete()


@command("reissue_link", host=True, undoable=False, while_archived=True)
def reissue_link(game: Game, member: UUID, keep_account: bool = False) -> None:
    """Whoever had the old link could have attached the account, so it goes too unless it is vouched for."""
    holder = _seated(game, member)
    if holder.is_founder or holder == game.member:
        raise Refusal("Your own link, and the founder’s, cannot be replaced from here.")
    _end_link(holder)
    news = f"{holder.name} gets a new personal link."
    if holder.user_id and not keep_account:
        Member.objects.filter(id=member).update(user=None)
        news += " Their account no longer opens the seat."
    game.say(Kind.TABLE, news, needs=GHOSTMASTER_ONLY)


@command("renew_own_link", players=True, undoable=False, while_archived=True)
def renew_own_link(game: Game) -> None:
    _end_link(game.member)
    if game.member.has_link:
        game.say(Kind.TABLE, f"{game.member.name} gets a new personal link.", needs=GHOSTMASTER_ONLY)


def after_saving_an_account(instance: User, created: bool, **kwargs: object) -> None:
    """A new password, wherever it was set, also signs out the browsers that came to its seats by link."""
    if instance.has_new_password and not created:
        for member in instance.member_set.filter(removed=False).select_related("campaign"):
            (_end_link if member.campaign.deleted else renew_own_link)(member)


@command("reissue_join_link", host=True, undoable=False, while_archived=True)
def reissue_join_link(game: Game) -> None:
    game.campaign.join_token = new_token()
    Knock.objects.filter(member__campaign=game.campaign).delete()
    game.say(Kind.TABLE, "The join link is replaced.", needs=GHOSTMASTER_ONLY)


@command("attach_account", players=True, undoable=False)
def attach_account(game: Game, user: User) -> None:
    if game.member.user_id:
        raise Refusal("This seat already belongs to an account.")
    if game.campaign.members.filter(user=user, removed=False).exists():
        raise Refusal("Your account already has a seat at this table.")
    Member.objects.filter(id=game.member.id).update(user=user)
    if game.member.is_founder:
        _end_link(game.member)


@command("rename_campaign", host=True, undoable=False)
def rename_campaign(game: Game, name: str, city: str = "") -> None:
    game.campaign.name, game.campaign.city = name, city
    game.say(Kind.TABLE, f"The franchise is now {name}{f', of {city}' if city else ''}.")
