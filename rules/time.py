"""Campaign time, counted in minutes from the midnight before Day 1."""

from rules.words import count

MINUTE = 1
HOUR = 60
DAY = 24 * HOUR
WEEK = 7 * DAY
UNITS = {"minute": MINUTE, "hour": HOUR, "day": DAY, "week": WEEK}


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
