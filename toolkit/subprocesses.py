"""Keeps work that takes seconds out of the way of play.

`heavy` marks a view, which then waits its turn for a thread that play does not use. Python runs one thread at
a time, though, so such a view does whatever needs no database `in_subprocess`.
"""

import logging
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Generator
from contextlib import suppress
from functools import wraps
from tempfile import TemporaryFile
from threading import Lock, Timer
from typing import IO, Any, Self, TypeVar, cast

from rules.refusal import Refusal

LONGEST_SECONDS = 120
MOST_BYTES = 300 * 2**20

_View = TypeVar("_View", bound=Callable[..., Any])
_Result = TypeVar("_Result")
# Work that says what share of it is done, and then gives its result.
Steps = Generator[float, None, _Result]
_one_at_a_time = Lock()


def heavy(view: _View) -> _View:
    """A request that brings a file is heavy without being marked."""
    marked = wraps(view)(lambda *arguments, **named: view(*arguments, **named))
    vars(marked)["is_heavy"] = True
    return cast(_View, marked)


def in_subprocess(function: Callable[..., _Result], *arguments: object) -> _Result:
    """Calls it in a process of its own, which has no Django, and gives back all its memory when it ends."""
    with Subprocess() as process:
        return process.call(function, *arguments)


def finished(steps: Steps[_Result], watch: Callable[[float], None] = lambda share: None) -> _Result:
    while True:
        try:
            watch(next(steps))
        except StopIteration as end:
            return cast(_Result, end.value)


class Subprocess:
    """One process for many calls, since starting it is slow. A call that ends it costs only that call."""

    _running: "subprocess.Popen[bytes] | None" = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._stop()

    def call(self, function: Callable[..., _Result], *arguments: object) -> _Result:
        return finished(self.follow(function, *arguments))

    def follow(self, function: Callable[..., _Result], *arguments: object) -> Steps[_Result]:
        """As `call`, giving meanwhile each share that the function passes to `report`."""
        with _one_at_a_time:
            result = yield from self._ask(function, arguments)
        if isinstance(result, Refusal):
            raise result
        return cast(_Result, result)

    def _ask(self, function: Callable[..., object], arguments: tuple[object, ...]) -> Steps[object]:
        is_used = self._running is not None
        process = self._running = self._running or self._start()
        questions, answers = cast(IO[bytes], process.stdin), cast(IO[bytes], process.stdout)
        patience = Timer(LONGEST_SECONDS, process.kill)
        patience.start()
        try:
            pickle.dump((function, arguments), questions)
            questions.flush()
            while isinstance(answer := pickle.load(answers), float):
                yield answer
            return answer[0]
        except (OSError, EOFError, pickle.UnpicklingError):
            self._errors.seek(0)
            last_words = self._errors.read().decode(errors="replace")
            self._stop()
        finally:
            patience.cancel()
        if is_used and "MemoryError" in last_words:  # Earlier calls may have left it less than its share.
            return (yield from self._ask(function, arguments))
        logging.getLogger(__name__).error("%r did not finish.\n%s", function, last_words)
        return Refusal("That was more than this computer could finish. Try something smaller.")

    def _start(self) -> "subprocess.Popen[bytes]":
        self._errors = TemporaryFile()  # noqa: SIM115  (it lasts as long as the process)
        return subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
        )

    def _stop(self) -> None:
        process, self._running = self._running, None
        if process:
            with suppress(OSError), self._errors, process:
                process.kill()


def report(share: float) -> None:
    """For a function that runs in a subprocess, to say how much of its work is done."""
    _send(float(share))


def _send(message: object) -> None:
    assert sys.__stdout__
    pickle.dump(message, sys.__stdout__.buffer)
    sys.__stdout__.buffer.flush()


def _answer() -> object:
    function, arguments = pickle.load(sys.stdin.buffer)
    try:
        return function(*arguments)
    except Refusal as refusal:
        return refusal


def _keep_answering() -> None:
    if sys.platform == "linux":  # Nowhere else is it enforced. It catches a file that lies about its size.
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
    sys.stdout = sys.stderr
    while True:
        _send([_answer()])


if __name__ == "__main__":
    _keep_answering()
