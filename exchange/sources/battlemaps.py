"""Universal VTT files with no write-up become an adventure, with a scene for each map."""

import posixpath
import re
from collections.abc import Iterable
from typing import IO

from maps import vtt

from .attachments import Attachments
from .document import Document
from .limits import MOST_MB_OF_ONE_ATTACHMENT, check_size

_LONGEST_TITLE = 80
# Its picture is one long line, and its other keys are all before that or all after.
_AT_EACH_END = 2**16


def is_one(name: str, file: IO[bytes]) -> bool:
    file.seek(max(file.seek(0, 2) - _AT_EACH_END, 0))
    tail = file.read()
    file.seek(0)
    ends = file.read(_AT_EACH_END) + tail
    file.seek(0)
    return vtt.is_one(name, ends)


def read_alone(file: IO[bytes], attachments: Attachments, name: str) -> Document:
    check_size(file.seek(0, 2), MOST_MB_OF_ONE_ATTACHMENT, "A map")
    file.seek(0)
    title, data = _title(name), file.read()
    vtt.read(data)  # Found later, a fault would be put down to a line that nobody wrote.
    return _document(title, [(title, attachments.add(data, posixpath.basename(name) or "map"))])


def read_pack(attachments: Attachments, paths: Iterable[str], title: str) -> Document:
    scenes = [(_title(path), attachments.name_of(path)) for path in sorted(paths)]
    return _document(_title(title), [(name, file) for name, file in scenes if file])


def _title(name: str) -> str:
    stem = re.sub(r"\.(?:\w*vtt|json|zip)$", "", posixpath.basename(name), flags=re.IGNORECASE)
    words = " ".join(re.sub(r"[^\w'’&,]+|_", " ", stem).split())[:_LONGEST_TITLE] or "A map"
    return words[0].upper() + words[1:]


def _document(title: str, scenes: list[tuple[str, str]]) -> Document:
    parts = (f"## Scene: {name}\n\n```map\nPlan: {file}\n```\n" for name, file in scenes)
    return Document("\n".join([f"# {title}\n", *parts]))
