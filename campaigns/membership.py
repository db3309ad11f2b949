"""Who sits at the table. None of this can be undone, and no link ever enters the log."""

from uuid import UUID, uuid4, uuid5

from django.db import transaction

from accounts.models import User, new_token
from campaigns.boundary import command
from campaigns.events import Kind
from campaigns.game import Game
from campaigns.models import Campaign, Member
from campaigns.table import Gone
from campaigns.wires import Moment
from campaigns.wording import GHOSTMASTER_ONLY, fold
from rules.refusal import Refusal

MOST_MEMBERS = 100
member_removed: Moment[[Game, Member]] = Moment("a member is removed")


@transaction.atomic
def found_campaign(user: User | None, name: str, city: str = "") -> Member:
    campaign = Campaign.objects.create(name=name, city=city)
    founder = Member.objects.create(
        campaign=campaign,
        user=user,
        name=user.username[:80] if user else "Ghostmaster",
        is_ghostmaster=True,
        is_founder=True,
    )
    arrive(founder, f"{name} opens for business.")
    return founder


@transaction.atomic
def join(campaign: Campaign, name: str, key: str = "", user: User | None = None) -> Member:
    """The key decides the seat's id, so a second tap on Join finds the seat that the first one made."""
    campaign = Campaign.objects.select_for_update(no_key=True).get(pk=campaign.pk)
    id_ = uuid5(campaign.id, key) if key else uuid4()
    if first := Member.objects.filter(id=id_).first():
        if first.removed or first.name != name:
            raise Refusal("This page is out of date. Open the link again.")
        return first
    _check_room_for(name, campaign)
    member = Member.objects.create(id=id_, campaign=campaign, name=name, user=user)
    campaign.revision = uuid4()  # Any table in memory has no such member.
    campaign.save(update_fields=["revision"])
    arrive(member, f"{name} joins the table.")
    return member


def _check_room_for(name: str, campaign: Campaign) -> None:
    names = [fold(taken) for taken in campaign.members.filter(removed=False).values_list("name", flat=True)]
    if fold(name) in names:
        raise Refusal(f"{name} is already at this table. If that is you, ask the Ghostmaster for your link.")
    if len(names) >= MOST_MEMBERS:
        raise Refusal(f"A table seats at most {MOST_MEMBERS}.")


def _seated(game: Game, member: UUID) -> Member:
    found = Member.objects.filter(campaign=game.campaign, id=member, removed=False).first()
    if found is None:
        raise Gone
    return found


@command("arrive", players=True, undoable=False)
def arrive(game: Game, announcement: str) -> None:
    game.say(Kind.TABLE, announcement)


@command("add_member", undoable=False)
def add_member(game: Game, name: str, is_ghostmaster: bool = False) -> None:
    _check_room_for(name, game.campaign)
    Member.objects.create(campaign=game.campaign, name=name, is_ghostmaster=is_ghostmaster)
    game.say(Kind.TABLE, f"{name} gets a seat as {'a co-Ghostmaster' if is_ghostmaster else 'a player'}.")


@command("remove_member", undoable=False)
def remove_member(game: Game, member: UUID) -> None:
    leaving = _seated(game, member)
    if leaving.is_founder or leaving == game.member:
        raise Refusal("You cannot remove yourself, or the Ghostmaster who founded the campaign.")
    leaving.removed = True
    leaving.save(update_fields=["removed"])
    member_removed(game, leaving)
    game.say(Kind.TABLE, f"{leaving.name} leaves the table.")


@command("reissue_link", undoable=False)
def reissue_link(game: Game, member: UUID) -> None:
    holder = _seated(game, member)
    if holder.is_founder or holder == game.member:
        raise Refusal("Your own link, and the founder’s, cannot be replaced from here.")
    holder.token = new_token()
    holder.save(update_fields=["token"])
    game.say(Kind.TABLE, f"{holder.name} gets a new personal link.", needs=GHOSTMASTER_ONLY)


@command("reissue_join_link", undoable=False)
def reissue_join_link(game: Game) -> None:
    game.campaign.join_token = new_token()
    game.say(Kind.TABLE, "The join link is replaced.", needs=GHOSTMASTER_ONLY)


@command("attach_account", players=True, undoable=False)
def attach_account(game: Game, user: User) -> None:
    if game.member.user_id:
        raise Refusal("This seat already belongs to an account.")
    if game.campaign.members.filter(user=user, removed=False).exists():
        raise Refusal("Your account already has a seat at this table.")
    Member.objects.filter(id=game.member.id).update(user=user)


@command("rename_campaign", undoable=False)
def rename_campaign(game: Game, name: str, city: str = "") -> None:
    game.campaign.name, game.campaign.city = name, city
    game.say(Kind.TABLE, f"The franchise is now {name}{f', of {city}' if city else ''}.")
