"""What abilities do. Each file here is one behaviour, and an ability's row names it in `does`."""

import pkgutil
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any

from encounters.haunting.behaviour import Behaviour


@cache
def every() -> dict[str, Behaviour]:
    """In the order of their files' names."""
    names = sorted(module.name for module in pkgutil.iter_modules(__path__))
    return {name: import_module(f"{__name__}.{name}").BEHAVIOUR for name in names}


def each(hook: str) -> Callable[..., None]:
    """One step for the wiring, in which every behaviour hears of a moment."""

    def step(*arguments: object) -> None:
        for behaviour in every().values():
            getattr(behaviour, hook)(*arguments)

    return step


def gathered(table: str) -> dict[str, Any]:
    return {kind: hook for behaviour in every().values() for kind, hook in getattr(behaviour, table).items()}
