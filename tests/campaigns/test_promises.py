"""What the boundary promises to whoever writes a command."""

import copy

import pytest
from django.core.exceptions import ImproperlyConfigured

from adventures.talk.commands import talk
from campaigns.engine import boundary
from campaigns.engine.boundary import command
from campaigns.models.tracked import OutsideACommand
from characters import prompts
from characters.commands import advancement, offers, rolls
from characters.models import Ask, Effect, Offer, Person
from characters.rolling import Choice
from encounters.commands import staging
from encounters.models import Encounter
from ghosts.commands.abilities import edit_ability, remove_ability, write_ability
from ghosts.models import Ability, Ghost
from journal.commands import put_away, show_handout, write_page
from journal.models import Page
from rules.refusal import Refusal
from tests.support.firm import fresh
from tests.support.haunting import use
from toolkit.wires import Hook


def test_details_cannot_be_changed_in_place(firm):
    firm.bust(abilities=("Terrorize", "Eerie Light/Sound"))
    use(firm, "Eerie Light/Sound", plan={"what": "Moans"})
    use(firm, "Terrorize", firm.ada, freely=True)
    [effect], prompt, ghost = (
        firm.table.all(Effect),
        firm.prompt(firm.ada),
        firm.table.get(Ghost, firm.ghost.id),
    )
    for change in (
        lambda: effect.details.update(secret=False),
        lambda: fresh(effect).details.pop("secret"),
        lambda: copy.deepcopy(effect).details.clear(),
        lambda: Effect(details={"new": 1}).details.clear(),
        lambda: prompt.details["victims"].append("someone"),
        lambda: prompt.details["attempt"].__setitem__("power", 1),
        lambda: ghost.soul_scores.setdefault("Zap", 9),
    ):
        with pytest.raises(TypeError, match="frozen"):
            change()
    assert effect.origin.secret


def test_writing_a_tracked_row_outside_a_command_says_so(firm):
    ada = fresh(firm.ada)
    ada.name = "Eve"
    for write in (ada.save, ada.delete, lambda: Effect.objects.create(campaign=firm.campaign, character=ada)):
        with pytest.raises(OutsideACommand, match="only in a command"):
            write()
    assert fresh(ada).name == "Ada"
    with pytest.warns(RuntimeWarning, match="only in a command"):
        Person.objects.filter(id=ada.id).update(goal="Fame")


def test_a_key_used_for_another_command_is_refused(firm):
    advancement.award.submit(firm.gm, "key", firm.ada, 1, "Why not")
    with pytest.raises(Refusal, match="already been used"):
        rolls.roll.submit(firm.gm, "key", firm.ada)
    for form in ({"title": "Notes", "audience": "private"}, {}):
        sent = firm.browser().post(firm.url("write-page"), form, headers={"Idempotency-Key": "key"})
        assert sent.status_code == 422
    assert not Page.objects.exists()


def test_an_unknown_kind_of_prompt_is_an_error(firm):
    @command()
    def ask(game, star):
        prompts.put(game, "riddle", (star, Ask()))

    with pytest.raises(LookupError, match="riddle"):
        ask(firm.gm, firm.ada)
    assert firm.prompt(firm.ada) is None


def test_a_moment_that_the_wiring_forgot_is_an_error():
    with pytest.raises(ImproperlyConfigured, match="the moon rises"):
        Hook("the moon rises")()


@pytest.mark.django_db
def test_every_entry_is_seen_once_after_its_commit(monkeypatch, django_capture_on_commit_callbacks):
    from tests.support.firm import Firm

    firm, seen = Firm(), []
    steps = [
        *boundary.after_a_commit.value,
        lambda table, entry: seen.append((entry.kind, table.campaign.revision == entry.id)),
    ]
    monkeypatch.setattr(boundary.after_a_commit, "_value", steps)
    with django_capture_on_commit_callbacks(execute=True):
        firm.undo(rolls.roll.submit(firm.gm, "key", firm.ada))
        rolls.roll.submit(firm.gm, "key", firm.ada)
        talk(firm.players[0], "Hello")
        with pytest.raises(Refusal):
            advancement.award(firm.gm, firm.ada, 0, "Nothing")
        assert seen == []
    assert seen == [("roll", True), ("undo", True), ("talk", True)]


def two_handouts(firm):
    first, second = (write_page(firm.gm, title).made(Page) for title in "AB")
    show_handout(firm.gm, first)
    entry = put_away(firm.gm, first)
    show_handout(firm.gm, second)
    return entry


def a_removed_ability(firm):
    entry = remove_ability(firm.gm, write_ability(firm.gm, name="Wail").made(Ability))
    write_ability(firm.gm, name="wail")
    return entry


def a_renamed_ability(firm):
    other = write_ability(firm.gm, name="Moan").made(Ability)
    entry = remove_ability(firm.gm, write_ability(firm.gm, name="Wail").made(Ability))
    edit_ability(firm.gm, other, {"name": ("Moan", "Wail")})
    return entry


def two_offers(firm):
    failure = rolls.roll(firm.gm, firm.ada, Choice(), 30).id
    offers.offer_for_failure(firm.gm, firm.ada, failure, 1, "Luck")
    entry = offers.decline_offer(firm.gm, Offer.objects.get())
    offers.offer_for_failure(firm.gm, firm.ada, failure, 2, "Luck")
    return entry


def two_encounters(firm):
    first = staging.prepare_encounter(firm.gm, "Here", [firm.ada], start=True).made(Encounter)
    entry = staging.pause_encounter(firm.gm, first)
    staging.prepare_encounter(firm.gm, "There", [firm.ada], start=True)
    return entry


@pytest.mark.parametrize(
    "play", [two_handouts, a_removed_ability, a_renamed_ability, two_offers, two_encounters]
)
def test_undo_breaks_no_rule_of_uniqueness(firm, play):
    entry = play(firm)
    with pytest.raises(Refusal, match=r"there would be|depends on it"):
        firm.undo(entry)
    while firm.undo().undoes != entry:
        pass
    assert fresh(entry).reversal
