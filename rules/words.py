from collections.abc import Iterable


def count(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def dice(number: int) -> str:
    return count(number, "die", "dice")


def points(number: int) -> str:
    return count(number, "Brownie Point")


def listed(names: Iterable[str]) -> str:
    *rest, last = [*names] or ["nobody"]
    return f"{', '.join(rest)} and {last}" if rest else last
