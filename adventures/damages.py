"""What the team breaks goes on the job's bill."""

from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.log.events import Broken, Kind
from campaigns.models import Adventure
from rules.money import MOST_DOLLARS, dollars
from rules.refusal import Refusal


@command("charge_damages")
def charge_damages(game: Game, adventure: Adventure, amount: int, what: str) -> None:
    if adventure.state != Adventure.State.UNDER_WAY:
        raise Refusal("That adventure is not under way. Edit its case file to correct the damages.")
    if adventure.damages + amount > MOST_DOLLARS:
        raise Refusal(f"Damages stop at {dollars(MOST_DOLLARS)}.")
    adventure.damages += amount
    game.say(Kind.DAMAGES, f"{dollars(amount)} goes on the bill: {what}", event=Broken(what, amount))
