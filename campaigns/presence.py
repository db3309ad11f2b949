"""Which players have a page open, on any server."""

import time
from collections.abc import Iterable
from datetime import timedelta
from uuid import UUID

from django.utils import timezone

from campaigns.models import Campaign, Member, Presence

LEASE = timedelta(seconds=90)
_renewed = [time.monotonic()]


def arrive(page: UUID, member: Member) -> None:
    Presence.objects.create(id=page, member=member, expires=timezone.now() + LEASE)


def depart(page: UUID) -> None:
    Presence.objects.filter(id=page).delete()


def renew(pages: Iterable[UUID]) -> set[UUID]:
    """Extends this server's leases now and then, and gives the campaigns in which a dead server's ran out."""
    if time.monotonic() - _renewed[0] < LEASE.seconds / 3:
        return set()
    _renewed[0] = time.monotonic()
    Presence.objects.filter(id__in=list(pages)).update(expires=timezone.now() + LEASE)
    lapsed = Presence.objects.filter(expires__lt=timezone.now())
    campaigns = set(lapsed.values_list("member__campaign", flat=True))
    lapsed.delete()
    return campaigns


def connected(campaign: Campaign) -> set[UUID]:
    open_pages = Presence.objects.filter(member__campaign=campaign, expires__gt=timezone.now())
    return set(open_pages.values_list("member", flat=True))
