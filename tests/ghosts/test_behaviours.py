"""A behaviour is one file and a row of content."""

import sys

import pytest
from django.core.management import call_command
from django.urls import NoReverseMatch

from encounters import behaviours
from encounters.haunting.attempt import Plan
from encounters.haunting.behaviour import by_name
from ghosts.behaviours import profiles
from ghosts.commands.abilities import write_ability
from ghosts.generator import GhostGenerator
from rules.abilities import TOUCH
from tests.support.haunting import use

SHIPPED = {each.does: each for each in GhostGenerator.shipped().abilities}
PLAN = {"what": "A vase", "difficulty": 5, "form": "a frog", "feeds": "Zip"}
TICKLE = """
from campaigns.log.events import Kind
from encounters.haunting.behaviour import Behaviour

def _tickle(game, attempt, victim, result):
    game.say(Kind.EFFECT, victim, f" giggles for {result.total - result.opposition} minutes.")

BEHAVIOUR = Behaviour(label="Tickles", on_a_victim=_tickle)
"""


def test_every_behaviour_has_a_row_and_every_row_a_behaviour():
    assert behaviours.every().keys() == {*SHIPPED, TOUCH.does}
    labels = [each.label for each in behaviours.every().values()]
    assert len(set(labels)) == len(labels)
    for table in ("prompts", "when_due", "when_ended"):
        kinds = [kind for each in behaviours.every().values() for kind in getattr(each, table)]
        assert len(set(kinds)) == len(kinds)


@pytest.mark.parametrize("does", SHIPPED)
def test_every_behaviour_is_whole(firm, does):
    """It is offered, asks only what a Plan can hold, plays to the end, and is undone."""
    ability, behaviour, gm = SHIPPED[does], behaviours.every()[does], firm.browser()
    assert behaviour.takes_victims == ability.takes_victims
    assert f'value="{does}"' in gm.get(firm.url("write-ability")).text
    firm.bust(power=10, touch="slime", abilities=(ability.name, "Zip"))
    before, start = firm.log(), firm.campaign.entries_logged
    if behaviour.used_through:
        assert gm.post(firm.url(behaviour.used_through.name, firm.ghost), {"moves": 4}).status_code == 204
    else:
        form = gm.get(firm.url("use-ability", firm.ghost), {"ability": ability.name}).context["form"]
        assert dict(behaviour.questions(form, form.ghost.repertoire[0])).keys() <= set(Plan.__struct_fields__)
        use(firm, ability.name, *[firm.ada] * behaviour.takes_victims, plan=PLAN)
    if behaviour.takes_victims:
        firm.answer(firm.ada, "1 1 1")
    assert firm.log() != before
    try:
        assert gm.get(firm.url("play")).status_code == 200
    except NoReverseMatch:
        pytest.fail("One of its buttons has no route.")
    while firm.undo().undoes.number > start + 1:
        pass
    assert firm.effects(firm.ada) == firm.effects(firm.ghost) == []


def test_a_new_behaviour_takes_one_file_and_no_migration(firm, tmp_path, monkeypatch):
    (tmp_path / "tickle.py").write_text(TICKLE)
    monkeypatch.setattr(behaviours, "__path__", [*behaviours.__path__, str(tmp_path)])
    found = behaviours.every.__wrapped__()
    del sys.modules["encounters.behaviours.tickle"]
    monkeypatch.setattr(by_name, "_value", found)
    monkeypatch.setattr(profiles, "_value", found)
    write_ability(firm.gm, name="Tickle", does="tickle", contest="victim", against="cool")
    firm.bust(abilities=("Tickle",))
    use(firm, "Tickle", firm.ada)
    firm.answer(firm.ada)
    assert "Ada giggles for 9 minutes." in firm.log()
    call_command("makemigrations", "ghosts", check=True, dry_run=True, verbosity=0)
