import json
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exchange.reading import GhostRecord, Unreadable, read
from exchange.writing import ghosts_xlsx

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=60)
SAMPLES = [path.read_bytes() for path in sorted((Path(__file__).parent / "samples").glob("[!.]*.*"))]
PIECES = [
    *("Name", "Power", "Brains", "Muscle", "Goal", "History", "Abilities", "Talent", "Class", "Kind", "BP"),
    *("Imp", "ghost", "Zip", "IV", "4", "4D", "+3", "\n", "\n\n", "\n---\n", "-" * 9, "**", "# ", "  ", ": "),
    *" \t,;|:=\"'()[]{}/¦\\-²٣ſİ",
]
JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 4) | st.floats() | st.sampled_from(PIECES),
    lambda inner: st.lists(inner, max_size=2),
    max_leaves=2,
)
ATTRIBUTES = [
    "tab",
    "brains",
    "power",
    "talent_1",
    "talent_1_val",
    "repeating_ghostabilities_a_specialability",
]


def ends_cleanly(data):
    try:
        records = read(data)
    except Unreadable as refusal:
        return 0 < len(str(refusal).encode()) < 1_000
    return bool(records and json.dumps([record.as_json() for record in records], ensure_ascii=False).encode())


@SEEDED
@given(st.binary() | st.text(st.characters(exclude_categories=())))
def test_any_bytes_or_text_end_in_records_or_a_refusal(data):
    assert ends_cleanly(data)


@SEEDED
@given(
    st.sampled_from(["", "Imp\nPower 4", "Dee\nBrains 2 ", "Name,Brains,Talents,Abilities\n"]),
    st.lists(st.sampled_from(PIECES), min_size=5, max_size=40),
)
def test_any_jumble_of_labels_ends_in_records_or_a_refusal(opening, pieces):
    assert ends_cleanly(opening + "".join(pieces))


@SEEDED
@given(
    st.sampled_from([*SAMPLES, ghosts_xlsx([GhostRecord(power=1)])]),
    st.integers(0, 5_000),
    st.binary(max_size=4),
)
def test_any_damaged_file_ends_in_records_or_a_refusal(sample, offset, damage):
    at = offset % len(sample)
    assert ends_cleanly(sample[:at] + damage + sample[at + 2 :])


@SEEDED
@given(
    st.lists(
        st.fixed_dictionaries({"name": st.sampled_from(ATTRIBUTES), "current": JSON_VALUES}), max_size=4
    ),
    JSON_VALUES,
)
def test_any_roll20_export_ends_in_records_or_a_refusal(attribs, bio):
    assert ends_cleanly(json.dumps({"attribs": attribs, "bio": bio}))


def steps(text):
    """How many calls it takes to read the text."""
    count = 0

    def tally(frame, event, argument):
        nonlocal count
        count += 1

    sys.setprofile(tally)
    try:
        ends_cleanly(text)
    finally:
        sys.setprofile(None)
    return count


@settings(SEEDED, max_examples=25)
@given(
    st.sampled_from(["", "Imp\nPower 4 ", "Dee\nBrains 2 ", "Name,Power\n"]),
    st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join),
)
def test_four_times_the_text_takes_about_four_times_the_steps(opening, unit):
    # A short text may be refused early and a longer one read to its end, so the base is the greater.
    base = max(steps(opening + unit * 40), 40 * steps(opening + unit) // 4)
    assert steps(opening + unit * 160) <= 6 * base


# Steps inside a regular expression cannot be counted. Backtracking over any of these would take minutes.
@pytest.mark.parametrize(
    "unit", [" ", "(", "*", "_a", "1", "1 ", '"', '" ', "- ", "[b", "\u0301\u0316", "Cool ", "<a"]
)
@pytest.mark.parametrize(
    "template",
    ["%s", "Imp\nPower 4 x%sx", "Dee\nBrains 2 x%sx", "Name,Power\n%sx,1", '{"attribs": [], "bio": "%s"}'],
)
def test_a_long_run_of_one_awkward_piece_finishes(template, unit):
    assert ends_cleanly(template % (unit * (100_000 // len(unit))))


def test_deeply_nested_json_is_refused():
    with pytest.raises(Unreadable, match="nested too deeply"):
        read('{"attribs":' * 200_000)
