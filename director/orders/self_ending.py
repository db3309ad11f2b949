"""Ends a round once nobody has a choice left in it. Only what the players can see decides when."""

from campaigns.engine.game import Game
from campaigns.log.events import Kind, RoundBegins
from characters.models import Decision
from director.models import SelfEndingRounds
from director.orders import commands, situation
from encounters.commands import quiet_rounds, turns
from encounters.fight import Fight
from encounters.models import Encounter


def end_a_round(game: Game) -> bool:
    for leave in game.all(SelfEndingRounds):
        encounter = game.get(Encounter, leave.encounter_id)
        if encounter.state == Encounter.State.OVER:
            game.remove(leave)
        elif encounter.running and _is_played_out(Fight(game, encounter)):
            game.read(leave)
            if _rounds_begun(game, encounter) < quiet_rounds.MOST_ROUNDS:
                turns.end_round.play(game, encounter, encounter.round)
            else:
                # Left on, the next command would carry on from here, even one that is a secret.
                game.say(Kind.ORDERS, f"{quiet_rounds.MOST_ROUNDS} rounds have gone by with nothing decided.")
                commands.end_rounds_by_hand.play(game, encounter)
            return True
    return False


def _rounds_begun(game: Game, encounter: Encounter) -> int:
    return sum(
        isinstance(line.event, RoundBegins) and line.event.encounter == encounter.id for line in game.lines
    )


def _is_played_out(fight: Fight) -> bool:
    seen = [each for each in fight.in_play() if fight.is_seen(each)]
    stars = {each.character_id for each in seen if fight.character(each).is_star}
    hurt = {each.character_id for each in fight.state.all(Decision) if each.kind == Decision.Kind.INJURY}
    rolling = {prompt.character_id for prompt in fight.waiting_for()}
    return (
        fight.encounter.phase == Encounter.Phase.ACTING
        and bool(situation.ghosts_in_sight(fight))
        and not any(each.may_act or each.character_id in rolling for each in seen)
        and not hurt & stars
        and not quiet_rounds.wants_a_trap(fight)
    )
