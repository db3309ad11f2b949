"""What the manual has shown, and what logs store, keeps working."""

import re
from pathlib import Path

import pytest
from django.conf import settings
from django.core import management
from django.urls import resolve

ID = "0f1e7c1e-1984-4b05-9a57-f12e4005e000"
FLAGS = {
    "adventure import": "--campaign --dry-run --json",
    "adventure export": "--force",
    "backup": "--force",
    "demo": "--address --json",
    "export": "--force",
    "forecast": "--capture-tie --difficulty --json --length --power --rounds --team --trap-count",
    "ghost": "--brains --cool --count --json --power --seed",
    "import": "--campaign --dry-run --encoding --json --more-power --owner --roll --update",
    "job": "--count --json --seed --standing --team",
    "odds": "--dice --difficulty --json",
    "restore": "",
    "serve": "--demo --host --lan --port --url --workers",
    "verify": "--json",
}
LINKS = ["/", "/admin/", "/bring-in/", "/healthz", "/join/token/", "/return/token/", "/welcome/token/"]
LINKS += [f"/c/{ID}/{page}" for page in ("", "play/", "screen/", "away/", "log/", "rules/")]


@pytest.mark.parametrize("command", FLAGS)
def test_a_documented_command_keeps_its_flags(command, capsys):
    name, *verb = command.split()
    parser = management.load_command_class(management.get_commands()[name], name).create_parser("", name)
    with pytest.raises(SystemExit):
        parser.parse_args([*verb, "--help"])
    assert set(FLAGS[command].split()) <= set(re.findall(r"--[a-z-]+", capsys.readouterr().out))


@pytest.mark.parametrize("link", LINKS)
def test_a_link_that_was_handed_out_still_leads_somewhere(link):
    assert resolve(link).func


def test_each_command_has_a_name_of_its_own_and_none_that_a_log_stores_is_lost():
    sources = [
        file
        for file in settings.ROOT.glob("[a-z]*/**/*.py")
        if not file.is_relative_to(settings.ROOT / "tests")
    ]
    names = [
        name
        for file in sources
        for name in re.findall(r'(?m)^@command\(\s*(?:"(\w{1,40})")?', file.read_text())
    ]
    assert "" not in names
    assert len(set(names)) == len(names)
    assert set((Path(__file__).parent / "commands.txt").read_text().split()) <= set(names)
