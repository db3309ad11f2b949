"""Tells a line of a stat block from a line that asks for a roll."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from exchange.adventures.guessing.lines import bare, is_capitalised
from exchange.reading.labels import field_labelled

SCORE = re.compile(
    r"(?<![\w'’])(?P<label>brains?|brn|muscles?|mus|moves?|mov|cool|power|pwr|ecto(?:[- ]?presence)?)"
    r"(?:[ \t]*+\((?P<bracketed>\d{1,2})\)|[ \t:=.–—-]{0,30}+(?P<dice>\d{1,2})(?:d6|d)?+(?![\w%]|[.,]\d))",
    re.IGNORECASE,
)
_DICE = r"[ :.]{0,2}(\d)d?[\s,;/|·]*"
# Initials mean the Traits only if all four are there, in order.
_INITIALS = re.compile(rf"\bBr?a?{_DICE}Mu?s?{_DICE}M[ov]?{_DICE}C[ol]?o?[ :.]{{0,2}}(\d)d?\b", re.IGNORECASE)
_AFTER_ECTOPRESENCE = re.compile(r"(Ecto-?presence: \d++)[ ,;.–—-]++(?=[A-Za-z][^:\d]*(?:$|\. ))")
_FIELD = re.compile(
    r"\b(?:goals?|talents?|touch|tags|[\w ]{0,12}(?:abilities|mannerisms?))\b[ \w]{0,8}:", re.I
)
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_JOINING = re.compile(r",? (?:and|&) (?=\w+:)")
_PUNCTUATION = " \t,;.|/·•–—-"
# A number above this is a difficulty.
_HIGHEST_TRAIT = 9


@dataclass(frozen=True)
class ScoreLine:
    """A line as its words before the scores, the scores with their Talents, and any sentence after them."""

    lead: str
    text: str
    rest: str
    values: dict[str, int]

    @property
    def are_difficulties(self) -> bool:
        traits = [dice for name, dice in self.values.items() if name not in ("power", "ectopresence")]
        return bool(traits) and min(traits) > _HIGHEST_TRAIT


def on(line: str) -> ScoreLine | None:
    if len(line) >= 5000:
        return None
    line = _INITIALS.sub(r"Brains \1, Muscles \2, Moves \3, Cool \4", line)
    return _read(line) if SCORE.search(line.replace("*", "").replace("_", "")) else None


@lru_cache(maxsize=256)
def _read(line: str) -> ScoreLine | None:
    words = bare(line)
    found = list(islice(SCORE.finditer(words), 30))
    for start in range(len(found)):
        scores = _run(words, found[start:])
        if scores is None or scores.are_difficulties:
            continue
        # Among other words, it takes several to be sure.
        least = 3 if scores.rest else 2 if len(scores.lead) > 40 else 1
        if len(scores.values) >= least or {"power"} < scores.values.keys():
            return scores
    return None


def _name(score: re.Match[str]) -> str:
    return field_labelled(score["label"]) or "ectopresence"


def _run(words: str, found: list[re.Match[str]]) -> ScoreLine | None:
    values: dict[str, int] = {}
    end = 0
    for score, following in zip(found, [*found[1:], None], strict=True):
        name = _name(score)
        if name in values:
            break
        values[name] = int(score["dice"] or score["bracketed"])
        tail = words[score.end() : following.start() if following else None]
        end = score.end() + _belonging(tail, name)
        if end < score.end() + len(tail):
            break
    lead, text, rest = words[: found[0].start()], words[found[0].start() : end], words[end:]
    if len(values) == 1 and lead.strip() and (not is_capitalised(lead) or field_labelled(lead)):
        return None
    text = SCORE.sub(lambda it: f"{_name(it).title()}: {it['dice'] or it['bracketed']}", text)
    text = re.sub(r"(?<=\d) ?/ ?(?=[A-Z]\w+: )", ", ", text)
    text = re.sub(r"(?<=\d )\(([^()\d]+)\)", r"\1", text) if "power" in values else text
    text = _AFTER_ECTOPRESENCE.sub(r"\1  Abilities: ", text)
    return ScoreLine(lead, _JOINING.sub(", ", text).strip(_PUNCTUATION), rest.rstrip(), values)


def _belonging(tail: str, score: str) -> int:
    """How much of what follows a number is its Talents, abilities or further fields."""
    masked = _BRACKETS.sub(lambda it: " " * len(it[0]), tail)
    closing = re.search(r"[)\]]|\.\s+(?=\w)", masked)
    field = _FIELD.search(masked)
    if field and not (closing and closing.end() < field.start()):
        return closing.start() if closing and closing[0] in ")]" else len(tail)
    end = closing.start() if closing else len(tail)
    words = re.sub(r"\band\b", "", masked[:end]).strip(_PUNCTUATION)
    listed = is_capitalised(words) or words[-1:].isdigit() or (score == "power" and words[:1].isupper())
    listed |= score == "ectopresence" and tail.startswith(",") and len(words.split()) == 1
    if words and (words.startswith(":") or not listed or len(words.split()) > 14):
        return 0
    return end if tail[end:].strip(". ") else len(tail)
