"""Putting things on the case board."""

from adventures.models import Clue
from adventures.scenes import regrouping, running_order
from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.log.events import Kind
from campaigns.log.wording import GHOSTMASTER_ONLY
from rules.refusal import Refusal

MOST_ADDITIONS_EACH = 100


@command("share_clue", players=True)
def share_clue(game: Game, clue: Clue) -> None:
    if not clue.visible_to(game.seat) or not clue.readers or clue.shelved:
        raise Refusal("That is not a clue that you are keeping to yourself.")
    regrouping.tell_everyone(game, clue, f"{game.member.name} shares a clue")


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
