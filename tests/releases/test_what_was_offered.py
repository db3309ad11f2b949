"""A program written against a release keeps working."""

import pkgutil
import re
from pathlib import Path

import pytest
from django.conf import settings

from campaigns.boundary import Command, after_a_command, command
from characters import prompts
from characters.commands import rolls
from characters.models import Ask
from firehouse import released
from tests.releases import offered

LINES = [line for file in Path(__file__).parent.glob("*.txt") for line in file.read_text().splitlines()]
NAMES = {line.split()[1]: line.split()[2:] for line in LINES if line.startswith("name ")}


def test_every_released_name_still_takes_its_arguments():
    now = {address: offered.arguments(pkgutil.resolve_name(address)) for address in NAMES}
    assert len(now) > 900
    assert {address: was for address, was in NAMES.items() if set(was) - set(now[address])} == {}


def test_every_released_route_and_flag_is_still_there(monkeypatch):
    monkeypatch.chdir(settings.ROOT)
    wanted = {line for line in LINES if not line.startswith("name ")}
    assert wanted - {*offered.routes(), *offered.flags()} == set()


def test_released_commands_keep_the_names_that_logs_store():
    found = {address: pkgutil.resolve_name(address) for address in NAMES}
    stored = {
        address.partition(":")[2]: each.name for address, each in found.items() if type(each) is Command
    }
    assert len(stored) > 100
    assert list(stored) == list(stored.values())


def test_every_command_states_a_stored_name_of_its_own():
    sources = [file for file in settings.ROOT.glob("[a-z]*/**/*.py") if "tests" not in file.parts[-3:]]
    names = [
        name for file in sources for name in re.findall(r'(?m)^@command\(\s*("\w{1,40}")?', file.read_text())
    ]
    assert len(names) > 100
    assert "" not in names
    assert len(set(names)) == len(names)


@pytest.mark.parametrize("old", released.MOVED)
def test_each_moved_name_leads_somewhere(old):
    assert pkgutil.resolve_name(released.MOVED[old])
    assert pkgutil.resolve_name(old)


def test_a_renamed_argument_is_taken_by_its_old_name(firm):
    from encounters.scene import scene_of

    from encounters import holding

    firm.bust()
    assert len(holding.empty_traps(scene=scene_of(firm.table, firm.ada.id))) == 3


def test_a_programs_own_command_prompt_and_line_still_work(firm, monkeypatch):
    from campaigns.boundary import follows_every_command

    monkeypatch.setattr(prompts.kinds, "_value", dict(prompts.kinds.value))
    monkeypatch.setattr(after_a_command, "_value", list(after_a_command.value))
    followed = []
    follows_every_command(lambda game: followed.append(game.entry.kind))

    @prompts.resolves("dare")
    def _resolve(game, group):
        game.say("daring", f"The dare was {group[0].details['dare']}.")

    @command()
    def dare(game, star):
        prompts.put(game, "dare", (star, Ask()), details={"dare": "to eat it"})

    dare(firm.gm, firm.ada)
    rolls.answer_prompt(firm.gm, firm.prompt(firm.ada))
    assert followed == ["dare", "answer_prompt"]
    assert "The dare was to eat it." in firm.log()
