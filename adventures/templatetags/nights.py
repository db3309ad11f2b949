from datetime import datetime
from typing import cast
from uuid import UUID

from django import template

from adventures.nights import calendar
from adventures.nights.views import NightListed, listed

register = template.Library()


def _nights(context: template.Context) -> list[calendar.GameNight]:
    """Once for a page, however many of its rows ask."""
    page = cast(dict[str, list[calendar.GameNight]], context.render_context.dicts[0])
    if __name__ not in page:
        page[__name__] = calendar.nights(context["request"].seat.table)
    return page[__name__]


@register.simple_tag(takes_context=True)
def nights_of(context: template.Context, job: UUID) -> list[NightListed]:
    return listed(context["request"].seat, (night for night in _nights(context) if job in night.jobs))


@register.simple_tag(takes_context=True)
def night_at(context: template.Context, when: datetime) -> NightListed | None:
    night = calendar.night_at(_nights(context), when)
    return listed(context["request"].seat, [night])[0] if night else None
