"""The seat that Firehouse itself plays from. No link or account opens it."""

from uuid import UUID

from django.db import transaction

from campaigns.models import Campaign, Member

NAME = "Firehouse"


@transaction.atomic
def seat_for(campaign: UUID) -> Member:
    """Made when it is first needed."""
    if found := Member.objects.filter(campaign=campaign, is_the_app=True).first():
        return found
    Campaign.objects.filter(id=campaign).revise()
    return make(campaign)


def make(campaign: UUID) -> Member:
    """With the campaign's lock held."""
    details = {"name": NAME, "is_ghostmaster": True}
    return Member.objects.get_or_create(campaign_id=campaign, is_the_app=True, defaults=details)[0]


def in_the_chair(campaign: Campaign) -> Member:
    """Who acts for the Ghostmaster when no page says who is asking."""
    return campaign.members.filter(is_ghostmaster=True, removed=False).order_by("-is_founder")[0]
