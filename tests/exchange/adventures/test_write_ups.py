"""Modules as different authors lay them out, word them and save them."""

import io
import json
import zipfile
from dataclasses import asdict
from pathlib import Path

import pytest
from PIL import Image

from campaigns.models import Picture
from exchange.adventures import reading
from exchange.adventures.contents import Contents
from exchange.sources import choosing, convert
from rules.refusal import Refusal
from tests.exchange.adventures.test_guessing import CATALOGUES, found

WRITE_UPS = Path(__file__).parent / "write_ups"
EXPECTED = json.loads((WRITE_UPS / "expected.json").read_text(encoding="utf-8"))


def develop(name, data, side):
    try:
        Image.open(io.BytesIO(data)).load()
    except OSError:
        return Refusal("It is damaged.")
    return Picture(width=4, height=3)


@pytest.mark.parametrize("name", EXPECTED)
def test_a_write_up_reads_as_its_author_meant(name):
    manuscript = reading.read(convert(WRITE_UPS / name, name), CATALOGUES, develop)
    got, expected = asdict(Contents.of(manuscript, CATALOGUES)), dict(EXPECTED[name])
    assert [each for each in expected.pop("absent_from_text", []) if each in got["markdown"]] == []
    shown = " ".join([got["briefing"], *got["passages"]])
    assert [each for each in expected.pop("never_shown_to_players", []) if each in shown] == []
    assert expected.pop("warns_of", "") in " ".join(got["warnings"])
    got["rolls"] = [f"{each['trait']} {each['difficulty']}" for each in got["rolls"]]
    got["extras"] = [each.partition(" (")[0] for each in got["extras"]]
    assert {key: got[key] for key in expected} == expected


@pytest.mark.parametrize(
    "heading", ["The Party", "Research", "The Staff", "Scaling the wall", "Wandering halls"]
)
def test_a_scene_that_sounds_like_background_is_still_a_scene(heading):
    assert found(f"# Job\n\n## Hall\n\nWet.\n\n## {heading}\n\nThey talk.").scenes == ["Hall", heading]


def test_a_d6_games_dice_are_an_extras_traits():
    table = "| NPC | DEX | KNO | PER | STR |\n|-|-|-|-|-|\n| Jax | 3D | 2D+2 | 4D | 1D |"
    got = found(f"# Job\n\n## Dock\n\nWet.\n\n{table}")
    assert got.extras == ["Jax (Brains 2, Muscles 1, Moves 3, Cool 4)"]
    assert "KNO 2D+2" in got.markdown


def test_a_ghost_whose_stat_block_ends_a_scene_is_named_there_once():
    got = found("# Job\n\n## Hall\n\nClimb is Moves, 9.\n\n**Drip**\nPower 4 Zip\nEctopresence 3")
    assert "Moves, 9.\n\nEncounter: [[Drip]]" in got.markdown


def test_zips_within_zips_without_end_are_refused():
    data = b"Boo."
    for name in ["a.md", *["a.zip"] * 3]:
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
            archive.writestr(name, data)
        data = packed.getvalue()
    with pytest.raises(Refusal, match="zips within zips"):
        convert(data, "a.zip")


def test_a_computer_with_no_pdfium_says_what_to_do(monkeypatch):
    monkeypatch.setattr(choosing, "find_spec", lambda name: None)
    with pytest.raises(Refusal, match="Copy its text"):
        convert(WRITE_UPS / "one-column.pdf", "module.pdf")
