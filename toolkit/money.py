"""The field behind every box that takes money."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator
from django.db import models

from rules.money import MOST_DOLLARS, dollars, read_amount
from rules.refusal import Refusal


class MoneyField(forms.IntegerField):
    """Takes “$1,200”, “1.200” and “1.2k” as readily as “1200”."""

    widget = forms.NumberInput({"type": "text", "inputmode": "numeric", "autocomplete": "off"})

    def __init__(self, *, min_value: int = 0, max_value: int = MOST_DOLLARS, **options: Any) -> None:
        self.wanted = f"Enter whole dollars, from {dollars(min_value)} to {dollars(max_value)}."
        messages = dict.fromkeys(["min_value", "max_value"], self.wanted)
        super().__init__(min_value=min_value, max_value=max_value, error_messages=messages, **options)

    def to_python(self, value: Any) -> int | None:
        typed = "" if value is None else str(value).strip()
        try:
            return read_amount(typed) if typed else None
        except Refusal as why:
            raise forms.ValidationError(f"{why} {self.wanted}", code="invalid") from None


class MoneyColumn(models.PositiveIntegerField):  # type: ignore[type-arg]
    """Whole dollars, with a MoneyField on every form that is made from the model."""

    def formfield(self, *args: Any, **options: Any) -> Any:
        most = min(each.limit_value for each in self.validators if isinstance(each, MaxValueValidator))
        own = {"form_class": MoneyField, "widget": MoneyField.widget, "max_value": most}
        return super().formfield(*args, **options | own)

    def deconstruct(self) -> tuple[str, str, Sequence[Any], dict[str, Any]]:
        # Migrations see a plain integer, so they never depend on today's classes.
        name, _, args, options = super().deconstruct()
        return name, "django.db.models.PositiveIntegerField", args, options
