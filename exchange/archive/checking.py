"""An archive is a stranger's file: nothing in it may reach outside its own campaign."""

from collections.abc import Mapping
from functools import cache
from typing import Any
from uuid import UUID

import msgspec
from django.db import models

from campaigns.models import Campaign, Change, Content, Tracked
from characters import audit
from exchange.archive.layout import ArchiveTable, parts, type_of
from exchange.archive.renaming import Renaming
from rules.refusal import Refusal


@cache
def _links(part: ArchiveTable) -> dict[str, Any]:
    return {field.attname: field.related_model for field in part.fields if field.is_relation}


def check_links(part: ArchiveTable, values: Mapping[str, Any], ids: Renaming) -> None:
    for name, model in _links(part).items():
        id_ = values.get(name)
        if id_ is not None and not ids.holds(id_, model) and not _is_everyones(model, id_):
            raise ValueError(f"its {name} names a {model._meta.verbose_name} that is not in the archive")


def _is_everyones(model: type[models.Model], id_: UUID) -> bool:
    return issubclass(model, Content) and model._base_manager.filter(campaign=None, id=id_).exists()


@cache
def _restorable(part: ArchiveTable) -> dict[str, Any]:
    if part.model is Campaign:
        names = set(Campaign.TRACKED)
    else:
        names = set(part.columns) - {"id"} if issubclass(part.model, Tracked) else set()
    return {field.attname: type_of(field) for field in part.fields if field.attname in names}


def check_change(change: Change, ids: Renaming) -> None:
    """Undo writes a change's old values back, so they are checked as a row's are."""
    part = parts().get(change.model)
    if part is None or not change.before.keys() <= _restorable(part).keys() & change.after.keys():
        raise ValueError("it records a change that play cannot make")
    types = _restorable(part)
    check_links(part, {name: msgspec.convert(old, types[name]) for name, old in change.before.items()}, ids)


def check_campaign(campaign: Campaign) -> None:
    seated = campaign.members.filter(removed=False)
    apps_seats = list(campaign.members.filter(is_the_app=True))
    if apps_seats and apps_seats != list(
        seated.filter(is_the_app=True, is_ghostmaster=True, is_founder=False)[:1]
    ):
        raise Refusal("The app has one seat at most, which is a Ghostmaster’s.")
    founders = list(campaign.members.filter(is_founder=True).values_list("is_ghostmaster", "removed"))
    if founders != [(True, False)] and not (apps_seats and founders == [(False, False)]):
        raise Refusal("It must have one founding Ghostmaster.")
    try:
        mismatch = next(audit.mismatches(campaign), None)
    except TypeError:
        mismatch = "The log gives Brownie Points that are not a number."
    if mismatch:
        raise Refusal(f"Its records do not add up. {mismatch}")
