import json

import pytest

from campaigns.content import shipped_rows
from characters.models import Gear
from jobs.models import TABLES
from rules.pools import Trait, Use
from rules.refusal import Refusal
from screens.settings import content
from tests.support.factories import TalentFactory
from tests.support.firm import Firm, fresh

TYPED = {
    "talent": {"name": "Limbo", "trait": "moves", "uses": ["dodging"]},
    "gear": {"name": "Tuba", "kind": "melee", "dice": 2, "reach": 0},
    "goal": {"name": "A quiet life"},
    "complication": {"outcome": "bad", "text": "The tuba is haunted too."},
    "gadget": {"table": "flaw", "text": "It bites."},
    "phrase": {"table": "name", "text": "The Brass Section"},
    "particular": {"table": "quirk", "text": "Plays the tuba"},
    "comeback": {"name": "Tuba", "who": "helpful ghost", "visit": "{friend} plays.", "finale": "plays."},
    **{part: next(shipped_rows(model))[1] | {"name": "Tuba"} for part, model in TABLES.items()},
    **{
        shelf.slug: next(shipped_rows(shelf.model))[1] | {"name": "Tuba"}
        for shelf in content.SHELVES
        if shelf.model.REPLACEABLE
    },
}


def limbo(firm):
    return TalentFactory(by=firm.gm, name="Limbo", trait=Trait.MOVES, uses=(Use.DODGING,))


@pytest.mark.parametrize("shelf", content.SHELVES, ids=lambda shelf: shelf.slug)
def test_a_ghostmaster_adds_edits_and_removes_content_and_can_undo_it(firm, shelf):
    gm, typed = firm.browser(), TYPED[shelf.slug]
    assert gm.post(firm.url(f"add-own-{shelf.slug}"), typed).status_code == 200
    row = shelf.model.objects.get(campaign=firm.id)
    assert str(row) in gm.get(firm.url("content")).text

    edit = firm.url(f"edit-own-{shelf.slug}", row)
    original = gm.get(edit).context["form"]["original"].value()
    gm.post(edit, typed | {"original": original, "name": "Reworded", "text": "Reworded"})
    assert str(fresh(row)) == "Reworded"

    gm.post(firm.url(f"remove-own-{shelf.slug}", row))
    assert row not in shelf.model.offered_in(firm.campaign)
    firm.undo()
    assert row in shelf.model.offered_in(firm.campaign)
    assert "Reworded" not in firm.log(firm.players[0])


def test_a_talents_uses_can_be_edited(firm):
    talent = limbo(firm)
    original = json.dumps(TYPED["talent"] | {"description": ""})
    firm.browser().post(
        firm.url("edit-own-talent", talent), TYPED["talent"] | {"uses": [], "original": original}
    )
    assert fresh(talent).uses == ()
    firm.undo()
    assert fresh(talent).uses == (Use.DODGING,)


def test_content_is_offered_only_in_its_own_campaign(firm):
    talent, rivals = limbo(firm), Firm("Rivals")
    assert "Limbo" in firm.browser().get(firm.url("make-star")).text
    assert "Limbo" not in rivals.browser().get(rivals.url("make-star")).text
    assert rivals.browser().post(rivals.url("remove-own-talent", talent)).status_code == 404


def test_content_on_a_sheet_cannot_be_removed(firm):
    talent = limbo(firm)
    firm.star("Dot", talents=(talent.learned(3),))
    with pytest.raises(Refusal, match="Limbo is in use by Dot"):
        content.remove_content(firm.gm, talent)


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [({"name": "proton PACK"}, "already has"), ({"kind": "ranged"}, "needs a range"), ({"dice": -1}, "dice")],
)
def test_unplayable_content_is_refused(firm, typed, complaint):
    response = firm.browser().post(firm.url("add-own-gear"), TYPED["gear"] | typed)
    assert (response.status_code, complaint in response.text) == (422, True)


def test_players_cannot_add_content_and_nobody_edits_shared_content_from_a_campaign(firm):
    player, shared = firm.browser(firm.players[0]), Gear.objects.first()
    assert player.get(firm.url("content")).status_code == 404
    assert player.post(firm.url("add-own-gear"), TYPED["gear"]).status_code == 404
    assert firm.browser().post(firm.url("remove-own-gear", shared)).status_code == 404
