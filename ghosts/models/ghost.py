from typing import TYPE_CHECKING

from django.db import models

from campaigns.fields import value_field
from campaigns.wording import Wording, secret
from characters.models import Character
from ghosts.models.card import Touch
from rules.pools import Trait

if TYPE_CHECKING:
    from campaigns.table import State


class Ghost(Character):
    """One ghost in the campaign's world, copied from a card."""

    class Fate(models.TextChoices):
        AT_LARGE = "at large"
        TRAPPED = "trapped"

    AT_HAND = {"fate": (Fate.AT_LARGE, Fate.TRAPPED)}

    card = models.UUIDField(null=True, blank=True, help_text="The card it was copied from.")
    alias = models.CharField(
        max_length=20, blank=True, help_text="What players call it until they learn its name."
    )
    power = models.PositiveSmallIntegerField()
    full_power = models.PositiveSmallIntegerField()
    touch = models.CharField(max_length=10, choices=Touch)
    ghost_class = models.PositiveSmallIntegerField(null=True, blank=True)
    materialized = models.BooleanField(default=False)
    mannerisms = models.CharField(max_length=200, blank=True)
    history = models.TextField(blank=True)
    abilities: tuple[str, ...] = value_field(tuple[str, ...], default=tuple)

    fate = models.CharField(max_length=12, choices=Fate, default=Fate.AT_LARGE)
    trap = models.UUIDField(null=True, blank=True, help_text="The piece of kit that it is shut in.")
    caught_by = models.CharField(max_length=500, blank=True)
    caught_at = models.PositiveBigIntegerField(null=True, blank=True)

    class Meta:
        verbose_name = "ghost in play"
        verbose_name_plural = "ghosts in play"

    def key(self, facet: str) -> str:
        return f"{facet}:{self.id.hex}"

    @property
    def name_key(self) -> str:
        return self.key("name")

    @property
    def numbers_key(self) -> str:
        return self.key("power")

    @property
    def at_large(self) -> bool:
        return self.fate == self.Fate.AT_LARGE

    @property
    def zips(self) -> bool:
        return "Zip" in self.abilities

    def mention(self) -> Wording:
        known = secret(self.name_key, self.name, otherwise=self.alias or "A ghost")
        return secret(self.presence_key, known, otherwise="something")

    def scores(self, state: "State") -> dict[Trait, int]:
        return {Trait.POWER: self.power, Trait.BRAINS: self.brains, Trait.COOL: self.cool}
