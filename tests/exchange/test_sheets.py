import csv
import io
from datetime import datetime, timedelta

import pytest

from characters.commands import people
from exchange import sheets
from exchange.importing.commands import import_records
from exchange.reading import read
from ghosts.models import Ability, GhostCard
from tests.support.factories import AbilityFactory
from tests.support.firm import Firm


def table(firm, route, member=None):
    data = firm.browser(member).get(firm.url(route)).getvalue()
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("ending", ["txt", "csv", "xlsx"])
def test_exported_cards_import_into_another_campaign_unchanged(firm, ending):
    rolled = {"contest": "victim", "against": "cool", "does": "condition", "feels": "Dizzy", "reach": 4}
    AbilityFactory(by=firm.gm, name="Flight", description="Slow, and low: very", **rolled)
    fed = {
        "soul_scores": {"Soul-Sucking": 1, "Flight": 7},
        "slaves": ("Al", "Peck, Jr."),
        "victim_form": "Newt",
        "looks_like": "Power: a lot, in a hat",
        "face": "a-seed",
    }
    firm.card("Demon", abilities=("Soul-Sucking", "Flight", "Zap"), **fed)
    firm.card("=Écharpe", abilities=("Flight", "Zip"), history="Two\nlines", ghost_class=4, materialized=True)
    firm.card("Plain", notes="Power: 9", goal="-")
    rivals = Firm("Rivals")

    import_records(rivals.gm, read(firm.browser().get(firm.url("export-ghosts", ending)).getvalue()))
    assert sheets.ghost_cards(rivals.campaign) == sheets.ghost_cards(firm.campaign) != []
    assert GhostCard.objects.filter(campaign=rivals.id, name="Demon").values(*fed).get() == fed
    assert Ability.terms_in(rivals.campaign) == Ability.terms_in(firm.campaign)
    assert firm.browser(firm.players[0]).get(firm.url("export-ghosts", ending)).status_code == 404


def test_each_log_holds_what_its_reader_sees_with_no_gap_in_the_numbers(firm):
    firm.extra("Lurker")
    firm.bust(known=("power",), name="Grimble")
    firm.skip(firm.ghost)
    firm.shoot(firm.ada, 12, ghost=True)
    player = firm.players[0]
    mine, theirs = table(firm, "export-log"), table(firm, "export-log", player)

    assert "\n".join(row["Text"] for row in mine) == firm.log()
    assert "\n".join(row["Text"] for row in theirs) == firm.log(player)
    assert next(row for row in mine if "Lurker" in row["Text"])["Secret"] == "yes"
    assert not [word for word in ("Lurker", "Grimble", "Secret") if word in str(theirs)]
    numbers = sorted({int(row["Entry"]) for row in theirs})
    assert numbers == list(range(1, len(numbers) + 1))
    assert [(row["Dice"][:2], row["Total"]) for row in theirs if row["Dice"]] == [("[G", "12")]


def test_ledgers_keep_accents_and_signs_and_defuse_formulas(firm):
    people.edit_sheet(firm.gm, firm.ada, {"name": ("Ada", "=Zoë")})
    import_records(firm.gm, read("Ben (Star)\nMoves: 3\nBP: 15"), update=True)
    rows = [
        (row["Star"], row["Points"], row["Balance"]) for row in table(firm, "export-ledgers", firm.players[0])
    ]
    assert sorted(rows) == [
        ("'=Zoë", "20", "20"),
        ("Ben", "-5", "15"),
        ("Ben", "20", "20"),
        ("Cy", "20", "20"),
    ]


def test_a_player_is_offered_only_their_own_exports(firm):
    page = firm.browser(firm.players[0]).get(firm.url("exchange")).text
    assert firm.url("export-log") in page
    assert not [name for name in ("hand-in", "export-archive") if firm.url(name) in page]


@pytest.mark.parametrize("route", ["export-log", "export-ledgers", "export-cash-book"])
def test_times_are_in_the_readers_own_zone(firm, route):
    def times(asked, named):
        data = firm.browser().get(firm.url(route), {"zone": asked}).getvalue().decode("utf-8-sig")
        rows = csv.DictReader(io.StringIO(data, newline=""))
        assert f"Time ({named})" in rows.fieldnames
        return [datetime.fromisoformat(row[f"Time ({named})"]) for row in rows]

    in_utc = times("../nowhere", "UTC")
    assert in_utc or route == "export-cash-book"
    assert times("Asia/Tokyo", "Asia/Tokyo") == [each + timedelta(hours=9) for each in in_utc]
