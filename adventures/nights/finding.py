"""Nights by number, date or job, for the search box."""

import re
from collections.abc import Iterator, Sequence
from datetime import timedelta

from adventures.nights import calendar, episodes
from adventures.nights.calendar import GameNight
from campaigns.engine.table import Table
from campaigns.log.wording import fold

_NUMBERS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_NUMBERED = re.compile(r"(?:game )?night (\w+)")
# The server does not know the table's time zone, and in the Americas an evening is tomorrow by UTC.
_WESTWARD = timedelta(hours=8)


def _words_for(table: Table, night: GameNight) -> set[str]:
    days = (f"{day:%A %a %B %b %Y %Y-%m-%d %d} {day.day}" for day in (night.began, night.began - _WESTWARD))
    return set(fold(" ".join(["game night nights", *days, *episodes.job_titles(table, night)])).split())


def matching(table: Table, terms: Sequence[str]) -> Iterator[GameNight]:
    """Newest first."""
    asked, nights = " ".join(terms).replace(",", ""), reversed(calendar.nights(table))
    if numbered := _NUMBERED.fullmatch(asked):
        number = str(_NUMBERS.index(numbered[1]) + 1) if numbered[1] in _NUMBERS else numbered[1]
        if number.isdecimal():
            return (night for night in nights if str(night.number) == number)
    wanted = set(re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", asked).split())
    return (night for night in nights if wanted and wanted <= _words_for(table, night))
