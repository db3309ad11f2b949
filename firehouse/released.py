"""Keeps what earlier releases offered importable where it was. Nothing in Firehouse uses the old names."""

import inspect
import sys
from collections.abc import Callable
from functools import partial, wraps
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from operator import attrgetter
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

from django.http import HttpRequest, HttpResponseBase

from campaigns import boundary
from campaigns.seats import Seat, ghostmaster_view
from characters import effects, prompts

# From a whole module, or from one `module:name`, to where it is now.
MOVED = {
    "campaigns.boundary:follows_every_command": "firehouse.released:follows_every_command",
    "campaigns.people:people": "firehouse.released:people",
    "characters.cards": "characters.panels",
    "characters.cards:Card": "builtins:dict",
    "characters.effects:when_due": "firehouse.released:when_due",
    "characters.effects:when_ended": "firehouse.released:when_ended",
    "characters.prompts:resolves": "firehouse.released:resolves",
    "encounters.cards": "encounters.panels",
    "encounters.ground:current": "encounters.ground",
    "encounters.haunting.afflictions": "encounters.behaviours.condition",
    "encounters.haunting.afflictions:possess": "encounters.behaviours.possess:possess",
    "encounters.haunting.afflictions:slime": "encounters.behaviours.slime:slime",
    "encounters.haunting.afflictions:spell_length": "encounters.behaviours.transform:spell_length",
    "encounters.haunting.afflictions:throw": "encounters.behaviours.throw:throw",
    "encounters.haunting.afflictions:touch": "encounters.behaviours.touch:touch",
    "encounters.haunting.afflictions:transform": "encounters.behaviours.transform:transform",
    "encounters.haunting.afflictions:zap": "encounters.behaviours.zap:zap",
    "encounters.haunting.cards": "encounters.haunting.panels",
    "encounters.haunting.forms:GhostScoresForm": "encounters.behaviours.suck_soul:GhostScoresForm",
    "encounters.haunting.forms:MaterializeForm": "encounters.behaviours.materialize:MaterializeForm",
    "encounters.haunting.materializing": "encounters.behaviours.materialize",
    "encounters.haunting.paralysis": "encounters.behaviours.paralyze",
    "encounters.haunting.souls": "encounters.behaviours.suck_soul",
    "encounters.scene": "encounters.fight",
    "encounters.scene:Scene": "encounters.fight:Fight",
    "encounters.scene:scene_of": "encounters.fight:fight_of",
    "maps.cards": "maps.layers",
    "play.dashboard:shown_scene": "play.dashboard:shown_fight",
    "play.office.closing": "play.settings.closing",
    "play.office.content": "play.settings.content",
    "play.office.forecast": "play.forecast",
    "play.office.reference": "play.reference.views",
    "play.office.rulebook": "play.reference.rulebook",
    "play.office.sheets": "play.reference.look_ups",
    "play.office.sheets:sheet": "play.reference.look_ups:look_up",
    "play.record": "play.log",
    "play.record.charts": "play.statistics.charts",
    "play.record.home": "play.office.views",
    "play.record.log": "play.log.views",
    "play.record.reading": "play.log.reading",
    "play.record.recap": "play.recaps.writing",
    "play.record.report": "play.recaps.views",
    "play.record.search": "play.search",
    "play.record.statistics": "play.statistics.views",
    "play.record.talk": "play.talk.commands",
    "play.record.tally": "play.statistics.tally",
}

# Arguments that were renamed, and the functions that still take them by their old names.
FORMERLY = {"fight": "scene", "fights": "scenes"}
RENAMED_IN = {
    "encounters.commands.attacks": ["sight"],
    "encounters.commands.staging": ["leave", "stand_down"],
    "encounters.healing": ["ask_the_wounded"],
    "encounters.holding": [
        *("catch", "drop_the_disabled", "empty_traps", "free", "join"),
        *("let_go", "release", "struggle", "trap", "trap_if_due"),
    ],
    "encounters.panels": ["ghost_card", "ghosts", "order", "panel", "turns", "visible"],
    "encounters.rounds": ["begin_round", "call_off_prompts"],
    "encounters.volleys": ["resolve", "resolve_a_ready_one", "unsettled", "yet_to_fire"],
    "maps.layers": ["regions"],
    "play.next_step": ["next_step"],
    "play.player": ["common_regions"],
}


def keep_alive() -> None:
    resolve_name("maps.board:Board").scene = property(attrgetter("fight"))
    sys.meta_path.append(_FormerModules())
    for module in {old.partition(":")[0] for old in MOVED if ":" in old} - MOVED.keys():
        vars(import_module(module))["__getattr__"] = partial(_moved, module)
    for module, names in RENAMED_IN.items():
        functions = vars(import_module(module))
        functions.update({name: _taking_former_names(functions[name]) for name in names})


def _moved(module: str, name: str) -> object:
    if new := MOVED.get(f"{module}:{name}"):
        return resolve_name(new)
    if module in MOVED:
        return getattr(import_module(MOVED[module]), name)
    raise AttributeError(f"module {module!r} has no attribute {name!r}")


class _FormerModules(MetaPathFinder, Loader):
    def find_spec(self, fullname: str, path: object, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(fullname, self, is_package=True) if fullname in MOVED else None

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = partial(_moved, module.__name__)


def _taking_former_names(function: Callable[..., Any]) -> Callable[..., Any]:
    signature = inspect.signature(function)
    current = {FORMERLY[name]: name for name in signature.parameters if name in FORMERLY}

    @wraps(function)
    def either(*args: Any, **kwargs: Any) -> Any:
        return function(*args, **{current.get(name, name): value for name, value in kwargs.items()})

    former = (inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None) for name in current)
    vars(either)["__signature__"] = signature.replace(parameters=[*signature.parameters.values(), *former])
    return either


@ghostmaster_view
def people(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    """A plain view, from before the page was live."""
    from campaigns.people import everyone

    return everyone(request, campaign=seat.campaign.id)


# The decorators that came before firehouse/wiring.py. Each adds to the end of what it says.


def follows_every_command(consequence: Callable[..., None]) -> Callable[..., None]:
    boundary.after_a_command.value.append(consequence)
    return consequence


def resolves(
    kind: str, *, early_if: prompts.Cutoff | None = None
) -> Callable[[prompts.Resolver], prompts.Resolver]:
    def register(resolver: prompts.Resolver) -> prompts.Resolver:
        prompts.kinds.value[kind] = prompts.Resolution(resolver, early_if)
        return resolver

    return register


def when_due(kind: str) -> Callable[[effects.Hook], effects.Hook]:
    return partial(effects.due_hooks.value.setdefault, kind)


def when_ended(kind: str) -> Callable[[effects.Hook], effects.Hook]:
    return partial(effects.ending_hooks.value.setdefault, kind)
