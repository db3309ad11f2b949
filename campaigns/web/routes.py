"""From a command back to the address that `action` gave it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from django.urls import URLPattern, URLResolver, get_resolver

from campaigns.engine.boundary import Command
from campaigns.members.seats import Seat


class CommandRoute(NamedTuple):
    name: str
    # The arguments that are in its path, after the campaign, and those that it always gives.
    in_path: tuple[str, ...]
    fixed: Mapping[str, Any]


def _walk(
    patterns: Iterable[URLPattern | URLResolver], above: tuple[str, ...] = ()
) -> Iterator[tuple[Command[...], CommandRoute]]:
    for each in patterns:
        names = (*above, *each.pattern.converters)
        if isinstance(each, URLResolver):
            yield from _walk(each.url_patterns, names)
        elif each.name and (command := getattr(each.callback, "command", None)):
            yield command, CommandRoute(each.name, names[1:], each.default_args)


@cache
def _routes() -> dict[Command[...], list[CommandRoute]]:
    found = defaultdict(list)
    for command, route in _walk(get_resolver().url_patterns):
        found[command].append(route)
    return dict(found)


def address_of(seat: Seat, command: Command[...], /, **arguments: Any) -> tuple[str, dict[str, Any]]:
    """Where to send it, and the arguments that the address leaves for its form."""
    for route in _routes().get(command, ()):
        if arguments.keys() >= set(route.in_path) and all(
            arguments.get(k) == v for k, v in route.fixed.items()
        ):
            parts = (getattr(arguments[name], "id", arguments[name]) for name in route.in_path)
            rest = {
                name: each for name, each in arguments.items() if name not in (*route.in_path, *route.fixed)
            }
            return seat.address(route.name, *parts), rest
    raise LookupError(f"No urls.py has an action for {command.name} with {sorted(arguments)}.")
