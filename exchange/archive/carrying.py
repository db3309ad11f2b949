"""Site-wide content that a campaign uses goes with it, and becomes its own where the new site lacks it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any
from uuid import UUID

import msgspec

from campaigns.content import content_models, shipped_rows
from campaigns.models import Content, Tracked
from exchange.archive.layout import ArchiveTable, parts, shared_parts
from exchange.archive.renaming import ids_in
from ghosts.models import Ability, GhostCard


def used_by(campaign: UUID) -> dict[ArchiveTable, list[Content]]:
    """Whatever its rows name by id, such as a case file's cards, and the abilities on all of those cards."""
    named = {
        id_
        for part in parts().values()
        if issubclass(part.model, Tracked)
        for line in part.lines(part.rows_of(campaign))
        for id_ in ids_in(line)
    }
    used: list[Content] = [
        row for model in content_models() for row in model.offered_in(None) if row.id in named
    ]
    abilities = {name for row in used if isinstance(row, GhostCard) for name in row.abilities}
    abilities.update(*GhostCard._base_manager.filter(campaign=campaign).values_list("abilities", flat=True))
    abilities.difference_update(Ability.objects.filter(campaign=campaign).values_list("name", flat=True))
    used += [row for row in Ability.offered_in(None) if row.name in abilities and row.id not in named]
    return {
        part: rows
        for part in shared_parts().values()
        if (rows := [row for row in used if type(row) is part.model])
    }


def as_shipped(used: Mapping[ArchiveTable, Iterable[Content]]) -> Iterator[UUID]:
    """The rows that nobody has edited, for which any release's version will do."""
    for part, rows in used.items():
        model: Any = part.model
        shipped = dict(shipped_rows(model))
        for row in rows:
            if row.id in shipped and _says(part, row) == _says(part, model(**shipped[row.id])):
                yield row.id


def offered_here(part: ArchiveTable, carried: Any, unedited: bool) -> bool:
    """Cards name an ability by its name, and all other content is named by its id."""
    key = "name" if part.model is Ability else "id"
    rows = part.model._default_manager.filter(campaign=None, **{key: getattr(carried, key)})
    return any(
        (unedited and row.pk == carried.id) or _says(part, row) == _says(part, carried) for row in rows
    )


def _says(part: ArchiveTable, row: Any) -> object:
    values = [getattr(row, name) for name in part.columns if name not in ("id", "created")]
    return msgspec.json.decode(msgspec.json.encode(values))
