from collections.abc import Sequence
from typing import Any

import msgspec
from django.db import models
from django.db.models.query_utils import DeferredAttribute

from toolkit.frozen import Frozen


class ValueField(models.JSONField):
    """JSON in the database, and a typed, immutable value in Python."""

    def __init__(self, shape: Any, **options: Any) -> None:
        self.shape = shape
        super().__init__(**options)

    def deconstruct(self) -> tuple[str, str, Sequence[Any], dict[str, Any]]:
        # Migrations see plain JSON, so they never depend on today's classes.
        name, _, args, options = super().deconstruct()
        options.pop("default", None)
        return name, "django.db.models.JSONField", args, options

    def clone(self) -> Any:
        return models.JSONField(**self.deconstruct()[3])

    def from_db_value(self, value: str | None, *args: object, **kwargs: object) -> Any:
        return None if value is None else msgspec.json.decode(value, type=self.shape)

    def to_python(self, value: object) -> Any:
        return None if value is None else msgspec.convert(msgspec.to_builtins(value), self.shape)

    def get_prep_value(self, value: object) -> Any:
        return msgspec.to_builtins(value)

    def validate(self, value: object, model_instance: models.Model | None) -> None:
        super().validate(msgspec.to_builtins(value), model_instance)

    def value_to_string(self, obj: models.Model) -> Any:
        return msgspec.to_builtins(self.value_from_object(obj))


class OpenChoiceField(models.CharField):  # type: ignore[type-arg]
    """Its choices come from today's code, so migrations see plain text."""

    def deconstruct(self) -> tuple[str, str, Sequence[Any], dict[str, Any]]:
        name, _, args, options = super().deconstruct()
        del options["choices"]
        return name, "django.db.models.CharField", args, options

    def clone(self) -> Any:
        return models.CharField(**self.deconstruct()[3])


class _Freezing(DeferredAttribute):
    def __set__(self, row: models.Model, value: Any) -> None:
        vars(row)[self.field.attname] = value if isinstance(value, Frozen) else Frozen.of(value)


class FrozenField(ValueField):
    """For a JSON object. Whatever is put in it, a mapping or a Struct, is kept as a Frozen."""

    descriptor_class = _Freezing


def frozen_field(values: Any = Any) -> Any:
    return FrozenField(dict[str, values], blank=True, default=dict)


def value_field(shape: Any, **options: Any) -> Any:
    """A ValueField that the type checker lets stand for the annotation beside it."""
    return ValueField(shape, blank=True, **options)
