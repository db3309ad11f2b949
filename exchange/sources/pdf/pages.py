"""What is on a page, measured in points from the top left as its text is read."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple


class Area(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def holds(self, line: "TextLine") -> bool:
        return (
            self.left - 2 <= line.left and line.right <= self.right + 2 and self.top < line.y <= self.bottom
        )

    def continues(self, above: "Area") -> bool:
        return (
            max(abs(self.left - above.left), abs(self.right - above.right), abs(self.top - above.bottom)) < 1
        )

    def turned(self, quarters: int) -> "Area":
        area = self
        for _ in range(quarters):
            area = Area(-area.bottom, area.left, -area.top, area.right)
        return area


class Type(NamedTuple):
    size: float
    bold: bool
    italic: bool
    # Quarter turns from upright.
    turn: int


class Word(NamedTuple):
    text: str
    left: float
    right: float
    y: float
    type: Type


@dataclass
class TextLine:
    """Words on one baseline."""

    words: list[Word]
    # Its place in the order in which the page was drawn.
    number: int
    box: Area | None = None
    # The edges of its column.
    margins: tuple[float, float] = (0, 0)

    @cached_property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    @cached_property
    def size(self) -> float:
        if self.text.isupper():  # Small capitals are of two sizes.
            return max(word.type.size for word in self.words)
        weights: Counter[float] = Counter()
        for word in self.words:
            weights[word.type.size] += len(word.text)
        return max(weights, key=weights.__getitem__)

    @cached_property
    def y(self) -> float:
        return max(self.words[:3], key=lambda word: len(word.text)).y

    @property
    def left(self) -> float:
        return self.words[0].left

    @property
    def right(self) -> float:
        return self.words[-1].right

    @property
    def is_bold(self) -> bool:
        return all(word.type.bold or not any(map(str.isalnum, word.text)) for word in self.words)

    def is_beside(self, other: "TextLine") -> bool:
        return abs(self.y - other.y) < 0.45 * max(self.size, other.size)


@dataclass
class Illustration:
    page: int
    # Which of the page's images it is, or None for a page that is one drawing.
    number: int | None
    area: Area
    # The same for each use of one image.
    likeness: tuple[int, ...] = ()
    name: str = ""


@dataclass
class PrintedPage:
    number: int
    area: Area
    # Each stops at any gap that is wider than a space.
    lines: list[TextLine]
    # Set at an angle to the rest.
    sideways: list[TextLine] = field(default_factory=list)
    illustrations: list[Illustration] = field(default_factory=list)


def usual_size(pages: list[PrintedPage]) -> float:
    """Each full page has one vote, so that a licence in small print does not outweigh the adventure."""
    weights: Counter[float] = Counter()
    for page in pages:
        letters = max(sum(len(line.text) for line in page.lines), 1500)
        for line in page.lines:
            weights[line.size] += 10_000 * len(line.text) // letters
    most = max(weights.values(), default=0)
    return max((size for size, weight in weights.items() if weight >= 0.4 * most), default=10)
