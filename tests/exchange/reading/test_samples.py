import json
import re
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest

from exchange.reading import Unreadable, read

SAMPLES = Path(__file__).parent / "samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
TYPED = ["cards.txt", "blog-ghost.txt", "forum-star.txt"]
LABEL = r"(Brains|Cool|Power|Moves|Muscle|BP|Goal|Mannerisms|Touch Result|History|Ghostly Abilities):"


def text_of(name):
    return (SAMPLES / name).read_text(encoding="cp1252")


def assert_reads_as(name, data, fold=str):
    records = [record.as_json() for record in read(data)]
    assert len(records) == len(EXPECTED[name])
    for record, expected in zip(records, EXPECTED[name], strict=True):
        for key, value in expected.items():
            if isinstance(value, list):
                assert sorted(map(fold, record[key])) == sorted(map(fold, value))
            else:
                assert fold(record[key]) == fold(value)


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_reads_as_expected(name):
    assert_reads_as(name, (SAMPLES / name).read_bytes())


@pytest.mark.parametrize("name", EXPECTED)
def test_records_are_plain_json_with_notes_warnings_and_what_is_missing(name):
    record = read(text_of(name))[0].as_json()
    assert json.loads(json.dumps(record)) == record
    assert {"notes", "warnings", "missing"} <= record.keys()


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_encodings_and_line_endings_change_nothing(encoding, ending):
    for name in EXPECTED:
        clean, saved = read(text_of(name)), read(text_of(name).replace("\n", ending).encode(encoding))
        assert saved == clean
        guessed = encoding == "cp1252" and not text_of(name).isascii()
        assert saved[0].warnings[guessed:] == clean[0].warnings


HABITS = {
    "equals signs": lambda text: re.sub(LABEL, r"\1 =", text),
    "dashes": lambda text: re.sub(LABEL + " ", r"\1 - ", text),
    "tabs": lambda text: re.sub(r"(?<=\S) {2,}", "\t", re.sub(LABEL + " ", r"\1\t", text)),
    "no colons before numbers": lambda text: re.sub(r": (\d)", r" \1", text),
    "dice": lambda text: re.sub(r"((?:Brains|Cool|Power):? \d)", r"\1D", text),
    "bold labels": lambda text: re.sub(LABEL, r"**\1:**", text),
    "bold before the colon": lambda text: re.sub(LABEL, r"__\1__:", text),
    "forum bold": lambda text: re.sub(LABEL, r"[b]\1:[/b]", text),
    "bullets": lambda text: re.sub(r"(?m)^ *(?=\w)", "- ", text),
    "quoted": lambda text: re.sub(r"(?m)^", "> ", text),
    "non-breaking spaces": lambda text: text.replace(" ", "\xa0"),
    "single spaces": lambda text: re.sub(" +", " ", text),
    "double spacing": lambda text: text.replace("\n", "\n\n"),
    "no rules": lambda text: re.sub("-{9,}", "", text),
    "no rules or gaps": lambda text: re.sub("-{9,}\n", "", text),
    "line breaks lost": lambda text: " ".join(text.split()),
    "line breaks removed": lambda text: text.replace("\n", ""),
    "a title": lambda text: f"My campaign\n\n{text}",
    "colour codes": lambda text: re.sub(r"(?m)^(?=.)", "\x1b[32m", text),
    "plural Muscles": lambda text: text.replace("Muscle:", "Muscles:"),
}


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize("name", TYPED)
def test_typing_habits_change_nothing(name, habit):
    assert_reads_as(name, HABITS[habit](text_of(name)))


@pytest.mark.parametrize("case", [str.upper, str.lower])
@pytest.mark.parametrize("name", [*TYPED, "excel-ghosts.csv"])
def test_letter_case_changes_nothing(name, case):
    assert_reads_as(name, case(text_of(name)), fold=lambda value: str(value).lower())
    if name in TYPED:
        assert_reads_as(name, case(" ".join(text_of(name).split())), fold=lambda value: str(value).lower())


@pytest.mark.parametrize("name", EXPECTED)
def test_a_code_fence_changes_nothing(name):
    assert_reads_as(name, f"```text\n{text_of(name)}\n```\n")


def test_decomposed_accents_are_joined():
    assert_reads_as("excel-ghosts.csv", unicodedata.normalize("NFD", text_of("excel-ghosts.csv")))


def test_another_code_page_is_read_with_a_warning():
    text = "Name;Power;History\nПризрак;4;Он живёт в старом доме и пугает всех жильцов по ночам\n"
    [ghost] = read(text.encode("cp1251"))
    assert ghost.name == "Призрак"
    assert "encoding is a guess: Windows-1251" in ghost.warnings[0]


@pytest.mark.parametrize("name", ["Призрак", "ÉÀÈ", "ผี", "│ Imp │"])
def test_utf_8_is_never_taken_for_anything_else(name):
    [ghost] = read(f"{name}\nPower 4".encode())
    assert (ghost.name, ghost.warnings) == (name, ())


def test_a_chosen_encoding_is_used_without_a_warning():
    [ghost] = read("Name;Power\nŁucja Żmija;4".encode("cp1250"), encoding="windows-1250")
    assert (ghost.name, ghost.warnings) == ("Łucja Żmija", ())


@pytest.mark.parametrize("encoding", ["klingon", "hex", "undefined"])
def test_an_unknown_encoding_is_refused(encoding):
    with pytest.raises(Unreadable, match="is not a text encoding"):
        read(b"Imp\nPower 2", encoding=encoding)


def test_a_few_unusual_accents_are_still_windows_1252():
    assert read("Name;Power\nMcÉwan à Paris;3".encode("cp1252"))[0].name == "McÉwan à Paris"


def test_mixed_encodings_are_never_read_in_silence():
    mixed = "Name,Power\nÉcharpe à,4\n".encode() + "Hélas,2\n".encode("cp1252")
    assert "encoding is a guess" in read(mixed)[0].warnings[0]
    with pytest.raises(Unreadable, match="Line 3: this is not utf-8 text"):
        read(mixed, encoding="utf-8")


def test_reading_text_loads_neither_django_nor_the_spreadsheet_libraries():
    script = (
        "import sys, exchange.writing, exchange.reading as r; r.read('Imp\\nPower 2');"
        "print({'django', 'openpyxl', 'charset_normalizer'} & set(sys.modules))"
    )
    result = subprocess.run([sys.executable, "-c", script], cwd=SAMPLES.parents[3], capture_output=True)
    assert result.stdout.strip() == b"set()"
