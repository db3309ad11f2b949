"""Campaigns played at random go to the other kind of database and back."""

from contextlib import suppress

from django.core.exceptions import ObjectDoesNotExist
from django.db import connection
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from campaigns.log import history
from characters.commands import people
from rules.refusal import Refusal
from tests.exchange.archives import essence, packed, picture, unpacked
from tests.support import dice, servers
from tests.support.firm import Firm, fresh

TEXT = st.text(
    st.characters(codec="utf-8", exclude_characters="\0"), min_size=1, max_size=20
) | st.sampled_from(["\\u0000", "a\r\nb\u2028c", "'\"%s\\", "👻 Zoë", "0123456789abcdef" * 2])
MOVES = {
    "card": lambda firm, text, n: firm.card(text, history=text, power=n, abilities=(text, "Zip")),
    "extra": lambda firm, text, n: firm.extra(text, cool=n),
    "star": lambda firm, text, n: firm.star(text, points=n),
    "portrait": lambda firm, text, n: people.edit_sheet(firm.gm, firm.ben, {}, portrait=picture()),
    "retire": lambda firm, text, n: people.retire(firm.gm, fresh(firm.cy)),
    "shoot": lambda firm, text, n: firm.shoot(firm.stars[n % 3], n + 6),
    "end round": lambda firm, text, n: firm.end_round(),
    "undo": lambda firm, text, n: history.last_undoable(firm.table).number > firm.began and firm.undo(),
}
PLAY = st.lists(st.tuples(st.sampled_from(list(MOVES)), TEXT, st.integers(1, 20)), min_size=6, max_size=15)
THERE_AND_BACK = """
import io, json, pathlib
from django.core.management import call_command
for file in pathlib.Path().glob("*.zip"):
    call_command("import", file, "--json", stdout=(said := io.StringIO()))
    call_command("export", json.loads(said.getvalue())["campaign"], file, "--force")
call_command("verify")
"""


def played(moves):
    firm = Firm()
    firm.bust(known=("name",), power=9)
    firm.skip(firm.ghost)
    firm.began = firm.campaign.entries_logged
    for move, text, number in moves:
        with suppress(Refusal, ObjectDoesNotExist):
            MOVES[move](firm, text, number)
        dice.script.faces.clear()
    return firm


def test_any_campaign_is_the_same_after_a_stay_on_the_other_database(db, request, tmp_path):
    sent = []

    @settings(max_examples=6, phases=[Phase.generate])
    @given(PLAY)
    def send(moves):
        sent.append(packed(played(moves).campaign))
        (tmp_path / f"{len(sent)}.zip").write_bytes(sent[-1])

    send()
    on_sqlite = connection.vendor == "sqlite"
    url = servers.new_database(request.getfixturevalue("postgres").url) if on_sqlite else None
    servers.Installation(tmp_path / "other", url).run("shell", "-c", THERE_AND_BACK, cwd=tmp_path)

    for number, original in enumerate(sent, 1):
        returned = (tmp_path / f"{number}.zip").read_bytes()
        assert returned != original
        assert essence(returned) == essence(original) == essence(packed(unpacked(returned).campaign))
