from characters import prompts
from characters.models import Character, Prompt
from characters.panels import name_of
from director.next_step.steps import Move, Night, Step
from rules import words


def rolls_are_awaited(night: Night) -> Step | None:
    """The Ghostmaster's own come first, then absent players'. Only an encounter's own rolls hold it up."""
    holding_up = night.fight.waiting_for() if night.fight else []
    called = [prompt for prompt in prompts.waiting(night.table) if not prompt.encounter]
    rollers = {each: night.table.get(Character, each.character_id) for each in holding_up or called}
    if not rollers:
        return None

    def roll(prompt: Prompt) -> Move:
        return night.command(f"Roll for {name_of(night.seat, rollers[prompt])}", "answer", prompt.id)

    names = dict.fromkeys(name_of(night.seat, each) for each in rollers.values())
    situation = f"Waiting for {words.listed(names)} to roll."
    if ours := [prompt for prompt, roller in rollers.items() if not night.has_player_here(roller)]:
        first = min(ours, key=lambda each: night.player_of(rollers[each]) is not None)
        return Step.offering(situation, roll(first), can_wait=not holding_up)
    # Each has its own card below, with the means to roll it or call it off.
    return Step.waiting(situation, "The dice are theirs", [], can_wait=not holding_up)
