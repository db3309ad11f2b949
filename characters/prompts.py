"""Asking for rolls, and resolving them once everyone asked has answered."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple
from uuid import UUID, uuid4

from msgspec import Struct

from campaigns.engine.game import Game
from campaigns.engine.table import State
from campaigns.log.events import Kind
from characters import ledger, rolling
from characters.models import Answer, Ask, Character, LedgerRow, Prompt
from characters.rolling import BEST, Choice
from rules import words
from rules.refusal import Refusal
from toolkit.frozen import Frozen
from toolkit.wires import Wire

Resolver = Callable[[Game, list[Prompt]], None]
Cutoff = Callable[[Prompt], bool]


class Resolution(NamedTuple):
    """What happens once a group has answered, or as soon as one answer satisfies `early_if`.

    The resolver gets the group's prompts in the order asked. It must announce the sealed ones itself.
    """

    resolver: Resolver | None
    early_if: Cutoff | None = None
    # Holds back a group that has answered, so that it never matters which of two is answered first.
    waits_if: Callable[[State, list[Prompt]], bool] | None = None


kinds: Wire[dict[str, Resolution]] = Wire("kinds of prompt")


def _resolution(kind: str) -> Resolution:
    if kind not in kinds.value:
        raise LookupError(f"firehouse/wiring.py does not say how a prompt of the kind “{kind}” is resolved.")
    return kinds.value[kind]


def put(
    game: Game,
    kind: str,
    *questions: tuple[Character, Ask],
    encounter: UUID | None = None,
    details: Struct | Mapping[str, Any] | None = None,
    first_answer: Choice | None = None,
) -> None:
    """Asks a group for their rolls. `first_answer` answers the first question there and then."""
    _resolution(kind)
    shared = {"kind": kind, "group": uuid4(), "encounter": encounter, "details": Frozen.of(details)}
    asked = [game.add(Prompt(character_id=character.id, ask=ask, **shared)) for character, ask in questions]
    if first_answer:
        _answer(game, asked[0], first_answer)
    for prompt in asked:
        if prompt.ask.unasked and not (prompt.answered or prompt.gone) and game.rules.real_dice != "always":
            _answer(game, prompt, BEST)


def answer(game: Game, prompt: Prompt, choice: Choice | None = BEST) -> None:
    """With no choice, declines to roll."""
    _answer(game, prompt, choice)
    if prompt.ask.sealed and not all(each.answered for each in group_of(game, prompt)):
        character = game.get(Character, prompt.character_id)
        game.say(Kind.PROMPT, character, " is ready.", needs=prompt.ask.needs)


def _answer(game: Game, prompt: Prompt, choice: Choice | None) -> None:
    if prompt.answered:
        raise Refusal("That has already been answered.")
    character = game.get(Character, prompt.character_id)
    if choice is None and not prompt.ask.refusable:
        raise Refusal("This roll cannot be declined.")
    prompt.answered = True
    if choice is not None:
        prompt.answer = rolling.throw(game, character, prompt.ask, choice)
        if not prompt.ask.sealed:
            rolling.announce(game, character, prompt.ask, prompt.answer)
    _conclude(game, prompt)


def side(game: Game, prompt: Prompt) -> tuple[Character, Ask, Answer]:
    assert prompt.answer
    return game.get(Character, prompt.character_id), prompt.ask, prompt.answer


def group_of(state: State, prompt: Prompt) -> list[Prompt]:
    return [other for other in state.all(Prompt) if other.group == prompt.group]


def waiting(state: State) -> list[Prompt]:
    return [prompt for prompt in state.all(Prompt) if not prompt.answered]


def excuse(game: Game, prompt: Prompt) -> None:
    """Lets one of a group off, and resolves the rest if they were the last awaited."""
    _cancel(game, prompt, refund=prompt.ask.sealed)
    _conclude(game, prompt)


def leave_groups(game: Game, character: UUID, among: Iterable[Prompt]) -> None:
    """Takes a character out of these prompts' groups, calling off those that cannot go on without them."""
    for prompt in among:
        if prompt.character_id == character and not prompt.gone:
            alike = [each for each in group_of(game, prompt) if each.ask.one_of_many]
            (excuse if prompt in alike and len(alike) > 1 else withdraw)(game, prompt)


def withdraw(game: Game, prompt: Prompt) -> None:
    """Calls off a whole group."""
    for each in group_of(game, prompt):
        _cancel(game, each, refund=True)


def _cancel(game: Game, prompt: Prompt, *, refund: bool) -> None:
    """Points paid for dice that nobody saw, or that came to nothing, go back."""
    game.remove(prompt)
    if refund and prompt.answer and (points := prompt.answer.points):
        star = game.get(Character, prompt.character_id)
        ledger.pay(game, star, points, LedgerRow.Reason.RETURNED, "The roll was called off.")
        game.say(Kind.POINTS, star, f" gets {words.points(points)} back.")


def _conclude(game: Game, latest: Prompt) -> None:
    group, early_if = group_of(game, latest), _resolution(latest.kind).early_if
    cut_short = early_if is not None and latest.answer is not None and early_if(latest)
    if not (group and (cut_short or all(prompt.answered for prompt in group))):
        return
    if _must_wait(game, group):
        character, news = (
            game.get(Character, latest.character_id),
            "’s result waits for the rest of this moment.",
        )
        game.say(Kind.PROMPT, character, news, needs=(latest.ask.needs, character.numbers_key))
    else:
        _resolve(game, group)


def _must_wait(game: Game, group: list[Prompt]) -> bool:
    waits_if = _resolution(group[0].kind).waits_if
    return waits_if is not None and waits_if(game, group)


def _resolve(game: Game, group: list[Prompt]) -> None:
    for prompt in group:
        game.remove(prompt)
    if resolver := _resolution(group[0].kind).resolver:
        resolver(game, group)


def resolve_one_that_waited(game: Game) -> bool:
    for prompt in game.all(Prompt):
        group = group_of(game, prompt) if prompt.answered else []
        if group and all(each.answered for each in group) and not _must_wait(game, group):
            _resolve(game, group)
            return True
    return False
