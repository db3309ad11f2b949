"""A blank takes a damaged picture's id, so that sheets, pages and undo still find what they name."""

import io
from functools import cache
from typing import Any

from rules.words import listed

LONGEST_SIDE = 240
GREY = (128, 128, 128)
MOST_NAMED = 10


def blank_like(width: int, height: int) -> dict[str, Any]:
    """A picture's values, with the shape of the one that is lost."""
    scale = LONGEST_SIDE / max(width, height, 1)
    return _blank(max(round(width * scale), 1), max(round(height * scale), 1))


@cache
def _blank(width: int, height: int) -> dict[str, Any]:
    from PIL import Image

    file = io.BytesIO()
    Image.new("RGB", (width, height), GREY).save(file, "WEBP")
    return {"data": file.getvalue(), "width": width, "height": height}


def warning(lost: int, places: list[str]) -> str:
    found = "One picture was" if lost == 1 else f"{lost:,} pictures were"
    where = listed(places[:MOST_NAMED] + ["others"] * (len(places) > MOST_NAMED)) if places else ""
    advice = f"A grey blank stands in for {where}." if places else "Nothing in play needs a new one."
    return f"{found} damaged or missing. {advice}"
