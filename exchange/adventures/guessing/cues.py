"""Boxed text and lists of clues, as modules mark them, rewritten as a scene marks them."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from exchange.adventures import outline
from exchange.adventures.guessing.lines import BULLET, QUOTED, bare, is_short, opaque
from exchange.adventures.guessing.vocabulary import Subject, topic_of
from exchange.adventures.outline import NumberedLine
from toolkit import private

_READ_THIS = re.compile(
    r"(?:description |text )?[\[(]?(?:read[ -]?(?:aloud|out)(?: text)?|box(?:ed)? text"
    r"|(?:read|tell|say to) (?:to )?(?:the )?(?:players|table))"
    r"[\])]? ?(?:[:：–—]|[\])]|$) *",
    re.IGNORECASE,
)
_INTRODUCES = re.compile(
    r"\b(?:read|paraphrase)\b[^.]{0,40}\b(?:aloud|following|this|players)\b[^.]{0,60}(?::|following\.|aloud\.)$",
    re.I,
)
_FOR_THE_GHOSTMASTER = re.compile(
    r"\(?(?:(?:gm|dm|ghostmaster|keeper|referee|designer|author)(?:['’]?s)?(?: \w+)?"
    r"|notes?(?: (?:to|for) [\w ]{2,20})?"
    r"|secret|sidebar|spoilers?|tip|optional(?: rule)?|for the (?:gm|ghostmaster)) ?(?:[:：–—.]|$)",
    re.IGNORECASE,
)
_CALLOUT = re.compile(
    r"(?P<margin>\s{0,3}> ?)\[!(?P<kind>[\w-]{1,30})(?:\|[^\]]{0,60})?\][+-]? *(?P<title>.*)"
)
# Obsidian's and GitHub's kinds of callout that advise whoever runs the game.
_ADVICE = re.compile(
    r"abstract|summary|tldr|todo|tip|hint|important|success|check|done|question|help|faq|warning|caution"
    r"|attention|failure|fail|missing|danger|error|bug|trap|clue|rules?|tactics|infobox",
    re.IGNORECASE,
)
_ITALIC = re.compile(r"([*_])(?![*_\s])([^*_]+)\1")
_SPOKEN = re.compile(r"[\"“][^\"“”]+[\"”]")
_BOX_EDGE = re.compile(r"\s*[+┌└╔╚][-=─═]{5,}[+┐┘╗╝]\s*")
_SHORTEST_PASSAGE = 6  # words


def marked(lines: Sequence[NumberedLine]) -> list[NumberedLine]:
    hidden, found = opaque(lines), []
    expected: Subject | None = None
    runs = groupby(enumerate(lines), lambda each: (each[0] in hidden, bool(each[1].text.strip())))
    for (is_hidden, is_filled), run in runs:
        paragraph = [line for _, line in run]
        if is_hidden or not is_filled:
            found += paragraph
            continue
        for piece in _pieces(paragraph):
            rewritten, expected = _rewritten(piece, expected, is_whole=len(piece) == len(paragraph) < 8)
            found += rewritten
    return found


def advice_kept_back(lines: Sequence[NumberedLine]) -> list[NumberedLine]:
    """A callout is read aloud, unless its kind or its title says that it is for the Ghostmaster."""
    hidden = opaque(lines)
    return [line if at in hidden else _kept_back(line) for at, line in enumerate(lines)]


def _kept_back(line: NumberedLine) -> NumberedLine:
    callout = _CALLOUT.fullmatch(line.text)
    if callout is None:
        return line
    kind, title, topic = callout["kind"], callout["title"], topic_of(callout["title"])
    if topic is Subject.READ_ALOUD or _READ_THIS.fullmatch(title) or title.lower() == "description":
        return line
    if _ADVICE.fullmatch(kind) or topic or _FOR_THE_GHOSTMASTER.match(title):
        return line.saying(f"{callout['margin']}[!gm] {': '.join(filter(None, [kind.title(), title]))}")
    return line


def _announces(line: NumberedLine) -> Subject | None:
    words = bare(line.text)
    topic = topic_of(words) if is_short(words) and not BULLET.match(line.text) else None
    if topic in (Subject.CLUES, Subject.READ_ALOUD):
        return topic
    if _READ_THIS.fullmatch(words) or _INTRODUCES.search(words[-160:]):
        return Subject.READ_ALOUD
    return Subject.CLUES if re.search(r"\bclues\b[^.]{0,60}:$", words[-80:], re.IGNORECASE) else None


def _pieces(paragraph: list[NumberedLine]) -> Iterator[list[NumberedLine]]:
    """A heading, or a line that says what follows, stands by itself. A label begins a piece."""
    labelled = 0

    def sort(line: NumberedLine) -> object:
        nonlocal labelled
        if QUOTED.match(line.text):
            return "quoted"
        if outline.heading(line.text) or _announces(line):
            return line
        labelled += bool(_READ_THIS.match(bare(line.text)))
        return labelled

    return (list(run) for _, run in groupby(paragraph, sort))


def _rewritten(
    piece: list[NumberedLine], expected: Subject | None, *, is_whole: bool
) -> tuple[list[NumberedLine], Subject | None]:
    """With what the next piece is expected to be."""
    first, words = piece[0], bare(piece[0].text)
    if QUOTED.match(first.text):
        is_private = private.for_players(first.text) == first.text and _FOR_THE_GHOSTMASTER.match(words)
        return [first.saying("> [!gm]"), *piece] if is_private else piece, None
    if (topic := _announces(first)) or outline.heading(first.text):
        return piece, topic
    if label := _READ_THIS.match(words):
        piece, expected = [first.saying(words[label.end() :]), *piece[1:]], Subject.READ_ALOUD
        is_whole = False
    if expected is Subject.CLUES and any(BULLET.match(line.text) for line in piece):
        return [_as_a_clue(line) for line in piece], expected
    if expected is Subject.READ_ALOUD:
        # What follows the end of a sentence on the next line may be a direction.
        ends = (at for at, line in enumerate(piece, 1) if re.search(r"[.!?…][\"”*_]*\s*$", line.text[-8:]))
        end = len(piece) if is_whole else next(ends, len(piece))
        return [*_quoted(piece[:end]), *piece[end:]], None
    if len(piece) > 2 and _BOX_EDGE.fullmatch(first.text) and _BOX_EDGE.fullmatch(piece[-1].text):
        inside = [line.text.strip().strip("|│║ ") for line in piece[1:-1]]
        if all(re.fullmatch(r"[^|│║+#]*", each) for each in inside) and inside[-1].endswith((".", "!", "?")):
            return _quoted([first.saying(" ".join(inside))]), None
    whole = " ".join(line.text.strip() for line in piece)
    is_set_off = _ITALIC.fullmatch(whole) or _SPOKEN.fullmatch(whole)
    is_direction = _FOR_THE_GHOSTMASTER.match(words) or re.match(r"\(|If |See |The (?:GM|Ghostmaster)", words)
    if is_set_off and len(whole.split()) >= _SHORTEST_PASSAGE and not is_direction:
        return _quoted([first.saying(whole.strip("*_"))]), None
    return piece, None


def _quoted(lines: Sequence[NumberedLine]) -> list[NumberedLine]:
    return [line.saying(f"> {line.text.strip()}") for line in lines]


def _as_a_clue(line: NumberedLine) -> NumberedLine:
    """What is indented under a clue is a note on it."""
    bullet = BULLET.match(line.text)
    if bullet is None or line.text.startswith(("  ", "\t")) or bare(line.text).lower().startswith("clue"):
        return line
    return line.saying(f"- Clue: {line.text[bullet.end() :]}")
