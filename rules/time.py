"""Campaign time, counted in minutes from the midnight before Day 1."""

import re
from dataclasses import dataclass
from typing import Self

from rules.words import count

MINUTE = 1
HOUR = 60
DAY = 24 * HOUR
WEEK = 7 * DAY
UNITS = {"minute": MINUTE, "hour": HOUR, "day": DAY, "week": WEEK}
NAMED_HOURS = {"midnight": 0, "dawn": 6, "morning": 9, "noon": 12, "midday": 12, "dusk": 19, "evening": 19}
_COUNTS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "ten": 10, "twenty": 20}
_LATER = re.compile(rf"(half an|\d{{1,3}}|{'|'.join(_COUNTS)}) ({'|'.join(UNITS)})s? later\b")
_AT = re.compile(
    r"(?:day (?P<day>[1-9]\d{0,4}),? |(?P<tomorrow>tomorrow|next day|next),? )?(?:at )?(?:12 (?=noon|mid))?"
    rf"(?:(?P<named>{'|'.join(NAMED_HOURS)})"
    r"|(?P<hour>[01]?\d|2[0-3])(?:[:.](?P<minute>[0-5]\d))? ?(?:(?P<half>[ap])\.?m\.?)?)"
    r"(?P<on_the_morrow>,? tomorrow)?(?=$|[.,;] |\.$| \()"
)


def moment(minutes: int) -> str:
    day, rest = divmod(minutes, DAY)
    return f"Day {day + 1}, {rest // HOUR:02}:{rest % HOUR:02}"


def span(minutes: int) -> str:
    parts = []
    for unit, size in reversed(UNITS.items()):
        number, minutes = divmod(minutes, size)
        if number:
            parts.append(count(number, unit))
    return " ".join(parts) or "no time"


@dataclass(frozen=True)
class When:
    """A time of day, perhaps on a given day, or else so many minutes later."""

    minutes: int
    later: bool = False
    day: int | None = None
    tomorrow: bool = False

    @classmethod
    def read(cls, text: str) -> Self | None:
        """As in “11:30 pm”, “Day 3, 23:30”, “dawn tomorrow” or “20 minutes later”."""
        text = " ".join(text.lower().split())
        if found := _LATER.match(text):
            size = UNITS[found[2]]
            minutes = size // 2 if found[1] == "half an" else size * int(_COUNTS.get(found[1], found[1]))
            return cls(minutes, later=True) if minutes else None
        found = _AT.match(text)
        if not (found and (found["named"] or found["minute"] or found["half"])):
            return None
        hour = NAMED_HOURS[found["named"]] if found["named"] else int(found["hour"])
        if found["half"] and hour <= 12:
            hour = hour % 12 + 12 * (found["half"] == "p")
        day, tomorrow = int(found["day"] or 0) or None, bool(found["tomorrow"] or found["on_the_morrow"])
        return cls(hour * HOUR + int(found["minute"] or 0), day=day, tomorrow=tomorrow)

    def after(self, now: int, grace: int = 0) -> int:
        """The moment meant. A bare time of day is the next one, unless the last was within `grace`."""
        if self.later:
            return now + self.minutes
        if self.day or self.tomorrow:
            return (self.day - 1 if self.day else now // DAY + 1) * DAY + self.minutes
        since = (now - self.minutes) % DAY
        return now - since if since <= grace else now - since + DAY
