"""Money as people type it. Firehouse counts whole dollars, and takes any other currency at par."""

import re
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from rules.refusal import Refusal

MOST_DOLLARS = 999_999_999

_SIGN = r"[$€£¥₹₩₽₺₪＄￡￥]"
_CODE = r"usd|eur|gbp|cad|aud|nzd|chf"
_UNIT = rf"{_CODE}|dollars?|bucks?|euros?|quid|pounds?(?!\s+of\b)|yen|francs?|kr|zł"
_SCALES = {"hundred": 100, "k": 1000, "thousand": 1000, "grand": 1000}
_SCALES |= dict.fromkeys(["m", "mil", "million"], 10**6) | dict.fromkeys(["bn", "billion"], 10**9)
_AMOUNT = re.compile(
    rf"""(?: (?P<sign> (?:\b[a-z]{{1,2}}(?=\$))?{_SIGN} | \b(?:{_CODE}) ) \s? | (?<![\w$]) )
    (?P<figure> (?: \d{{1,3}} (?:\s\d{{3}}(?!\d)){{1,4}} | \d+ | \.\d+ ) (?:[.,'’]\d+)* ) (?:[.,]-(?!\w))?
    (?: \s? (?P<scale> {"|".join(_SCALES)} ) \b )?
    (?: \s? (?P<unit> {_SIGN}(?!\s?\d) | (?:{_UNIT})\b ) )?
    (?P<junk> \w* )""",
    re.IGNORECASE | re.VERBOSE,
)
# No currency has three decimal places, so "1.200" is as plain as "1,200".
_FIGURE = re.compile(
    r"(?P<whole>(?!0)\d{1,3}(?P<mark>[.,'’\s])(?:\d{2,3}(?P=mark)){0,3}\d{3}|\d{0,15})"
    r"(?:(?!(?P=mark))[.,](?P<part>\d{1,2}))?"
)

_NUMBERS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_COUNTS = {word: count for count, word in enumerate(_NUMBERS, 1)}
_COUNTS |= {"both": 2, "a pair of": 2, "half a dozen": 6, "a dozen": 12, "two dozen": 24, "twenty": 20}
_COUNT = re.compile(
    rf"(?:(?:all|the) )?(\d{{1,6}}|{'|'.join(sorted(_COUNTS, key=len, reverse=True))}) "
    r"(?!hundred|thousand|dozen)",
    re.IGNORECASE,
)
_GAP = " .,:;–—-(@="
# What stands just before an amount, or just after it, is looked for this far off.
_NEAR = 24
_OPENS = re.compile(r"(?:^|[,:;(–—=.]| -|\b(?:worth|costs?|costing|total))\s?$", re.IGNORECASE)
_CLOSES = re.compile(r"\s?(?:$|[,;:.!()–—]|- |in all\b|(?:in )?total\b|plus expenses\b)", re.IGNORECASE)
_DESCRIBES = re.compile(r" (?!(?:and|or|plus|to|for|if|but)\b)[^\W\d]", re.IGNORECASE)
_RATE = re.compile(r" ?(?:(?:each|apiece|a piece|ea)\b|(?:/|per |an? )(?P<of>[^\W\d]+))", re.IGNORECASE)
_TIMES_BEFORE = re.compile(r"(?:(?<![\w.,])(\d{1,6}) ?[x×*]|\d ?[x*]|×) ?$", re.IGNORECASE)
_TIMES_AFTER = re.compile(r" ?[x×*] ?(?:(\d{1,6})(?!\w|[.,]\d)|\d)", re.IGNORECASE)
_RANGE_BEFORE = re.compile(r"\d(?:[-–]| to | or )$")
_RANGE_AFTER = re.compile(r"(?: ?[-–+] ?| to | or )\d")
_SHARE_OF = re.compile(r"(?:\bhalf|\bthird|\bquarter|\d/\d|[%½¼¾]) of $", re.IGNORECASE)
_SPELT_OUT = re.compile(
    r"\b\w{1,20}(?: (?:dollars|bucks|euros|quid|cents)\b| ?¢)|\ba (?:dollar|grand)(?=[.,;]|$)", re.IGNORECASE
)
_LEADS_UP = re.compile(r"\b(?:worth|costs?|costing|at|for|about|total)$", re.IGNORECASE)
_LEADS_ON = re.compile(r"^(?:for|worth of|of) ", re.IGNORECASE)


def dollars(amount: int) -> str:
    return f"{'−' if amount < 0 else ''}${abs(amount):,}"


def read_amount(typed: str) -> int:
    """An amount by itself, such as “1200”, “$1,200.00”, “1.200 €” or “1.2k”."""
    found = _AMOUNT.fullmatch(" ".join(typed.split()))
    if found is None:
        raise Refusal("That is not an amount of money.")
    value = _value(found)
    if value % 1:
        raise Refusal(f"“{found[0]}” reads as ${value:,.2f}, and the books have no column for cents.")
    return int(value)


def _value(found: re.Match[str]) -> Decimal:
    figure, said = _FIGURE.fullmatch(found["figure"]), found[0][:_NEAR]
    if figure is None or found["junk"] or (found["scale"] and figure["mark"] == "."):
        raise Refusal(f"It is not clear how much “{said}” is.")
    whole = re.sub(r"\D", "", figure["whole"])
    return _within_reason(
        Decimal(f"{whole or 0}.{figure['part'] or 0}") * _SCALES.get((found["scale"] or "").casefold(), 1)
    )


def _within_reason(value: Decimal) -> Decimal:
    if value > MOST_DOLLARS:
        raise Refusal(f"That is more than {dollars(MOST_DOLLARS)}.")
    return value


@dataclass(frozen=True)
class PricedLine:
    """With no price in it, or one that is in doubt, `dollars` is 0 and `what` is the whole line."""

    what: str
    dollars: int = 0
    # A sentence or two for whoever wrote the line.
    doubt: str = ""


def read_price(line: str) -> PricedLine:
    """What a line such as “a jar of $1 coins, $300” is about, and what it comes to, to the nearest dollar."""
    line = " ".join(line.split())
    try:
        found = _the_price(line)
        if found is None:
            return PricedLine(line.rstrip(" .,:;"))
        count = _how_many(found)
        total = _within_reason(_value(found) * (count or 1)).to_integral_value(ROUND_HALF_UP)
    except Refusal as doubt:
        return PricedLine(
            line.rstrip(" .,:;"), doubt=f"{doubt} End the line with one total, such as “, $300”."
        )
    return PricedLine(line.rstrip(" .") if count else _without(found), int(total))


def _before(found: re.Match[str]) -> str:
    return found.string[max(found.start() - _NEAR, 0) : found.start()]


def _after(found: re.Match[str]) -> str:
    return found.string[found.end() : found.end() + _NEAR]


def _stands_alone(found: re.Match[str]) -> bool:
    return bool(_OPENS.search(_before(found)) and _CLOSES.match(_after(found)))


def _the_price(line: str) -> re.Match[str] | None:
    figures = list(_AMOUNT.finditer(line))
    marked = [each for each in figures if each["sign"] or each["unit"]]
    amounts = marked or [each for each in figures if _stands_alone(each) and not each["junk"]]
    if not amounts:
        if figures and not line[figures[-1].end() :].strip(".)"):
            raise Refusal(f"“{figures[-1][0][:_NEAR]}” may or may not be a price.")
        if spelt := _SPELT_OUT.search(line):
            raise Refusal(f"“{spelt[0]}” is not an amount in dollars and figures.")
        return None
    if len(amounts) == 1:
        return amounts[0]
    # The others may only be describing something: a jar of $1 coins.
    rivals = [each for each in amounts if _stands_alone(each) or not _DESCRIBES.match(_after(each))]
    if len(rivals) == 1 and _stands_alone(rivals[0]):
        return rivals[0]
    one, other = (each[0][:_NEAR] for each in (rivals if len(rivals) > 1 else amounts)[:2])
    raise Refusal(f"The price could be {one} or {other}.")


def _how_many(found: re.Match[str]) -> int | None:
    """None if the amount is the total."""
    before, after, price = _before(found), _after(found), found[0][:_NEAR]
    if _RANGE_BEFORE.search(before) or _RANGE_AFTER.match(after):
        raise Refusal("That is more than one figure.")
    if _SHARE_OF.search(before):
        raise Refusal(f"That is only a part of {price}.")
    if times := _TIMES_BEFORE.search(before) or _TIMES_AFTER.match(after):
        if not times[1]:
            raise Refusal(f"It is not clear how many times {price} is meant.")
        return int(times[1])
    things = found.string[: found.start()]
    counted, rate = _COUNT.match(things), _RATE.match(after)
    count = counted and (_COUNTS.get(counted[1].casefold()) or int(counted[1]))
    if rate or before.rstrip().endswith("@"):
        of_those = not (rate and rate["of"]) or rate["of"].casefold() in things.casefold()
        if not (counted and of_those) or re.search(r"\d| and | or ", things[counted.end() :]):
            raise Refusal(f"{price} is the price of one, and it is not clear how many there are.")
        return count
    if count and count > 1 and before.endswith(" at "):
        raise Refusal(f"{price} could be for each or for all.")
    return None


def _without(found: re.Match[str]) -> str:
    before, after = found.string[: found.start()], found.string[found.end() :]
    if not _OPENS.search(before[-_NEAR:]) and _DESCRIBES.match(after):
        return found.string.rstrip(" .")
    what = _LEADS_UP.sub("", before.rstrip(_GAP)).rstrip(_GAP)
    return what or _LEADS_ON.sub("", after.lstrip(_GAP.replace("(", ")"))).rstrip(" .")
