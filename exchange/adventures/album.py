"""The pictures that an adventure's text asks for."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from django.core.exceptions import ValidationError

from adventures.scenes.commands.writing import MOST_PICTURES
from adventures.scenes.script import PictureScript
from campaigns.models import Picture
from campaigns.web.pictures import LARGEST_UPLOAD_MB
from exchange.adventures.outline import NumberedLine, Section
from exchange.reading.errors import quote
from exchange.reading.limits import MEGABYTE

MOST_IN_ALL = 100
MOST_MB_IN_ALL = 120
PAGE_PIXELS = 1600
LONGEST_CAPTION = 200
# `![words](file)`, as three groups of which the second is the file.
PLACED = re.compile(
    r'(!\[[^\[\]\n]{0,300}\]\()(<[^<>\n]{1,300}>|[^()"\n]{0,300}[^()"\s])((?: "[^"\n]{0,300}")?\))'
)
_CAPTIONED = re.compile(r'(?P<file>[^"“]*?) ["“](?P<caption>.*)["”]')

# From a file's bytes and the longest side that it may keep.
Develop = Callable[[bytes, int], Picture]


@dataclass
class Album:
    fetch: Callable[[str], bytes | None]
    develop: Develop
    warnings: list[str]
    pictures: dict[tuple[str, int], Picture] = field(default_factory=dict)
    _bytes: int = 0

    def picture(self, file: NumberedLine, longest_side: int) -> Picture | None:
        name = file.text.strip("<>")
        if (name, longest_side) in self.pictures:
            return self.pictures[name, longest_side]
        data = self.fetch(name)
        if data is None:
            advice = "so it is left out. Zip the text with its pictures."
            self.warnings.append(f"{file.place}: the picture {quote(name)} is not here, {advice}")
            return None
        self._bytes += len(data)
        if len(data) > LARGEST_UPLOAD_MB * MEGABYTE:
            raise file.refusal(f"{quote(name)} is over {LARGEST_UPLOAD_MB} MB.")
        if len(self.pictures) == MOST_IN_ALL or self._bytes > MOST_MB_IN_ALL * MEGABYTE:
            raise file.refusal(
                f"an adventure has at most {MOST_IN_ALL} pictures, of {MOST_MB_IN_ALL} MB in all."
            )
        try:
            self.pictures[name, longest_side] = self.develop(data, longest_side)
        except ValidationError as error:
            raise file.refusal(f"{quote(name)} cannot be used. {error.messages[0]}") from None
        return self.pictures[name, longest_side]

    def illustrate(self, part: Section) -> list[PictureScript]:
        """The part's pictures. Its text is changed to place them by the names that they are given."""
        found: dict[str, PictureScript] = {}

        def name_of(file: NumberedLine, caption: str = "") -> str:
            if file.text not in found and (picture := self.picture(file, PAGE_PIXELS)):
                if len(found) == MOST_PICTURES:
                    raise file.refusal(f"one part holds at most {MOST_PICTURES} pictures.")
                if len(caption) > LONGEST_CAPTION:
                    raise file.refusal(f"the caption is longer than {LONGEST_CAPTION} characters.")
                found[file.text] = PictureScript(f"picture-{len(found) + 1}", picture, caption)
            return found[file.text].name if file.text in found else file.text

        def renamed(line: NumberedLine) -> NumberedLine:
            text = PLACED.sub(lambda it: it[1] + name_of(NumberedLine(line.number, it[2])) + it[3], line.text)
            return NumberedLine(line.number, text)

        for _, given in part.take({"picture"}):
            both = _CAPTIONED.fullmatch(given.text)
            name_of(
                NumberedLine(given.number, both["file"]) if both else given, both["caption"] if both else ""
            )
        part.lines = [renamed(line) for line in part.lines]
        return list(found.values())
