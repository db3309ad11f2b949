"""What a scene's text can ask for. Each file here is one kind, and defines `KIND`."""

import pkgutil
from functools import cache
from importlib import import_module

from adventures.scenes.cue_kinds import CueKind


@cache
def every() -> list[CueKind]:
    """In the order of their files' names."""
    names = sorted(module.name for module in pkgutil.iter_modules(__path__))
    return [import_module(f"{__name__}.{name}").KIND for name in names]
