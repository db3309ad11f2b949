"""Which players have a page open, on any server."""

import time
from collections.abc import Iterable
from datetime import timedelta
from uuid import UUID

from django.db import connection
from django.utils import timezone

from campaigns.models import Campaign, Member, Presence

LEASE = timedelta(seconds=90)
# Asked after every command, where building it with the ORM would take several times as long as running it.
CONNECTED = """
    SELECT member_id FROM campaigns_presence JOIN campaigns_member ON campaigns_member.id = member_id
    WHERE campaign_id = %s AND expires > %s"""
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
    with connection.cursor() as cursor:
        cursor.execute(CONNECTED, [campaign.id.hex, connection.ops.adapt_datetimefield_value(timezone.now())])
        return {UUID(str(member)) for (member,) in cursor.fetchall()}
