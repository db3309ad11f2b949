"""Ways of writing that work in Chromium, where most tests run, and not in every browser in the README."""

import re
from pathlib import Path

import pytest

STATIC = Path(__file__).parents[2] / "static"
AVOIDED = {
    "Safari takes no style in this shorthand": r"text-decoration: (?!(none|underline|line-through);)",
    "Chrome needs the prefix too": r"(?<!-webkit-print-color-adjust: exact;\n)^ +print-color-adjust",
    "Android ignores it, so use focusInPlace": r"(?<!element\?)\.focus\(\{ preventScroll",
    "Safari has popovers from 17": r":popover-open|(show|toggle)Popover",
    "isPointInFill takes a DOMPoint from Chrome 136": r"isPointInFill\(new DOMPoint",
}


@pytest.mark.parametrize("why", AVOIDED)
def test_styles_and_scripts_avoid_what_a_supported_browser_lacks(why):
    files = [*STATIC.rglob("*.css"), *STATIC.rglob("*.js")]
    assert files
    found = [each.name for each in files if re.search(AVOIDED[why], each.read_text("utf-8"), re.MULTILINE)]
    assert found == []
