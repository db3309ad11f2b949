"""The week between two jobs."""

from director.next_step.steps import Night, Step
from franchise import panels
from rules import words


def a_week_is_owed(night: Night) -> Step | None:
    if not panels.week_is_owed(night.seat):
        return None
    undecided = [plan.name for plan in panels.plans(night.seat) if not plan.activity]
    situation = f"No plans yet from {words.listed(undecided)}." if undecided else "Everyone has plans."
    return Step.offering(situation, night.command("Pass the week", "pass-the-week"), can_wait=True)
