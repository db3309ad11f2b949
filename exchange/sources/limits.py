"""How much one write-up may hold."""

from exchange.reading.limits import MEGABYTE
from rules.refusal import Refusal

MOST_MB = 200
MOST_TEXT_MB = 20
# A parsed page takes many times the memory of its text.
MOST_MARKUP_MB = 8
MOST_HTML_TAGS = 80_000
MOST_PAGES = 600
MOST_FILES = 5_000
MOST_ATTACHED_MB = 120
MOST_MB_OF_ONE_ATTACHMENT = 60


def check_size(size: int, megabytes: int, what: str) -> None:
    if size > megabytes * MEGABYTE:
        raise Refusal(f"{what} may be at most {megabytes} MB. Split it into parts.")
