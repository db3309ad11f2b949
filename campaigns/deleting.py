"""A deleted campaign is out of everyone's sight. Its founder can restore it for a while, and then it goes."""

from typing import Any
from uuid import UUID

from django.apps import apps
from django.db import models, transaction
from django.db.models import QuerySet
from django.utils import timezone

from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.log.events import Kind
from campaigns.models import AppendOnly, Campaign, Knock, Member
from live import wakeups


@transaction.atomic
def delete_campaign(campaign: UUID) -> None:
    Campaign.objects.filter(id=campaign).revise(deleted=timezone.now())
    Knock.objects.filter(member__campaign=campaign).delete()
    wakeups.announce(str(campaign))


def restorable() -> QuerySet[Member]:
    """The founder of each campaign that can still be restored."""
    recent = Member.objects.filter(campaign__deleted__gt=timezone.now() - Campaign.RESTORABLE_FOR)
    return recent.filter(is_founder=True).select_related("campaign").order_by("campaign__deleted")


@transaction.atomic
def restore_campaign(founder: Member) -> None:
    deleted = Campaign.even_deleted.filter(id=founder.campaign_id).exclude(deleted=None)
    if deleted.revise(deleted=None):
        _announce_its_return(founder)


@command("restore_campaign", undoable=False, while_archived=True)
def _announce_its_return(game: Game) -> None:
    game.say(Kind.TABLE, f"{game.campaign.name} was deleted, and is back from the dead.")


def erase_the_expired() -> None:
    expired = Campaign.even_deleted.filter(deleted__lte=timezone.now() - Campaign.RESTORABLE_FOR)
    for campaign in list(expired.values_list("id", flat=True)):
        erase_campaign(campaign)


@transaction.atomic
def erase_campaign(campaign: UUID) -> None:
    """One statement a table, where Django's cascade would load every row and delete the campaign last."""
    list(Campaign.even_deleted.select_for_update().filter(id=campaign))  # Waits for any command under way.
    # The triggers let history go only once its campaign has gone.
    _delete(Campaign, id=campaign)
    ways = {model: way for model in apps.get_models(include_auto_created=True) if (way := _way_home(model))}
    # Rows found through another table go before it. History goes early so nothing has to search it.
    for model in sorted(
        ways, key=lambda model: (-ways[model].count("__"), not issubclass(model, AppendOnly))
    ):
        _delete(model, **{ways[model]: campaign})
    wakeups.announce(str(campaign))


def _way_home(model: type[models.Model]) -> str:
    """The look-up from this table's own columns to the campaign that its rows belong to, if any."""
    links = {field.name: field.related_model for field in model._meta.local_fields if field.is_relation}
    if links.get("campaign") is Campaign:
        return "campaign"
    return next((f"{name}__campaign" for name, other in links.items() if hasattr(other, "campaign")), "")


def _delete(model: type[models.Model], **lookup: UUID) -> None:
    rows: Any = model._base_manager.filter(**lookup)
    rows._raw_delete(rows.db)
