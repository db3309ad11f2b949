import io
import zipfile

import pytest

from exchange.sources import convert, folders
from rules.refusal import Refusal


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def headings(files, name="notes.zip"):
    return [line for line in convert(zipped(files), name).markdown.split("\n") if line.startswith("#")]


VAULT = {
    "Boo/.obsidian/app.json": "{}",
    "Boo/Templates/Scene.md": "# {{title}}",
    "Boo/Start here.md": "Intro.\n\n## Scenes\n1. [[Zoo]]\n2. [[rooms/attic|Up top]]\n\n## NPCs\n- [[Flo]]\n",
    "Boo/rooms/attic.md": "# The Attic\n![[plan (1).png]]\n## Trunks\nBack to [the zoo](Zoo.md). ^a1",
    "Boo/rooms/Zoo.md": "Up to the [[attic#Trunks]].",
    "Boo/Flo.md": "---\nbrains: 2\ncssclasses: wide\n---\nShe knows.",
    "Boo/Ghosts/Drip.md": "Power 3",
    "Boo/Ideas.md": "A sequel?",
    "Boo/art/plan (1).png": "pixels",
    "__MACOSX/Boo/._Flo.md": "\0",
}


def test_a_vault_follows_its_index_and_loses_no_note():
    document = convert(zipped(VAULT), "download.zip")
    assert [line for line in document.markdown.split("\n") if line] == [
        *("# Boo", "Intro.", "## Scenes"),
        *("### Zoo", "Up to the [[The Attic]]."),
        *("### The Attic", "![](plan-1.png)", "#### Trunks", "Back to [[Zoo|the zoo]]."),
        *("## NPCs", "### Flo", "Brains: 2", "She knows."),
        *("## Page: Ideas", "A sequel?"),
        *("## Ghosts", "### Drip", "Power 3"),
    ]
    assert document.files == {"plan-1.png": b"pixels"}
    assert document.warnings == ["Left out, as the adventure does not use them: “Scene.md”."]


def test_a_folder_on_disk_and_a_zip_from_windows_read_as_any_zip(tmp_path):
    zipfile.ZipFile(io.BytesIO(zipped(VAULT))).extractall(tmp_path)
    windows = {name.replace("/", "\\"): text.replace("\n", "\r\n") for name, text in VAULT.items()}
    expected = convert(zipped(VAULT), "Boo.zip")
    assert convert(tmp_path / "Boo", "Boo") == convert(zipped(windows), "Boo.zip") == expected


def test_notes_with_no_index_come_as_people_count():
    files = {"10 - Roof.md": "Wind.", "2 - Hall.md": "## A\nx\n## B\ny", "01_front-door.txt": "Knock."}
    assert headings(files, "Boo.zip") == ["# Boo", "## Front door", "## Hall", "### A", "### B", "## Roof"]


def test_an_index_may_list_chapters_that_list_rooms():
    files = {
        "index.md": "# Boo\n- [[Upstairs]]\n- [[End]]",
        "Upstairs.md": "- [[Loft]]",
        "Loft.md": "x",
        "End.md": "y",
    }
    assert headings(files) == ["# Boo", "## Upstairs", "### Loft", "## End"]


ADVENTURE = "# Boo\n## Hall\nIt is Cool, 5.\n## Roof\nIt is Moves, 9."
RULES = "# Rules\n## Phones\nNone at the table, please, however urgent it may seem.\n## Snacks\nYes."


def test_the_readme_is_the_adventure_only_if_it_reads_like_one():
    assert headings({"README.md": ADVENTURE, "rules.md": RULES})[:4] == [
        "# Boo",
        "## Hall",
        "## Roof",
        "## Page: Rules",
    ]
    assert headings({"README.md": RULES, "boo.md": ADVENTURE, "LICENSE.txt": "x"}) == [
        "# Boo",
        "## Hall",
        "## Roof",
    ]


def test_our_own_zip_keeps_its_text_and_its_pictures_names():
    text = '# Boo\n\n## Scene: Hall\n\nPicture: art/Hall 1.png "Wet"\n\n```map\nPlan: plan.png\n.\n```\n'
    files = {"adventure.md": text, "art/hall 1.png": "hall", "plan.png": "plan", "todo.txt": "Print it."}
    document = convert(zipped(files), "boo.zip")
    assert (document.markdown, document.converted) == (text, False)
    assert document.files == {"art/Hall 1.png": b"hall", "plan.png": b"plan"}
    assert "todo.txt" in document.warnings[0]


def test_a_linked_map_comes_along():
    files = {"boo.md": "# Boo\n## Hall\n[Map](maps/hall.dd2vtt)", "maps/hall.dd2vtt": "{}"}
    assert convert(zipped(files), "").files == {"hall.dd2vtt": b"{}"}


def test_a_zip_that_cannot_be_read_says_why(monkeypatch):
    locked = bytearray(zipped({"boo.md": "# Boo"}))
    locked[locked.index(b"PK\x01\x02") + 8] |= 1
    monkeypatch.setattr(folders, "MOST_FILES", 3)
    for data, cause in [
        (bytes(locked), "locked with a password"),
        (zipped({"song.mp3": "la"}), "holds no text"),
        (zipped({"mimetype": "x", "content.xml": "x"}), "Save it as .docx"),
        (zipped({"a.md": "x", "b.md": "\0"}), "b.md: "),
        (zipped({f"{number}.md": "x" for number in range(4)}), "Bring just its own folder"),
    ]:
        with pytest.raises(Refusal, match=cause):
            convert(data, "boo.zip")
