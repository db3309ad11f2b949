"""Keeps work that takes seconds out of the way of play.

`heavy` marks a view, which then waits its turn for a thread that play does not use. Python runs one thread at
a time, though, so such a view does whatever needs no database `in_subprocess`.
"""

import logging
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from functools import wraps
from threading import Lock
from typing import Any, TypeVar, cast

from rules.refusal import Refusal

LONGEST_SECONDS = 120
MOST_BYTES = 300 * 2**20

_View = TypeVar("_View", bound=Callable[..., Any])
_Result = TypeVar("_Result")
_one_at_a_time = Lock()


def heavy(view: _View) -> _View:
    """A request that brings a file is heavy without being marked."""
    marked = wraps(view)(lambda *arguments, **named: view(*arguments, **named))
    vars(marked)["is_heavy"] = True
    return cast(_View, marked)


def in_subprocess(function: Callable[..., _Result], *arguments: object) -> _Result:
    """Calls it in a process of its own, which has no Django, and gives back all its memory when it ends."""
    try:
        with _one_at_a_time:
            ended = subprocess.run(
                [sys.executable, "-P", "-m", __name__],
                input=pickle.dumps((function, arguments)),
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
                capture_output=True,
                timeout=LONGEST_SECONDS,
                check=True,
            )
    except subprocess.SubprocessError as error:
        logging.getLogger(__name__).error("%s\n%s", error, getattr(error, "stderr", ""))
        raise Refusal("That was more than this computer could finish. Try something smaller.") from None
    result = pickle.loads(ended.stdout)
    if isinstance(result, Refusal):
        raise result
    return cast(_Result, result)


def _answer() -> object:
    if sys.platform == "linux":  # Nowhere else is it enforced. It catches a file that lies about its size.
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
    function, arguments = pickle.load(sys.stdin.buffer)
    try:
        return function(*arguments)
    except Refusal as refusal:
        return refusal


if __name__ == "__main__":
    pickle.dump(_answer(), sys.stdout.buffer)
