from collections import Counter
from collections.abc import Collection, Mapping

from rules.house import HouseRules
from rules.pools import TRAITS, Talent, Trait
from rules.refusal import Refusal


def faults(scores: Mapping[Trait, int], talents: Collection[Talent], rules: HouseRules) -> list[str]:
    """How a new Star strays from the usual bounds. The Ghostmaster may accept them anyway."""
    found = [
        f"{trait.label} must be from 1 to {rules.trait_maximum}."
        for trait in TRAITS
        if not 1 <= scores[trait] <= rules.trait_maximum
    ]
    if (spent := sum(scores.values())) != rules.trait_points:
        found.append(f"The Traits must add up to {rules.trait_points}, and these add up to {spent}.")
    per_trait = Counter(talent.trait for talent in talents)
    return found + [f"Pick one {trait.label} Talent." for trait in TRAITS if per_trait[trait] != 1]


def check_talent_names(talents: Collection[Talent]) -> None:
    taken = {trait.value for trait in Trait}
    for talent in talents:
        if talent.name.casefold() in taken:
            raise Refusal(f"“{talent.name}” is already the name of a Trait or Talent on this sheet.")
        taken.add(talent.name.casefold())
