"""What a scene's text can ask for. Each file here is one kind, and defines `KIND`."""

import pkgutil
from functools import cache
from importlib import import_module

from adventures.scenes.cue_kinds import CueKind
from toolkit.wires import Wire

packages: Wire[list[str]] = Wire("the packages that hold kinds of cue")


@cache
def every() -> list[CueKind]:
    """In the order of their files' names."""
    files = sorted(
        (module.name, package)
        for package in packages.value
        for module in pkgutil.iter_modules(import_module(package).__path__)
    )
    return [import_module(f"{package}.{name}").KIND for name, package in files]
