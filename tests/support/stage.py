"""Busts for the table screen. `firehouse shell` runs these, and they print the addresses to use."""

import json

from encounters.commands import staging
from screens import tv
from tests.support.firm import Firm

STARS = ("Big Lou Ferrante", "Dr Wilhelmina Featherstone", "Priya Tench")
GHOSTS = ("Mister Marrow", "The Dowager of Platform Nine", "Lint", "Crumbs")


def _print(firm, **addresses):
    tv.issue_screen_link(firm.gm)
    print(json.dumps({"gm": firm.gm.personal_link, "screen": tv.address(firm.table), **addresses}))


def a_lurker():
    firm = Firm()
    ghost = firm.bust([firm.ada], known=[], power=2, looks_like="A wet sock")
    place = firm.place(ghost)
    _print(
        firm,
        ada=str(firm.ada.id),
        appear=firm.url("show-ghost", ghost),
        shoot=firm.url("shoot", firm.place(firm.ada), place),
        hold=firm.url("set-hold", place),
        end_round=firm.url("end-round", firm.encounter, 1),
    )


def a_crowd():
    firm = Firm()
    ghost = firm.bust([*firm.stars, *map(firm.star, STARS)])
    for name in GHOSTS:
        staging.add_ghost(firm.gm, firm.encounter, firm.card(name), known=["name", "power"])
    _print(firm, trap=firm.url("trap-now", firm.place(ghost)))
