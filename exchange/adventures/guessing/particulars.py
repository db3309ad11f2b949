"""The client, the place and the fee, which players read once the job is open."""

import re
from collections.abc import Iterator

from exchange.adventures import outline
from exchange.adventures.guessing.lines import bare, opaque
from exchange.adventures.guessing.sections import Branch
from exchange.adventures.outline import NumberedLine, Section
from exchange.reading.limits import MAX_SHORT_TEXT
from rules.money import dollars, read_price

_OURS = ("client", "place", "fee")
_LABELS = {"client": "client", "place": "place", "location": "place"}
_AMOUNT = r"(?P<amount>[$€£] ?\d[\d,.]*(?: \d{3})*k?|\d[\d,. ]{0,14}k? ?(?:dollars|bucks|euros|pounds|€))"
_LABELLED_FEE = re.compile(
    r"(?:the )?(?:fee|pay|payment|reward)(?: offered)? ?[:：] *(.{1,200})", re.IGNORECASE
)
_FEE = re.compile(
    r"\b(?:fee|payment|(?:will|can|to) pay|pays|offers?|offering|offered)(?::|\b)"
    r"(?: (?:is|of|will|be|them|the|team|stars|a|flat|for|job|this|ghostbusters|franchise|you|fee)\b){0,7}"
    rf" {_AMOUNT}(?! (?:each|per|an?) )",
    re.IGNORECASE,
)
# A fee that is named further on than this is more likely a bribe or a bill.
_EARLY = 4  # sections


def particulars(root: Branch, *, as_stated: bool) -> tuple[list[NumberedLine], list[NumberedLine]]:
    """Our own labelled lines, and the rest of the text under the title."""
    front = Section("adventure", root.words, root.heading, list(root.lines))
    found = dict(front.take(_OURS)) if as_stated else {}
    hidden, rest = opaque(front.lines), []
    for at, line in enumerate(front.lines):
        label, value = line.labelled
        # What follows a bracket or a full stop may be for the Ghostmaster.
        short = re.split(r" ?[(;%]| [-–—] |—|(?<=[a-z]{3})(?<!Mrs)(?<!Prof)\. ", bare(value))[0]
        if (
            label in _LABELS
            and _LABELS[label] not in found
            and at not in hidden
            and 0 < len(short) <= MAX_SHORT_TEXT
        ):
            found[_LABELS[label]] = line.saying(short)
            if short == value:
                continue
        rest.append(line)
    if "fee" not in found and (fee := min(_fees(root), key=lambda each: each[0], default=None)):
        found["fee"] = fee[1]
        rest = [line for line in rest if line.labelled != ("fee", fee[1].text)]
    return [
        given.saying(f"{label.title()}: {given.text}") for label, given in found.items()
    ], outline.trimmed(rest)


def _fees(root: Branch) -> Iterator[tuple[int, NumberedLine]]:
    """Each with how doubtful it is."""
    for place, section in enumerate(root.walk()):
        hidden = opaque(section.lines)
        is_headed = bool(re.fullmatch(r"(?:the )?(?:fee|pay|payment|rewards?)", section.words, re.IGNORECASE))
        for at, line in enumerate(section.lines):
            if at in hidden or not re.search(r"\d", line.text):
                continue
            words = bare(re.sub(r"%%.*?(?:%%|$)", "", line.text))
            if (labelled := _LABELLED_FEE.match(words)) and (is_fee := "fee" in words[:8].lower()) | (
                place < _EARLY
            ):
                first = re.search(_AMOUNT, labelled[1])
                doubt, said = int(not is_fee), first[0] if first else labelled[1]
            elif found := _FEE.search(words) or (re.search(_AMOUNT, words) if is_headed else None):
                doubt, said = 2, found["amount"]
                if place >= _EARLY and not (is_headed or "fee" in found[0].lower()):
                    continue
            else:
                continue
            if amount := read_price(said.rstrip(",. ")).dollars:
                yield doubt, line.saying(dollars(amount))
