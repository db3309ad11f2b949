"""JSON objects that cannot be changed in place, where the boundary would not see it."""

from collections.abc import Mapping
from typing import Any, NoReturn, Self, TypeVar

import msgspec

Shape = TypeVar("Shape", bound=msgspec.Struct)


def _refuse(*arguments: object, **keywords: object) -> NoReturn:
    raise TypeError("This value is frozen. Give the field a new one, so that the change is recorded.")


class _FrozenList(list[Any]):
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse
    append = extend = insert = pop = remove = clear = sort = reverse = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (list(self),)


class Frozen(dict[str, Any]):
    """Written from a Struct and read as one, so that each kind of effect or prompt types its own details."""

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    @classmethod
    def of(cls, *parts: msgspec.Struct | Mapping[str, Any] | None) -> Self:
        """Later parts override earlier ones."""
        plain = (msgspec.to_builtins(part) for part in parts if part is not None)
        return cls({name: _frozen(value) for part in plain for name, value in part.items()})

    def read(self, shape: type[Shape]) -> Shape:
        return msgspec.convert(self, shape)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)


def _frozen(value: object) -> object:
    if isinstance(value, dict):
        return Frozen.of(value)
    return _FrozenList(map(_frozen, value)) if isinstance(value, list | tuple) else value
