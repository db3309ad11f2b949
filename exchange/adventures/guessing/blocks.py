"""Finds the stat blocks in a run of text, and whose they are."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from exchange.adventures import outline
from exchange.adventures.guessing import scores
from exchange.adventures.guessing.lines import (
    BULLET,
    RULE,
    as_a_name,
    bare,
    ends_a_sentence,
    is_bold,
    is_capitalised,
    is_short,
)
from exchange.adventures.guessing.vocabulary import CHARACTER, PLACE, is_numbered, topic_of
from exchange.adventures.outline import NumberedLine
from exchange.reading.abilities import Catalogue
from exchange.reading.labels import field_labelled, is_section
from exchange.reading.scanning import scan

_OURS = {"manner", "looks like", "face", "portrait"}
_RENAMED = re.compile(r"^tags?(?= ?:)", re.IGNORECASE)
_LABEL = re.compile(r"([A-Za-z][A-Za-z'’ ]{1,24}?) ?(?:[:：]|$| [-–—] |\.(?= [A-Z]))")
_BARE_FIELD = re.compile(
    r"(?:brownie points|bp|class) [\divx]|touch(?: result)? (?:nothing|stun|slime)", re.I
)
_TALENT = re.compile(r"\(?[^\W\d][\w'’ /-]{1,40}[ :(+]{1,3}\d{1,2}\)?")
_WORD = r"(?:(?:Mrs?|Ms|Dr|Prof|St|Sgt|Lt|Capt|Rev|[A-Z])\.|[^\W\d_a-z][\w'’-]*+)"
_PROPER = re.compile(
    rf"(?:\b[Tt]he )?(?<![\w'’-]){_WORD}(?: (?:(?:of|the|van|von|de) ){{0,2}}{_WORD}){{0,4}}"
)
_COMMON = re.compile(
    r"\b(?:the|an?|each|two|three|four) ((?:[\w-]+ ){0,2}?[\w-]+)(?= has\b| have\b|\W*$|,)", re.I
)
_OPENERS = re.compile(
    r"(?:(?:If|When|Then|Here|Inside|Meet|Use|Only|But|And|Now|A|An|It|He|She|They|The"
    r"|Each|Two|Three|Four)\b ?)"
)
_EMPHASISED = re.compile(r"\*\*([^*]{2,80})\*\*|\[\[([^\[\]|]{2,80})")


@dataclass
class FoundBlock:
    # The lines that it takes up.
    start: int
    end: int
    values: dict[str, int] = field(default_factory=dict)
    stats: list[NumberedLine] = field(default_factory=list)
    notes: list[NumberedLine] = field(default_factory=list)
    name: str = ""
    # A plain line above it may be a name, or only a remark.
    is_sure: bool = True
    # The line further up that names it.
    heading: int | None = None
    # A block within a sentence leaves the rest of the sentence.
    left: str = ""

    @property
    def is_ghost(self) -> bool:
        return not {"power", "ectopresence"}.isdisjoint(self.values)


def find(
    lines: Sequence[NumberedLine], abilities: Catalogue, *, in_cast: bool = False
) -> Iterator[FoundBlock]:
    """Where characters are expected, fewer scores will do, and a name may be further off."""
    at = floor = 0
    while at < len(lines):
        if (given := scores.on(lines[at].text)) is None:
            at += 1
            continue
        block = FoundBlock(at, at + 1, dict(given.values), [lines[at].saying(given.text)])
        if not given.rest:
            _read_on(block, lines, abilities)
        if not _is_convincing(block, in_cast=in_cast):
            at += 1
            continue
        if _is_in_a_sentence(given):
            block.name, block.left = _subject(given.lead), _without_scores(lines[at].text)
        elif given.lead.strip():
            _take_name(block, lines[at], given.lead)
        else:
            _read_back(block, lines, floor, in_cast=in_cast)
        yield block
        at = floor = block.end


def _is_convincing(block: FoundBlock, *, in_cast: bool) -> bool:
    count, has_more = len(block.values), any(_field(line.text) for line in block.stats[1:])
    if block.is_ghost:
        return count > 1 or has_more or in_cast or len(block.stats) > 1 or "  " in block.stats[0].text
    return count > 2 or (count == 2 and (has_more or in_cast))


def _field(words: str) -> str:
    label = _LABEL.match(words)
    if label is None:
        return "other" if _BARE_FIELD.match(words) else ""
    said = label[1].lower()
    return field_labelled(said) or ("other" if said in _OURS or _RENAMED.match(words) else "")


def _read_on(block: FoundBlock, lines: Sequence[NumberedLine], abilities: Catalogue) -> None:
    is_list, gap = False, False
    for at in range(block.end, min(len(lines), block.end + 120)):
        line, words = lines[at], bare(lines[at].text)
        if not words or RULE.fullmatch(line.text):
            gap = True
            continue
        given, labelled = scores.on(line.text), _field(words)
        if outline.heading(line.text) or labelled == "name":
            return
        if given and not given.rest and not given.lead.strip():
            if not block.values.keys().isdisjoint(given.values):
                return
            block.values |= given.values
            block.stats.append(line.saying(given.text))
        elif labelled in ("notes", "secret_notes", "aside", "history"):
            block.notes += [line, line.saying("")]
        elif labelled and not (given and len(given.values) > 2):
            label = _LABEL.match(words)
            tidy = f"{label[1]}: {words[label.end() :].strip()}" if label else words
            block.stats.append(line.saying(_RENAMED.sub("Mannerisms", tidy)))
        elif (is_list and BULLET.match(line.text)) or abilities.find(re.split("[:(,.]", words)[0]):
            known = block.is_ghost and not any(_field(each.text) == "abilities" for each in block.stats[-1:])
            block.stats.append(line.saying(f"Abilities: {words}" if known and not is_list else f"- {words}"))
        elif not gap and not given and _continues(block, lines, at):
            block.stats.append(line.saying(words))
        else:
            return
        is_list = (is_list and not labelled and not given) or block.stats[-1].text.endswith(": ")
        block.end, gap = at + 1, False


def _continues(block: FoundBlock, lines: Sequence[NumberedLine], at: int) -> bool:
    """A Talent under its Trait, or the rest of a field."""
    words, above = bare(lines[at].text), block.stats[-1].text
    if block.notes and block.notes[-1].number >= block.stats[-1].number:
        return False
    if _TALENT.fullmatch(words) and not _field(above).startswith(("goal", "manner")):
        following = scores.on(lines[at + 1].text) if at + 1 < len(lines) else None
        return not following or block.values.keys().isdisjoint(following.values)
    return words[0].islower() and not ends_a_sentence(above) and not scores.SCORE.match(above)


def _is_in_a_sentence(given: scores.ScoreLine) -> bool:
    lead = given.lead.rstrip(" ([:,–—-")
    is_label = is_short(lead) and not re.search(r"\b(?:has|have|with|is|are)\b", lead)
    return (
        (bool(given.rest.strip(" .)]")) and bool(lead)) or bool(lead and not is_label) or len(given.rest) > 3
    )


def _without_scores(text: str) -> str:
    """A sentence still reads well without its brackets, but not without its object."""
    for found in re.finditer(r" ?[(\[]((?:[^()\[\]]|\([^()]*\)){10,600})[)\]]", text):
        if (inside := scores.on(found[1])) and not inside.lead and not inside.rest:
            return text[: found.start()] + text[found.end() :]
    return text


def _subject(lead: str) -> str:
    """Whoever a sentence has named just before their scores."""
    lead = re.sub(r"(?:,? (?:who|which))?(?: (?:has|have|with))?[\s(\[:,–—-]*$", "", lead[-200:])
    sentence = re.split(r"(?<=[a-z]{3}[.!?])(?<!Mrs\.)(?<!Prof\.)\s", lead)[-1]
    names = [(found, _OPENERS.match(found[0])) for found in _PROPER.finditer(sentence)]
    proper = [
        (found.end(), found[0][opener.end() :] if opener and opener[0] != "The " else found[0])
        for found, opener in names
        if not (opener and opener.end() == len(found[0])) and found[0].lower() != "the stars"
    ]
    common = [found[1] for found in _COMMON.finditer(sentence)]
    if proper and (proper[-1][0] == len(sentence) or not common or "," in sentence[proper[-1][0] :][:1]):
        name = re.sub(r"['’]s$", "", proper[-1][1])
    else:
        name = f"The {common[-1]}" if common else ""
    return as_a_name(name[:1].upper() + name[1:])


def name_in(words: str) -> tuple[str, str]:
    """“Old Mabel, Class IV” is a name and a remark."""
    if stated := CHARACTER.fullmatch(words):
        words = stated["name"]
    words = re.sub(r"^(?:name ?:|\d{1,2}[.)]) *", "", words.rstrip(" ([:,–—-"), flags=re.IGNORECASE)
    name, *remark = re.split(r",(?! Jr| Sr)| [-–—] |[—:]| (?=\()| (?=Class [IVX\d])", words, maxsplit=1)
    return as_a_name(name), "".join(remark).strip()


def _take_name(block: FoundBlock, line: NumberedLine, words: str) -> None:
    block.name, remark = name_in(words)
    if remark:
        block.notes[:0] = [line.saying(remark), line.saying("")]


def _read_back(block: FoundBlock, lines: Sequence[NumberedLine], floor: int, *, in_cast: bool) -> None:
    above = [at for at in range(max(floor, block.start - 60), block.start) if _says_something(lines[at])]
    while (
        above
        and (labelled := _field(bare(lines[above[-1]].text)))
        and not outline.heading(lines[above[-1]].text)
    ):
        block.start = above.pop()
        line = lines[block.start]
        if labelled == "name":
            name, *others = next(scan(bare(line.text))).entries or [None]
            block.stats += (line.saying(str(each)) for each in others)
            return _take_name(block, line, name.text if name else bare(line.text))
        if labelled in ("notes", "secret_notes", "aside", "history") or ":" not in line.text:
            block.notes[:0] = [line, line.saying("")]
        else:
            block.stats.append(line.saying(bare(line.text)))
    near: list[int] = []
    while above and len(near) < 3 and _could_name(lines[above[-1]]):
        near.append(above.pop())
        if outline.heading(lines[near[-1]].text):
            break
    names = [at for at in near if _is_a_name(lines[at])]
    if names:
        chosen = next((at for at in names if _stands_out(lines[at])), names[-1])
        block.notes[:0] = lines[chosen + 1 : block.start]
        block.start, block.is_sure = chosen, _stands_out(lines[chosen])
        return _take_name(block, lines[chosen], bare(lines[chosen].text))
    return _look_further(block, lines, [*above, *reversed(near)], in_cast=in_cast)


def _look_further(
    block: FoundBlock, lines: Sequence[NumberedLine], above: list[int], *, in_cast: bool
) -> None:
    """A description may stand between a name and its scores."""
    for distance, at in enumerate(reversed(above)):
        line = lines[at]
        is_title = outline.heading(line.text) or (_could_name(line) and (in_cast or _stands_out(line)))
        if is_title and _is_a_name(line) and not PLACE.search(bare(line.text)):
            block.heading, (block.name, _) = at, name_in(bare(line.text))
            return
        if outline.heading(line.text) and not is_section(bare(line.text)):
            return
        marked = _EMPHASISED.findall(line.text)
        if (
            marked
            and (in_cast or not distance)
            and is_capitalised(words := "".join(marked[0 if in_cast else -1]))
        ):
            block.heading, (block.name, _) = at, name_in(words)
            return
        if not distance and line.text.rstrip().endswith(":"):
            block.name = _subject(re.sub(r"(?:['’]s)? (?:stats|scores|card)\b.*", "", bare(line.text)))
            return


def _says_something(line: NumberedLine) -> bool:
    return bool(bare(line.text)) and not RULE.fullmatch(line.text) and not line.text.startswith("![")


def _could_name(line: NumberedLine) -> bool:
    words = bare(line.text)
    return is_short(words.removesuffix(":")) and (not ends_a_sentence(words) or is_capitalised(words))


def _is_a_name(line: NumberedLine) -> bool:
    words = bare(line.text).removesuffix(":")
    if _field(words) or is_section(words) or topic_of(words):
        return False
    is_a_remark = re.fullmatch(r"[*_][^*_]+[*_]", line.text.strip()) or (
        len(name_in(words)[0].split()) > 3 and not is_capitalised(name_in(words)[0]) and not _stands_out(line)
    )
    return not (is_a_remark or (is_numbered(words) and PLACE.search(words)))


def _stands_out(line: NumberedLine) -> bool:
    return bool(outline.heading(line.text)) or is_bold(line.text) or bare(line.text).isupper()
