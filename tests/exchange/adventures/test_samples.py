import io
import json
from pathlib import Path

import pytest
from django.core.management import call_command

SAMPLES = Path(__file__).parent / "samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))


def looked_at(file):
    out = io.StringIO()
    call_command("adventure", "import", str(file), "--dry-run", "--json", stdout=out, stderr=io.StringIO())
    return json.loads(out.getvalue())


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_reads_right_and_its_markdown_reads_the_same(name, tmp_path):
    found, expected = looked_at(SAMPLES / name), dict(EXPECTED[name])
    for word in expected.pop("absent_from_text", []):
        assert word not in found["markdown"]
    for secret in expected.pop("never_shown_to_players", []):
        assert secret not in " ".join([found["briefing"], *found["passages"]])
    assert expected.pop("warns_of", "") in " ".join(found["warnings"])
    assert [each.partition(" (")[0] for each in found["extras"]] == expected.pop("extras")
    ghosts = expected.pop("ghosts")
    assert [each.partition(" (")[0] for each in found["ghosts"]] == [each["name"] for each in ghosts]
    assert all(f"Power {ghost['power']}" in each for ghost, each in zip(ghosts, found["ghosts"], strict=True))
    assert {key: found[key] for key in expected} == expected

    (ours := tmp_path / "ours.md").write_text(found["markdown"], encoding="utf-8")
    without_pictures = {"pictures": found["pictures"], "warnings": found["warnings"]}
    assert looked_at(ours) | without_pictures == found
