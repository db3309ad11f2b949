"""Makes up a person: a quick Extra, a job's witness, or a whole Star."""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Self

from msgspec import Meta, Struct

from campaigns.content import shipped_rows
from campaigns.models import Campaign
from characters.models import Particular


class Stranger(Struct, frozen=True):
    name: Annotated[str, Meta(max_length=80, pattern=r"^[^\x00-\x1f]+\Z")]
    quirk: Annotated[str, Meta(max_length=200, pattern=r"^[^\x00]*\Z")]


@dataclass(frozen=True)
class Strangers:
    rows: Iterable[Particular]

    @classmethod
    def shipped(cls) -> Self:
        """Needs no database."""
        return cls([Particular(**values) for _, values in shipped_rows(Particular)])

    @classmethod
    def of(cls, campaign: Campaign) -> Self:
        return cls(list(Particular.offered_in(campaign)))

    def meet(self, chance: random.Random, taken: str = "") -> Stranger:
        """Passes over the names and quirks that appear in `taken`, until a table runs dry."""

        def draw(table: str) -> str:
            texts = [row.text for row in self.rows if row.table == table]
            return chance.choice([text for text in texts if text not in taken] or texts)

        first_name, surname, quirk = map(draw, Particular.Table)
        return Stranger(" ".join(f"{first_name} {surname}".split()), quirk)
