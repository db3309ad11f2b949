"""Keeping the catalogues: what the admin site and a campaign's own content pages both need."""

from collections.abc import Iterable, Iterator
from typing import Any

from django import forms

from campaigns.log.wording import fold
from campaigns.models import Content
from characters.models import CatalogueTalent, Gear, Goal, Person
from rules.pools import Use


class UsesField(forms.TypedMultipleChoiceField):
    widget = forms.CheckboxSelectMultiple

    def __init__(self) -> None:
        super().__init__(
            label="Good for",
            choices=[(use.value, use.value.capitalize()) for use in Use],
            coerce=Use,
            required=False,
            help_text="Firehouse picks this Talent by itself for these.",
        )

    def clean(self, value: Any) -> tuple[Use, ...]:
        return tuple(dict.fromkeys(super().clean(value)))


def sheets_with(row: Content, people: Iterable[Person]) -> list[Person]:
    """Sheets hold copies, which are known by name."""
    name = fold(str(row))
    return [person for person in people if name in map(fold, _names_on(person, type(row)))]


def _names_on(person: Person, kind: type[Content]) -> Iterator[str]:
    if kind is CatalogueTalent:
        yield from (talent.name for talent in person.talents)
    elif kind is Gear:
        yield from (item.name for item in (*person.kit, *person.locker))
    elif kind is Goal:
        yield person.goal
