"""An Obsidian vault, or any folder of notes, as one text."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from urllib.parse import unquote

from exchange.reading.limits import MEGABYTE
from exchange.reading.text import comparable
from rules.refusal import Refusal

from . import marks, typed
from .attachments import Attachments
from .document import Document
from .folders import Folder
from .limits import MOST_TEXT_MB, check_size

ENDINGS = (".md", ".markdown", ".txt")
OUR_TEXT = "adventure.md"
_ABOUT_THE_FOLDER = re.compile(r"readme|licen[cs]e|copying|changelog|contributing")
_INDEX = re.compile(r"\d*(?:index|readme|home|start(?:here)?|contents|overview|moc|adventure|main)")
_WIKI_LINK = re.compile(
    r"!?\[\[(?P<note>[^\[\]|#\n]{1,300}+)(?:#[^\[\]|\n]*+)?(?:\|(?P<words>[^\[\]\n]*+))?\]\]"
)
_PLAIN_LINK = re.compile(
    r"(?<!!)\[(?P<words>[^\[\]\n]{1,300})\]\(<?(?P<note>[^:<>#)\n]{1,300}+)(?:#[^)\n]{0,300})?>?\)"
)
_LINK = re.compile(r"\[\[([^\[\]|\n]++)(?:\|[^\[\]\n]*+)?\]\]")
_LISTED = re.compile(
    rf"[ \t]*+(?:(?:[-*+]|\d{{1,3}}[.)])[ ]++(?:\[[ x]\] )?[^\[\n]{{0,30}}|#++ )?\**{_LINK.pattern}"
)
_ONLY_A_LINK = re.compile(rf"[\W\d_]*?{_LINK.pattern}\W*")
_PLAY = re.compile(r"\b(?:Brains|Muscles|Moves|Cool|Scene|DC)\b")
_CUE = re.compile(rf"^> ?[^\s\[]|{_PLAY.pattern}", re.MULTILINE)
_HAS_A_KIND = re.compile(r"[:\d]|briefing|hand-?out|notes|cast|npc|ghost|clue|fee", re.IGNORECASE)
# As its front matter says.
_IS_NO_SCENE = re.compile(r"^Type: (?:pc|player|notes?|session|log|lore|item|reference|rules?)$", re.I | re.M)
_DEEPEST = 4


@dataclass(frozen=True)
class Note:
    path: str
    name: str
    text: str
    # With its own title, as it was read.
    whole: Document

    @property
    def stem(self) -> str:
        return comparable(_stem(self.path))


def notes_in(folder: Folder) -> list[str]:
    paths = (name for name in folder.names if name.lower().endswith(ENDINGS))
    unwanted = re.compile(r"(?:^|/)(?:z?_?templates?|node_modules)/|\.excalidraw\.md$", re.IGNORECASE)
    return sorted((path for path in paths if not unwanted.search(path)), key=_as_people_count)


def is_about_the_folder(path: str) -> bool:
    return bool(_ABOUT_THE_FOLDER.match(posixpath.basename(path).lower()))


def read(attachments: Attachments, encoding: str | None, name: str) -> Document:
    paths = notes_in(attachments.folder)
    root = posixpath.commonpath([posixpath.dirname(path).lstrip("/") for path in paths])
    title = _stem(f"{root or name}.md")
    ours = [path for path in paths if posixpath.basename(path).lower() == OUR_TEXT]
    if len(ours) == 1 and len(paths) > 1:
        document = _read(ours, Attachments(attachments.folder), encoding)[0].whole
        paths = ours if typed.is_ours(document.markdown) else paths
    notes = _read(paths, attachments, encoding)
    linked = _linked(notes, attachments.folder)
    index = _index(linked, title)
    others = [note for note in linked if note is not index and not is_about_the_folder(note.path)]
    if not (index or others):
        raise Refusal("There is nothing to import: the notes are empty.")
    attachments.mention_the_rest(note.path for note in filter(None, [index, *others]))
    if index and not others:
        return replace(index.whole, title=title if _INDEX.fullmatch(index.stem) else index.name)
    text = _Binder(others, root).bound(index, title)
    return Document(marks.tidied(text), title=title, converted=True)


def _read(paths: list[str], attachments: Attachments, encoding: str | None) -> list[Note]:
    notes, size = [], 0
    for path in paths:
        data = attachments.folder.read(path, MOST_TEXT_MB * MEGABYTE)
        check_size(size := size + len(data), MOST_TEXT_MB, "An adventure’s text")
        if data.strip():
            try:
                notes.append(_note(path, typed.read(data, attachments, encoding, path)))
            except (Refusal, ValueError) as refusal:
                raise Refusal(f"{path}: {refusal}") from None
    return notes


def _note(path: str, document: Document) -> Note:
    name, text = _stem(path), document.markdown.strip()
    levels = [level for level, _ in marks.headings(text)]
    for first in filter(None, [marks.HEADING.search(text)]):
        opens = all(":" in line for line in text[: first.start()].split("\n") if line)  # After its fields.
        if opens and ((first[1] == "#" and levels.count(1) == 1) or comparable(first[2]) == comparable(name)):
            name, text = first[2].strip(), text[: first.start()] + text[first.end() :]
    return Note(path, re.sub(r"[\[\]|]", "", name), text.strip(), document)


def _stem(path: str) -> str:
    """Without the number that only keeps files in order, or the one that Notion adds."""
    stem = re.sub(r" [\da-f]{32}$", "", posixpath.splitext(posixpath.basename(path))[0])
    stem = re.sub(r"^(?:0\d*[ ._-]+|\d+(?: - |[_-]))(?=\D)", "", stem)
    return stem if " " in stem or not stem.islower() else re.sub(r"[_-]+", " ", stem).capitalize()


def _as_people_count(path: str) -> list[str]:
    return [piece.zfill(9) if piece.isdigit() else piece for piece in re.split(r"(\d+)", path.casefold())]


def _linked(notes: list[Note], folder: Folder) -> list[Note]:
    """With every link to a note as `[[Its name]]`."""
    names = {note.path: note.name for note in notes}

    def relinked(note: Note) -> Note:
        def link(found: re.Match[str]) -> str:
            wanted = found["note"].strip().removesuffix("\\")
            path = folder.find(f"{wanted}.md", note.path) or folder.find(wanted, note.path)
            if path not in names and found.re is _PLAIN_LINK and not wanted.endswith(".md"):
                return found[0]
            name = names.get(path or "") or _stem(unquote(wanted).removesuffix(".md") + ".md")
            return f"[[{name}|{found['words']}]]" if found["words"] not in (None, name) else f"[[{name}]]"

        text = marks.outside_code(note.text, lambda prose: _PLAIN_LINK.sub(link, _WIKI_LINK.sub(link, prose)))
        return replace(note, text=text)

    return [relinked(note) for note in notes]


def _listed(note: Note) -> list[str]:
    return [found[1] for line in note.text.split("\n") if (found := _LISTED.match(line))]


def _index(notes: list[Note], title: str) -> Note | None:
    """The note that the others hang from, which may be the whole adventure."""
    if len(notes) <= 1:
        return next(iter(notes), None)
    names = {note.name for note in notes}
    top = min(note.path.count("/") for note in notes)
    uppermost = [note for note in notes if note.path.count("/") == top]

    def links(note: Note) -> int:
        return len(names.intersection(_LINK.findall(note.text)) - {note.name})

    def is_named(note: Note) -> bool:
        return note.stem == comparable(title) or bool(_INDEX.fullmatch(note.stem))

    def weight(note: Note) -> tuple[int, int]:
        return len(_PLAY.findall(note.text)), len(note.text)

    named = sorted(filter(is_named, uppermost), key=lambda it: (links(it), weight(it)), reverse=True)
    if named and (links(named[0]) or not is_about_the_folder(named[0].path)):
        return named[0]
    lister = max(notes, key=lambda note: (len(names.intersection(_listed(note))), -note.path.count("/")))
    if len(names.intersection(_listed(lister))) > (1 if lister in uppermost else len(notes) / 2):
        return lister
    heaviest = max(notes, key=weight)
    rest = [note for note in notes if note is not heaviest and not is_about_the_folder(note.path)]
    is_numbered = posixpath.basename(heaviest.path)[0].isdigit()
    outweighs = weight(heaviest) > (sum(weight(it)[0] for it in rest), sum(len(it.text) for it in rest))
    if not rest or (outweighs and len(marks.headings(heaviest.text)) > 1 and not is_numbered):
        return heaviest
    return next(iter(named), None)


def _is_played(note: Note) -> bool:
    return bool(_CUE.search(note.text)) and not marks.has_scores(note.text)


class _Binder:
    """Puts each note where the index lists it, and the rest after them, folder by folder."""

    def __init__(self, notes: list[Note], root: str) -> None:
        self.root = root
        self.loose = {note.path: note for note in notes}
        self.by_name = {note.name: note for note in reversed(notes)}

    def bound(self, index: Note | None, title: str) -> str:
        if index is None:
            return "\n\n".join([f"# {title}", *self._rest("", are_pages=False)])
        is_titled = index.whole.markdown.lstrip().startswith("# ") or not _INDEX.fullmatch(index.stem)
        before = len(self.loose)
        # Where the play is all in the notes, the index's own sections are about the adventure.
        is_preface = not _is_played(index) and sum(map(_is_played, self.loose.values())) > 1
        text = "\n\n".join(self._with_listed(index, 1, is_preface))
        has_scenes = len(self.loose) < before or len(marks.headings(index.text)) > 1
        return "\n\n".join([f"# {index.name if is_titled else title}", text, *self._rest(text, has_scenes)])

    def _take(self, name: str) -> Note | None:
        return self.loose.pop(self.by_name[name].path, None) if name in self.by_name else None

    def _with_listed(self, index: Note, level: int, is_preface: bool = False) -> Iterator[str]:
        """Its text, with the notes that each of its sections lists at the end of that section."""
        sections: list[tuple[int, list[str], list[Note]]] = [(level, [], [])]
        for piece, is_code in marks.stretches(marks.lowered(index.text, level + 1)):
            for line in piece.splitlines():
                heading, listed = (
                    (None, None) if is_code else (marks.HEADING.match(line), _LISTED.match(line))
                )
                note = self._take(listed[1]) if listed else None
                if heading:
                    sections.append((len(heading[1]) - bool(note), [], []))
                if note:
                    sections[-1][2].append(note)
                if not (note and _ONLY_A_LINK.fullmatch(line)):
                    sections[-1][1].append(line.lstrip("# ") if heading and note else line)
        for (depth, lines, notes), (next_depth, next_lines, _) in pairwise([*sections, (0, [], [])]):
            is_alone = not notes and next_depth + (not "".join(next_lines).startswith("#")) <= depth
            if is_preface and is_alone and lines and not _HAS_A_KIND.search(lines[0]):
                lines[0] = marks.HEADING.sub(r"\1 Page: \2", lines[0])
            yield "\n".join(lines)
            for note in notes:
                yield from self._placed(note, depth + 1)

    def _placed(self, note: Note, level: int, kind: str = "") -> Iterator[str]:
        kind = "Page: " if _IS_NO_SCENE.search(note.text[:1000]) and not _PLAY.search(note.text) else kind
        yield f"{'#' * min(level, 6)} {kind}{note.name}"
        is_an_index = 2 * len(_listed(note)) > len([line for line in note.text.split("\n") if line.strip()])
        if is_an_index and level < _DEEPEST:
            yield from self._with_listed(note, level)
        else:
            yield marks.lowered(note.text, level + 1)

    def _rest(self, text: str, are_pages: bool) -> Iterator[str]:
        """In the order in which the text mentions them. Beside scenes, a stray note is only a page."""
        mentions = {name: place for place, name in reversed(list(enumerate(_LINK.findall(text))))}
        mentioned = sorted(self.loose.values(), key=lambda note: mentions.get(note.name, len(text)))
        folders = list(dict.fromkeys(["", *map(self._folder, mentioned)]))
        order = {folder: place for place, folder in enumerate(folders)}
        for folder, notes in groupby(sorted(mentioned, key=lambda it: order[self._folder(it)]), self._folder):
            if folder:
                yield f"## {_stem(folder + '.')}"
            for note in notes:
                if self.loose.pop(note.path, None):
                    is_page = are_pages and not folder and not marks.has_scores(note.text)
                    yield from self._placed(note, 3 if folder else 2, "Page: " * is_page)

    def _folder(self, note: Note) -> str:
        return posixpath.dirname(note.path).lstrip("/").removeprefix(self.root).lstrip("/")
