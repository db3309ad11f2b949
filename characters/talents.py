"""What a Trait or a Talent is for, in one line."""

from collections.abc import Iterable

from campaigns.models import Campaign
from characters.models import CatalogueTalent
from rules import words
from rules.pools import Pool, Talent, Trait

GOOD_FOR = {
    Trait.BRAINS: "Knowing, noticing and mending.",
    Trait.MUSCLES: "Lifting, shoving and thumping.",
    Trait.MOVES: "Aiming, ducking and leaving.",
    Trait.COOL: "Talking, and not screaming.",
}


def in_a_line(campaign: Campaign, talents: Iterable[Talent | Pool]) -> dict[str, str]:
    """By name. One that a player made up has no description, so its line says only how it is rolled."""
    named = {talent.name: talent for talent in talents}
    listed = CatalogueTalent.offered_in(campaign).filter(name__in=named)
    described = dict(listed.values_list("name", "description"))
    return {name: f"{described.get(name, '')} {_how(talent)}".strip() for name, talent in named.items()}


def _how(talent: Talent | Pool) -> str:
    uses = f", good for {words.listed(use.value for use in talent.uses)}" if talent.uses else ""
    return f"A {talent.trait.label} Talent{uses}."
