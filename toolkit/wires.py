"""How a lower app reaches a higher one. It declares what it needs, and firehouse/wiring.py supplies it."""

from collections.abc import Callable
from typing import Generic, ParamSpec, TypeVar

from django.core.exceptions import ImproperlyConfigured

Value = TypeVar("Value")
Arguments = ParamSpec("Arguments")


class Wire(Generic[Value]):
    def __init__(self, name: str) -> None:
        self.name = name
        self._value: Value | None = None

    def carries(self, value: Value) -> None:
        self._value = value

    @property
    def value(self) -> Value:
        if self._value is None:
            raise ImproperlyConfigured(f"firehouse/wiring.py says nothing about “{self.name}”.")
        return self._value


class Hook(Wire[list[Callable[Arguments, object]]]):
    """A point in play at which other things happen, in the order that the wiring lists them."""

    def runs(self, *steps: Callable[Arguments, object]) -> None:
        self.carries(list(steps))

    def __call__(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        for step in self.value:
            step(*args, **kwargs)
