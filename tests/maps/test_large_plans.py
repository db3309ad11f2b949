"""Exports of 256 pixels a square, each within the memory that its subprocess is allowed."""

import io

import pytest
from PIL import Image

from maps import floor_plans
from rules.refusal import Refusal


@pytest.mark.parametrize(("kind", "size"), [("PNG", (10240, 6144)), ("WEBP", (5120, 3072))])
def test_a_plan_too_large_to_hold_is_scaled_down(kind, size):
    plan, encoded = Image.new("L", size, 40), io.BytesIO()
    plan.paste(220, (size[0] // 2, 0, *size))
    plan.save(encoded, kind, compress_level=1, method=0)
    read = floor_plans.read("Manor_256ppi", encoded.getvalue())
    assert (read.picture.width, read.picture.height, read.across) == (2000, 1200, size[0] / 256)
    shrunk = Image.open(io.BytesIO(read.picture.data)).convert("L")
    assert [shrunk.getpixel((x, 1190)) for x in (990, 1010)] == pytest.approx([40, 220], abs=4)
    with pytest.raises(Refusal, match="damaged"):
        floor_plans.read("Manor", encoded.getvalue()[: encoded.tell() // 2])
