"""What the director deals in: a command with its arguments."""

from collections.abc import Mapping
from dataclasses import dataclass
from inspect import signature
from typing import Any, Literal

from campaigns.engine.boundary import Arguments, Command
from campaigns.models import Entry, Member


@dataclass(frozen=True)
class Move:
    """A command with its arguments. A person presses it, and a program calls `play`."""

    label: str
    command: Command[...]
    arguments: Mapping[str, Any]
    # What a person is shown before it is played: its form, or the encounter that it is about.
    shows: Literal["form", "encounter"] | None = None
    # The arguments that are left to whoever plays it.
    questions: tuple[str, ...] = ()

    def play(self, member: Member, **answers: Any) -> Entry:
        return self.command(member, **{**self.arguments, **answers})


def move(
    label: str, command: Command[Arguments], /, *args: Arguments.args, **named: Arguments.kwargs
) -> Move:
    _, *names = signature(command.play).parameters
    return Move(label, command, dict(zip(names, args, strict=False)) | named)


def form(label: str, command: Command[...], /, *questions: str, **arguments: Any) -> Move:
    """For a person to fill in. Its questions are these, and whatever else the command cannot do without."""
    _, *parameters = signature(command.play).parameters.values()
    needed = [each.name for each in parameters if each.default is each.empty and each.name not in arguments]
    return Move(label, command, arguments, "form", (*needed, *questions))
