"""A table that has a roll's Trait in one column and its difficulty in another."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from adventures.scenes import inline, written_rolls
from adventures.scenes.written_rolls import Talents

if TYPE_CHECKING:
    from markdown_it.token import Token

_DIFFICULTY = re.compile(r"(?:difficulty|diff\.?|dc|dn|tn|target)(?: number)?", re.IGNORECASE)


def spell_out(tokens: Sequence["Token"], talents: Talents) -> None:
    """Repeats the difficulty after the Trait, so that its cell reads as a roll."""
    column: int | None = None
    row: list[Token] = []
    for before, token in pairwise(tokens):
        if before.type in ("th_open", "td_open"):
            row.append(token)
        elif token.type == "tr_close":
            cells = [inline.plain(each.children or []).strip() for each in row]
            if before.type == "th_close":
                column = next((at for at, cell in enumerate(cells) if _DIFFICULTY.fullmatch(cell)), None)
            elif column is not None:
                for cell, words in zip(row, cells, strict=True):
                    whole = f"{words}, {cells[column]}"
                    if any(each[:2] == (0, len(whole)) for each in written_rolls.find(whole, talents)):
                        cell.children = [
                            *(cell.children or []),
                            cell.copy(type="text", content=whole[len(words) :], children=None),
                        ]
            row = []
