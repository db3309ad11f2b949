"""A face is one part for each slot of its kind. It knows nothing of whose it is, so it keeps no secret."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache
from hashlib import blake2b
from importlib.resources import files
from secrets import token_hex
from typing import Self

import msgspec

from faces.pen import Pen, sticker

# Where a part is drawn: x, y and scale.
Place = tuple[float, float, float]
# Which of a ghost's places each slot hangs from. People are all one shape, and need none.
_HANGS_FROM = {"neck": "face", "mouth": "face", "eyes": "face", "hat": "hat", "prop": "hand"}
_HAND: Place = (62, 148, 1)
_MOST_TILT = 5


class Sort(StrEnum):
    GHOST = "ghost"
    STAR = "star"
    EXTRA = "extra"


class FacePart(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    label: str = ""
    says: str = ""
    # One that weighs nothing is only ever asked for, so adding it changes no seed's face.
    weight: int = 1
    only: Sort | None = None
    suits: dict[str, tuple[str, ...]] = {}
    paints: dict[str, str] = {}
    places: dict[str, tuple[Place, ...]] = {}
    back: str = ""
    art: str = ""
    over: str = ""


@cache
def _read(name: str) -> dict[str, dict[str, FacePart]]:
    text = files("faces").joinpath("parts", f"{name}.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text), dict[str, dict[str, FacePart]])


@cache
def slots(sort: Sort) -> Mapping[str, Mapping[str, FacePart]]:
    """Every part that this sort of face may have, by slot and name."""
    return {
        slot: {name: part for name, part in parts.items() if part.only in (None, sort)}
        for slot, parts in _read("ghost" if sort == Sort.GHOST else "person").items()
    }


def _pick(sort: Sort, seed: str, allowed: Mapping[str, Sequence[str]]) -> tuple[str, ...]:
    """Each part draws a lot of its own, so a part added later changes only the faces that it wins."""
    picked: list[str] = []
    suited: dict[str, tuple[str, ...]] = {}
    for slot, parts in slots(sort).items():
        offered = allowed.get(slot, parts)
        lots = {
            name: parts[name].weight and _lot(f"{seed}/{slot}/{name}") ** (1 / parts[name].weight)
            for name in [each for each in offered if each in suited.get(slot, parts)] or offered
        }
        picked.append(max(lots, key=lots.__getitem__))
        suited |= parts[picked[-1]].suits
    return tuple(picked)


@lru_cache(maxsize=1024)
def _pick_freely(sort: Sort, seed: str) -> tuple[str, ...]:
    return _pick(sort, seed, {})


def _lot(ticket: str) -> float:
    return int.from_bytes(blake2b(ticket.encode(), digest_size=6).digest()) / 2**48


@dataclass(frozen=True)
class Face:
    sort: Sort
    names: tuple[str, ...]

    @classmethod
    def seeded(cls, sort: Sort, seed: object) -> Self:
        return cls(sort, _pick_freely(sort, str(seed)))

    @classmethod
    def among(cls, sort: Sort, seed: str, allowed: Mapping[str, Sequence[str]]) -> Self:
        """A slot that is not listed may have any of its parts."""
        return cls(sort, _pick(sort, seed, allowed))

    @classmethod
    def rolled(cls, sort: Sort) -> Self:
        return cls.seeded(sort, token_hex())

    @classmethod
    def read(cls, sort: Sort, code: str) -> Self:
        """The face whose `code` this is. Anything else is taken as a seed, so every text has a face."""
        names, offered = tuple(code.split("-")), slots(sort).values()
        if len(names) == len(offered) and all(
            name in parts for name, parts in zip(names, offered, strict=True)
        ):
            return cls(sort, names)
        return cls.seeded(sort, code)

    @property
    def code(self) -> str:
        return "-".join(self.names)

    @property
    def chosen(self) -> dict[str, str]:
        return dict(zip(slots(self.sort), self.names, strict=True))

    def _parts(self) -> dict[str, FacePart]:
        return {slot: slots(self.sort)[slot][name] for slot, name in self.chosen.items()}

    def in_words(self) -> str:
        """What a witness would say of a ghost."""
        says = {slot: part.says for slot, part in self._parts().items()}
        article = "An" if says["colour"][0] in "aeiou" else "A"
        figure = "{colour} {body} with {eyes} and {mouth}".format_map(says)
        return ", ".join(filter(None, [f"{article} {figure}", says["hat"], says["prop"]]))

    def svg(self) -> str:
        parts = self._parts()
        pen = Pen({name: paint for part in parts.values() for name, paint in part.paints.items()})
        places = {"hand": (_HAND,), **parts["body"].places} if self.sort == Sort.GHOST else {}
        drawn = []
        for layer in ("back", "art", "over"):
            for slot, part in parts.items():
                art, spots = getattr(part, layer), places.get(_HANGS_FROM.get(slot, ""))
                if art and spots:
                    drawn += [
                        f'<g transform="translate({x:g} {y:g})scale({scale:g})">{pen.draw(art)}</g>'
                        for x, y, scale in spots
                    ]
                else:
                    drawn.append(pen.draw(art))
        return sticker("".join(drawn), tilt=round((2 * _lot(self.code) - 1) * _MOST_TILT))
