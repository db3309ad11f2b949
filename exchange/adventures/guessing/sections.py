"""Finds a text's title and headings, marked or not, and nests its sections."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from adventures.scenes import written_rolls
from exchange.adventures import outline
from exchange.adventures.guessing import lines as plain
from exchange.adventures.guessing import scores
from exchange.adventures.guessing.vocabulary import (
    CAST,
    CHARACTER,
    COUNTED,
    DIVISIONS,
    HANDOUT,
    NUMBERED,
    UNNUMBERED,
    Subject,
    is_numbered,
    topic_of,
)
from exchange.adventures.outline import LONGEST_NAME, NumberedLine
from exchange.reading.labels import field_labelled

MOST_HEADINGS = 10_000
# Below any heading that is marked.
DIVISION, UNMARKED = 7, 8
_UNDERLINE = re.compile(r" {0,3}(?:(?P<first>={3,})|-{3,}|~{3,}(?<!^~~~))\s*")
_TITLED = re.compile(r"(?:title|adventure|scenario|module|one-shot)(?: title| name)? ?[:：] *(.+)", re.I)
_ABOUT_THE_FILE = re.compile(
    r"(?:tags?|client|place|fee|status|alias(?:es)?|authors?|date|created|updated|modified|type|system|game"
    r"|description|summary|players|level|length|categor(?:y|ies)|source|version|from|subject)\b"
)
_TAGGED = re.compile(r"^\[(?:adventure|scenario|module|one-?shot|oc|gbi?)\] +", re.IGNORECASE)
_DECORATED = re.compile(r"[=~*-]{2,} *([^=~*]{1,80}?) *[=~*-]{2,}")
_RUN_IN = re.compile(r"(.{1,80}?(?:\*\*|(?<!\bMr)(?<!\bDr)(?<!\bSt)(?<!\bMrs)[.!?](?:\*\*)?))\s+(.+)")
_KEYED = re.compile(
    r"(?:\*\*)?(?P<number>\d{1,2})[.):]?(?:\*\*)? +(?:\*\*)?"
    r"(?:(?P<name>[A-Z][\w'’-]*(?: [\w'’-]+){0,2})(?:[.:](?:\*\*)?|\*\*[.:]?| [-–—]) +(?=\S))?"
)
_ON_THEIR_OWN = (*CAST, Subject.HANDOUTS, Subject.BACKGROUND, Subject.PLACES)


@dataclass
class Branch:
    heading: NumberedLine
    level: int
    words: str
    # The kind of part that it says it is, in our own format.
    kind: str = ""
    lines: list[NumberedLine] = field(default_factory=list)
    children: list["Branch"] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.topic = topic_of(self.words)

    @property
    def is_apart(self) -> bool:
        """Whether it is a part of its own wherever it stands."""
        return bool(self.kind or HANDOUT.fullmatch(self.words) or CHARACTER.fullmatch(self.words))

    def as_text(self) -> NumberedLine:
        marked = outline.heading(self.heading.text)
        return self.heading if marked and marked.level > 2 else self.heading.saying(f"### {self.words}")

    def text(self) -> list[NumberedLine]:
        """With its subsections, but for any that are parts of their own."""
        within = (each for each in self.children if not each.is_apart)
        return [*self.lines, *(line for each in within for line in (each.as_text(), *each.text()))]

    def walk(self) -> Iterator["Branch"]:
        yield self
        for child in self.children:
            yield from child.walk()


def nest(lines: Sequence[NumberedLine]) -> Branch:
    """The whole text, whose words are its title or are empty."""
    lines = list(_with_numbers_named(lines))
    hidden = plain.opaque(lines)
    found = _marked(lines, hidden)
    title = _title(lines, found)
    outlined = any(not (each.is_apart or each.topic) or each.kind == "scene" for each in found.values())
    taken = hidden | set(found) | set(title)
    if not any(COUNTED.fullmatch(each.words) and each.kind == "scene" for each in found.values()):
        found |= _counted(lines, taken, scenes_only=outlined)
    if not outlined:
        found |= _unmarked(lines, taken | set(found), found)
    if all((each.is_apart and each.kind != "scene") or each.topic for each in found.values()):
        found |= _keyed(lines, taken | set(found))
    if len(found) > MOST_HEADINGS:
        raise lines[sorted(found)[MOST_HEADINGS]].refusal(f"a text has at most {MOST_HEADINGS:,} headings.")

    open_ = [next(iter(title.values()), Branch(lines[0], 0, ""))]
    for at, line in enumerate(lines):
        if section := found.get(at):
            while open_[-1].level >= section.level:
                open_.pop()
            open_[-1].children.append(section)
            open_.append(section)
        elif at not in title and not (
            _UNDERLINE.fullmatch(line.text) and (at - 1 in found or at - 1 in title)
        ):
            open_[-1].lines.append(line)
    return open_[0]


def _with_numbers_named(lines: Sequence[NumberedLine]) -> Iterator[NumberedLine]:
    """“Scene 2” may stand on a line of its own, just above its name."""
    hidden, taken = plain.opaque(lines), -1
    for at, line in enumerate(lines):
        counted = COUNTED.fullmatch(line.text.strip()) if at not in hidden else None
        name, after = (lines[each].text.strip() if each < len(lines) else "" for each in (at + 1, at + 2))
        is_named = counted and not counted["name"] and plain.is_short(name) and plain.is_capitalised(name)
        if is_named and not (":" in name or is_numbered(name) or scores.on(name) or scores.on(after)):
            taken = at + 1
            yield line.saying(f"{line.text.rstrip(' :.')}: {name}")
        elif at != taken:
            yield line


def _marked(lines: Sequence[NumberedLine], hidden: set[int]) -> dict[int, Branch]:
    found = {}
    for at, line in enumerate(lines):
        if at in hidden:
            continue
        if marked := outline.heading(line.text):
            if marked.kind or not _is_a_row_of_a_plan(lines, at):
                words = marked.words if marked.kind else plain.bare(marked.words)
                found[at] = Branch(line, marked.level, words, marked.kind)
        elif at + 1 < len(lines) and (under := _UNDERLINE.fullmatch(lines[at + 1].text)):
            words, apart = plain.bare(line.text), not (at and lines[at - 1].text.strip())
            if apart and plain.is_short(words) and not scores.on(line.text) and at + 1 not in hidden:
                found[at] = Branch(line, 1 if under["first"] else 2, words)
    return found


def _is_a_row_of_a_plan(lines: Sequence[NumberedLine], at: int) -> bool:
    """One that was typed with no fence around it: it has no words, or a wall at its far end as well."""
    row = lines[at].text.strip().lstrip("#").strip()
    beside = (each.text.strip() for each in lines[max(at - 1, 0) : at + 2] if each is not lines[at])
    is_walled = row.endswith("#") and any(each.startswith("#") and each.endswith("#") for each in beside)
    return is_walled or not re.search(r"[^\W_]{2}|\d|^\w$", row)


def _title(lines: Sequence[NumberedLine], found: dict[int, Branch]) -> dict[int, Branch]:
    """By its place, if there is one. It is taken out of those found."""
    first = min(found, default=len(lines))
    opening = [at for at in range(min(first, 12)) if lines[at].text.strip()]
    if (top := found.get(first)) and not (top.kind and top.level > 1):
        others = [each.level for each in found.values() if each is not top]
        alone = top.level < min(others, default=2 if opening else 7)
        generic = top.is_apart or top.topic or is_numbered(top.words)
        leads = top.level == 1 and not opening
        own = lines[first + 1 : min((at for at in found if at > first), default=first)]
        generic = generic or (any(written_rolls.find(outline.joined(own)[:5000], frozenset())) and not alone)
        if (leads and (alone or not generic)) or (alone and not generic and (top.level == 1 or not opening)):
            return {first: Branch(top.heading, 0, found.pop(first).words)}
    for at in opening:
        if stated := _TITLED.fullmatch(plain.bare(lines[at].text)):
            return {at: Branch(lines[at], 0, stated[1])}
    for at in opening[:1]:
        words = outline.title_on(lines[at]) or _TAGGED.sub("", _undecorated(lines[at].text))
        is_other = _ABOUT_THE_FILE.match(lines[at].labelled[0]) or re.search(r": [a-z]", words)
        if plain.is_short(words[:1].upper() + words[1:]) and not (
            is_other or topic_of(words) or is_numbered(words)
        ):
            return {at: Branch(lines[at], 0, words)}
    return {}


def _undecorated(text: str) -> str:
    decorated = _DECORATED.fullmatch(text.strip())
    return plain.bare(decorated[1] if decorated else text)


def _counted(lines: Sequence[NumberedLine], taken: set[int], *, scenes_only: bool) -> dict[int, Branch]:
    """“Scene 2: The ride”, unless it is one of a list of them."""
    filled = [at for at, line in enumerate(lines) if line.text.strip()]
    words = {}
    for at in filled:
        text = lines[at].text
        if at not in taken and not text.lstrip().startswith((">", "|", "- ", "* ")):
            said = _undecorated(text[:300])
            if counted := COUNTED.fullmatch(said):
                words[at] = counted["word"].lower()
            elif said.lower().startswith("scene:"):
                words[at] = "scene"
    found = {}
    for before, at, after in zip([-1, *filled], filled, [*filled[1:], -1], strict=False):
        word = words.get(at)
        if not word or (scenes_only and word != "scene"):
            continue
        heading, rest = _run_in(lines[at].text)
        listed = not rest and word in (words.get(before), words.get(after))
        if not listed and len(heading) <= LONGEST_NAME + 20 and (word == "scene" or not rest):
            level = DIVISION if word in DIVISIONS else UNMARKED
            found[at] = Branch(lines[at], level, heading, lines=[lines[at].saying(rest)] if rest else [])
    return found


def _run_in(text: str) -> tuple[str, str]:
    """A heading, and any text that follows it on its line."""
    count = re.match(r"\W*+\w+\W++\w+\W*+", text)
    split = _RUN_IN.fullmatch(text.rstrip(), count.end()) if count else None
    heading, rest = (text[: split.end(1)], split[2]) if split else (text, "")
    return _undecorated(heading).removesuffix("."), rest


def _keyed(lines: Sequence[NumberedLine], taken: set[int]) -> dict[int, Branch]:
    """Paragraphs numbered to match a plan: “**2. Porch.** It sags”, in bold or making up most of the text."""
    found: dict[int, Branch] = {}
    for at, line in enumerate(lines):
        key = _KEYED.match(line.text) if at not in taken else None
        if key and int(key["number"]) == len(found) + 1:
            # Players see a scene's title, so it is never made from a sentence.
            name, rest = (key["name"], line.text[key.end() :]) if key["name"] else ("", line.text)
            words = f"{key['number']}. {name}" if name else f"Area {key['number']}"
            found[at] = Branch(line, UNMARKED, words, lines=[line.saying(rest)])
    is_most = 2 * sum(len(lines[at].text) for at in found) > sum(len(line.text) for line in lines)
    is_marked = all(lines[at].text.startswith("**") for at in found)
    return found if len(found) > 2 - is_marked and (is_most or is_marked) else {}


def _unmarked(lines: Sequence[NumberedLine], taken: set[int], known: dict[int, Branch]) -> dict[int, Branch]:
    """Lines that stand out in the one way that most surely marks a heading, and any such as “NPCs”."""
    styles: dict[str, dict[int, Branch]] = defaultdict(dict)
    for at, line in enumerate(lines):
        if at not in taken and len(line.text) < 120 and (style := _style(lines, at)):
            styles[style][at] = Branch(line, UNMARKED, _undecorated(line.text).removesuffix(":"))
    found = styles.pop("named", {})
    if any(
        COUNTED.fullmatch(each.words) or each.words.lower().startswith("scene:") for each in known.values()
    ):
        top = min(each.level for each in known.values() if each.level >= DIVISION or is_numbered(each.words))
        counted = [each.heading.text.strip() for each in known.values() if is_numbered(each.words)]
        if all(map(_DECORATED.fullmatch, counted)):
            found |= styles["decorated"]
        found |= {
            at: it for style in styles.values() for at, it in style.items() if UNNUMBERED.fullmatch(it.words)
        }
        for each in found.values():
            each.level = max(top, DIVISION)
        return found
    ranked = [styles[style] for style in ("decorated", "capitals", "bold", "numbered", "title", "short")]
    chosen = next((each for each in ranked if len(each) > 1), None) or next(filter(None, ranked), {})
    if chosen is ranked[-2]:
        chosen |= ranked[-1]
    return found | chosen


def _style(lines: Sequence[NumberedLine], at: int) -> str:
    text = lines[at].text.strip()
    words = _undecorated(text).removesuffix(":")
    if text.endswith(":") and topic_of(words) in CAST:
        words = words[:1].upper() + words[1:]
    if not plain.is_short(words) or text.startswith((">", "- ", "* ", "+ ", "•")) or scores.on(text):
        return ""
    above = lines[at - 1].text.strip() if at else ""
    below = [each.text for each in lines[at + 1 : at + 6] if each.text.strip()]
    if not below or field_labelled(words.partition(":")[0]) not in (None, "history", "notes"):
        return ""
    topic = topic_of(words)
    if HANDOUT.fullmatch(words) or (topic in _ON_THEIR_OWN and not (text.endswith(":") and above)):
        return "named"
    names_a_block = scores.on(below[0]) or (
        len(below) > 1 and scores.on(below[1]) and plain.bare(below[0]).lower().startswith("class ")
    )
    if topic or names_a_block:
        return ""
    if plain.is_bold(text):
        return "bold"
    if _DECORATED.fullmatch(text):
        return "decorated"
    if words[-1].isdigit() or (lines[at].text.startswith(("  ", "\t")) and not words.isupper()):
        return ""
    if words.isupper() and re.search(r"[^\W\d]{4}", words) and not words.endswith(("!", "”", '"')):
        return "capitals"
    follows_a_break = not above or plain.ends_a_sentence(above) or (at == 1 or bool(topic_of(above)))
    following = plain.bare(below[0])
    if not follows_a_break or above.endswith(":") or plain.ends_a_sentence(text) or following[:1].islower():
        return ""
    if NUMBERED.match(words):
        return "" if NUMBERED.match(following) or NUMBERED.match(above) else "numbered"
    if ":" in words or (plain.is_short(following) and not plain.ends_a_sentence(following)):
        return ""
    return "title" if plain.is_capitalised(words) else "short" if not above and len(words.split()) < 7 else ""
