"""Between turns: teammates suggest what the Ghost brings, and the Ghostmaster picks."""

from uuid import UUID, uuid4

from msgspec.structs import replace

from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.log.events import Kind
from campaigns.members.seats import Seat
from characters import roster
from characters.commands import advancement, rolls
from characters.models import Decision, Person, Suggestion
from rules.refusal import Refusal


def may_suggest(seat: Seat, decision: Decision) -> bool:
    if decision.box is None or seat.member is None or seat.campaign.house_rules.suggestions != "on":
        return False
    return not seat.table.get(Person, decision.character_id).controlled_by(seat)


@command("suggest_complication", players=True)
def suggest_complication(game: Game, decision: Decision, text: str) -> None:
    """A player's second suggestion replaces their first."""
    game.read("house_rules")
    if decision.box is None or not may_suggest(game.seat, decision):
        raise Refusal("Suggestions come from the other players, when a teammate rolls the Ghost.")
    member = game.member
    star = next((each for each in roster.stars(game) if each.player_id == member.id), None)
    mine = Suggestion(uuid4(), member.id, star.id if star else None, (star or member).name, text)
    others = (each for each in decision.box.suggestions if each.member != member.id)
    decision.box = replace(decision.box, suggestions=(*others, mine))
    roller = game.get(Person, decision.character_id)
    game.say(Kind.PROMPT, f"{mine.author} has an idea for ", roller, f"’s Ghost: “{text}”")


@command("pick_suggestion")
def pick_suggestion(game: Game, decision: Decision, suggestion: UUID, tip: bool = False) -> None:
    offered = decision.box.suggestions if decision.box else ()
    picked = next((each for each in offered if each.id == suggestion), None)
    if picked is None:
        raise Refusal("That suggestion has been changed or taken back. Look again.")
    rolls.record_complication.play(game, decision, picked.text)
    if tip and picked.star:
        author = game.get(Person, picked.star)
        if not (author.gone or author.retired):
            advancement.award.play(game, author, game.rules.tip_points, "thinking of it")
