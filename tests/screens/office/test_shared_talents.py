"""What is done to a Talent in the admin site shows at once in a scene that is already open."""

from dataclasses import replace

from adventures.scenes.script import SceneScript
from characters.models import CatalogueTalent
from tests.screens.office.admin_pages import add, delete
from tests.support.scenes import SCRIPT, play


def test_a_shared_talent_makes_a_roll_button_for_as_long_as_it_is_there(editor, firm):
    def has_a_button():
        return firm.url("call-written-roll", scene) in firm.browser().get(firm.url("play")).text

    (scene,) = play(
        firm, replace(SCRIPT, scenes=[SceneScript("The party", "Getting under it is Limbo, 10.")])
    )
    assert not has_a_button()
    assert add(editor, CatalogueTalent, name="Limbo", trait="moves") == ""
    assert has_a_button()
    delete(editor, CatalogueTalent.objects.get(name="Limbo"))
    assert not has_a_button()
