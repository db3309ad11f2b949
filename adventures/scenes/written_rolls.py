"""Finds rolls in running text, as a Ghostmaster writes them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from rules.dice import HARDEST
from rules.pools import TRAITS, Trait

# The Talents that may be named without a Trait, or in lower case, each with its Trait.
Talents = frozenset[tuple[str, Trait]]

_WORD = r"[A-Z][\w-]{1,30}"
_CAPITALISED = rf"(?-i:{_WORD}(?: {_WORD}){{0,3}})"
_OR = r"(?:,? or |, | ?/ ?)"
_NOT_A_DIFFICULTY = r"(?![\w%]|[.,:]\d| (?:minutes?|hours?|rounds?|metres?|meters?|dice|hexes|o['’]clock)\b)"
_AGAINST = r"(?:against|versus|vs\.?)"
_HARD = r"(?:(?:at |a |of )*(?:difficulty|diff\.?|DC|DN)(?: of|:)? ?)"


@dataclass(frozen=True)
class RollTerms:
    """With no difficulty it is opposed: by `opponent`, who is empty for “his” or “her”, on `defence`."""

    traits: tuple[Trait, ...]
    talents: tuple[str, ...]
    difficulty: int | None = None
    opponent: str = ""
    defence: tuple[str, ...] = ()


@lru_cache(maxsize=32)
def _grammar(talents: Talents) -> re.Pattern[str]:
    names = sorted((re.escape(name) for name, _ in talents), key=len, reverse=True)
    trait = f"(?:{'|'.join(TRAITS)})"
    known = f"(?:{'|'.join([*TRAITS, *names])})"
    pool = rf"(?:{known}\b|{_CAPITALISED})"
    first = rf"(?:{trait}|(?=(?-i:[A-Z])){known})\b"
    pools = rf"{first}(?:{_OR}{pool}){{0,5}}(?: \({pool}(?:{_OR}{pool}){{0,3}}\))?"
    number = rf"\d{{1,3}}{_NOT_A_DIFFICULTY}"
    lead = rf"(?:,? {_AGAINST} {_HARD}?|(?:,|:| [-–—]) ?{_HARD}?| {_HARD})"
    whose = r"(?:his|her|their|its|(?P<opponent>(?:the )?\w[\w.-]*(?: [\w.-]+){0,4}?)['’]s?)"
    defence = rf"(?:power\b|{pool})(?:(?: or | ?/ ?)(?:power\b|{pool})){{0,3}}"
    return re.compile(
        rf"(?<![\w-])(?P<pools>{pools})(?: (?:roll|check|test))?"
        rf"(?:{lead}(?P<difficulty>{number})| \({_HARD}?(?P<bracketed>{number})\)"
        rf"|,? {_AGAINST} {whose} (?P<defence>{defence}))",
        re.IGNORECASE,
    )


def find(text: str, talents: Talents) -> Iterator[tuple[int, int, RollTerms]]:
    """Each roll's start, end and terms."""
    known = {name.casefold(): (name, trait) for name, trait in sorted(talents)}
    for match in _grammar(talents).finditer(text):
        named = _names(match["pools"])
        traits = [Trait(name.lower()) for name in named if name.lower() in TRAITS]
        rest = [known.get(name.casefold(), (name, None)) for name in named if name.lower() not in TRAITS]
        traits = traits or [trait for _, trait in rest if trait]
        number = match["difficulty"] or match["bracketed"]
        if traits and int(number or 0) <= HARDEST:
            terms = RollTerms(
                tuple(dict.fromkeys(traits)),
                tuple(name for name, _ in rest),
                int(number) if number else None,
                match["opponent"] or "",
                _names(match["defence"] or ""),
            )
            yield match.start(), match.end(), terms


def _names(pools: str) -> tuple[str, ...]:
    return tuple(filter(None, re.split(rf"{_OR}| \(|\)", pools, flags=re.IGNORECASE)))
