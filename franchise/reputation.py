from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.log.events import Kind, ReputationMoves
from franchise import business
from franchise.models import Franchise
from rules import franchise as rules
from rules.refusal import Refusal


def move(game: Game, by: int, why: str, event: ReputationMoves | None = None) -> int:
    """Gives how far it really moved, since it has a top and a bottom."""
    franchise = Franchise.to_change(game)
    moved = rules.bounded(franchise.reputation + by) - franchise.reputation
    franchise.reputation += moved
    if by:
        game.read(franchise)
        how = f"{moved:+}" if moved else f"can go no {'higher' if by > 0 else 'lower'}"
        now = f"{franchise.reputation}: {rules.repute(franchise.reputation)}"
        game.say(Kind.MONEY, f"Reputation {how} ({why}). It stands at {now}.", event=event)
    return moved


@command("rule_on_reputation")
def rule_on_reputation(game: Game, by: int, reason: str) -> None:
    business.check_on(game)
    if not move(game, by, reason, ReputationMoves(by)):
        limits = f"{rules.LOWEST_REPUTATION} to {rules.HIGHEST_REPUTATION}"
        raise Refusal(f"That would change nothing. Reputation runs from {limits}.")
