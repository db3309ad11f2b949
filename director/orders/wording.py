from campaigns.engine.table import State
from campaigns.log.wording import Wording, word
from characters.models import Character
from director.models import Intentions
from encounters.models import Participant
from rules import words


def clauses(state: State, plan: Intentions) -> list[Wording]:
    """Each reads on from "Standing orders:"."""
    found = []
    if plan.target:
        ghost = state.get(Character, state.get(Participant, plan.target).character_id)
        together = ", with the team" if plan.waits_for_volley else ""
        until = ", even once it is caught" if plan.fires_once_caught else ", until it is caught"
        found.append(word("fire at ", ghost, together, until))
    if plan.passes:
        found.append(word("pass"))
    if plan.holds:
        found.append(
            word("keep holding", f", and spend up to {words.points(plan.points)}" * bool(plan.points))
        )
    if plan.dodges:
        found.append(word("always dodge"))
    if plan.resists:
        found.append(word("always resist"))
    return found


def in_a_line(state: State, plan: Intentions) -> Wording:
    return word(*[piece for clause in clauses(state, plan) for piece in ("; ", clause)][1:])
