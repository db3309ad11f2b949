"""Putting things on the case board."""

from collections.abc import Sequence
from uuid import UUID

from adventures.models import Clue, Scene
from adventures.scenes import running_order
from adventures.scenes.cues import WrittenClue
from adventures.scenes.playbook import Playbook
from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.log.events import ClueFound, Kind
from campaigns.log.wording import GHOSTMASTER_ONLY, whisper_key
from rules import words
from rules.refusal import Refusal

MOST_ADDITIONS_EACH = 100


@command("give_clue")
def give_clue(game: Game, scene: Scene, cue: str, to: Sequence[UUID] = ()) -> Clue:
    """To everyone, unless `to` names members."""
    lead = Playbook(game, scene).cue(WrittenClue, cue)
    if not game.table.members.keys() >= set(to):
        raise Refusal("One of those players has left the table.")
    # Each giving is a card of its own, so that nobody learns who else has been told.
    given = [each for each in running_order.clues_on_the_board(game) if each.cue == cue]
    knowing = {reader for each in given for reader in each.readers}
    told = tuple(each for each in dict.fromkeys(to) if each not in knowing)
    if any(not each.readers for each in given) or (to and not told):
        raise Refusal("They already have that clue.")
    for private in () if to else given:
        game.remove(private)
    clue = Clue(adventure_id=scene.adventure_id, text=lead.text, cue=cue, where=scene.name, readers=told)
    found = ClueFound(game.add(clue).id, clue.text)
    if told:
        names = words.listed(game.table.members[each].name for each in told)
        game.say(Kind.CLUE, f"A clue for {names}: {clue.text}", needs=whisper_key(told), event=found)
    else:
        game.say(Kind.CLUE, f"A clue: {clue.text}", event=found)
    return clue


@command("share_clue", players=True)
def share_clue(game: Game, clue: Clue) -> None:
    if not clue.visible_to(game.seat) or not clue.readers or clue.shelved:
        raise Refusal("That is not a clue that you are keeping to yourself.")
    for other in running_order.clues_on_the_board(game):
        if other.cue == clue.cue and other != clue:
            game.remove(other)
    clue.readers = ()
    game.say(Kind.CLUE, f"{game.member.name} shares a clue: {clue.text}", event=ClueFound(clue.id, clue.text))


@command("pin_to_case_board", players=True)
def pin_to_case_board(game: Game, text: str) -> Clue:
    board = running_order.clues_on_the_board(game)
    if sum(each.author_id == game.member.id for each in board) >= MOST_ADDITIONS_EACH:
        raise Refusal(f"One person pins up at most {MOST_ADDITIONS_EACH} notes a job. Take one down first.")
    game.read("adventure_id")
    game.say(Kind.CLUE, f"{game.member.name} pins up a note: {text}")
    return game.add(Clue(adventure_id=game.campaign.adventure_id, text=text, author_id=game.member.id))


@command("take_off_case_board", players=True)
def take_off_case_board(game: Game, clue: Clue) -> None:
    game.check_controls(clue)
    game.remove(clue)
    needs = GHOSTMASTER_ONLY if clue.readers else ""
    game.say(Kind.CLUE, f"{game.member.name} takes a card off the case board: {clue.text}", needs=needs)
