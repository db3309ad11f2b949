from characters import prompts
from characters.commands.rolls import answer_prompt
from characters.models import Character, Prompt
from characters.panels import name_of
from director.next_step.steps import Move, StateOfPlay, Step, move
from rules import words


def rolls_are_awaited(now: StateOfPlay) -> Step | None:
    """The Ghostmaster's own come first, then absent players'. Only an encounter's own rolls hold it up."""
    holding_up = now.fight.waiting_for() if now.fight else []
    called = [prompt for prompt in prompts.waiting(now.table) if not prompt.encounter]
    rollers = {each: now.table.get(Character, each.character_id) for each in holding_up or called}
    if not rollers:
        return None

    def roll(prompt: Prompt) -> Move:
        return move(f"Roll for {name_of(now.seat, rollers[prompt])}", answer_prompt, prompt)

    names = dict.fromkeys(name_of(now.seat, each) for each in rollers.values())
    situation = f"Waiting for {words.listed(names)} to roll."
    if ours := [prompt for prompt, roller in rollers.items() if not now.has_player_here(roller)]:
        first = min(ours, key=lambda each: now.player_of(rollers[each]) is not None)
        return Step.offering(situation, roll(first), can_wait=not holding_up)
    # Each has its own card below, with the means to roll it or call it off.
    return Step.waits(situation, "The dice are theirs", [], can_wait=not holding_up)
