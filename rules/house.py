from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class HouseRules:
    """A campaign's switches and base figures."""

    capture_tie: Literal["free", "caught"] = "free"
    trap_count: Literal["current", "when_caught"] = "current"
    ghost_dodging: Literal["materialized", "all"] = "materialized"
    ability_list: Literal["roll_again", "highest"] = "roll_again"
    paralyze_escape: Literal["score", "roll"] = "score"
    soul_defence: Literal["rolled", "score"] = "rolled"
    # With "always", even the rolls that the app would make unasked wait for the Ghostmaster's dice.
    real_dice: Literal["allowed", "off", "always"] = "allowed"

    trait_points: int = 12
    trait_maximum: int = 5
    talent_bonus: int = 3
    starting_points: int = 20

    # The lowest number of each band.
    bands: tuple[int, ...] = (1, 4, 9, 14, 19, 30)
    injury_names: tuple[str, ...] = (
        "Banged Up Some",
        "Hurt",
        "Really Hurt",
        "Trashed",
        "Basket Case",
        "Nearly Dead",
    )
    recovery_days: int = 7
    hospital_recovery_days: int = 1
    toughness: tuple[int, ...] = (1, 3, 5, 7, 10, 13)
    goal_points: int = 1

    # With "offer" it is off, and the dashboard suggests it once Stars stand idle during a hold.
    teamwork: Literal["offer", "off", "on"] = "offer"
    # With "offer", players meet no track until the Ghostmaster or a scene offers one.
    tracks: Literal["offer", "off", "on"] = "offer"
    track_marks: int = 6
    track_trouble: int = 3
    track_difficulty: int = 10
    # A success by this much, with no Ghost, is worth two marks.
    track_margin: int = 5
    clue_dice: int = 2
    # Before the ghost's Power and Cool are added.
    rest_difficulty: int = 5
    # Prices, bills, upgrades, reputation and the weeks between jobs.
    business: Literal["off", "on"] = "off"
    # Devices that Stars build: the most dice, the tries a job, and what each die asks.
    gadgets: Literal["off", "on"] = "off"
    gadget_dice: int = 3
    gadgets_a_job: int = 1
    gadget_hours: int = 1
    gadget_difficulty: int = 5
    gadget_difficulty_a_die: int = 5
    # Teammates suggest what a Star's Ghost brings, and may be tipped for it.
    suggestions: Literal["off", "on"] = "off"
    tip_points: int = 1
    # Whether standing orders are offered. With "once_used", they are where any have ever been given.
    by_post: Literal["once_used", "off", "on"] = "once_used"


# The switches for what is no part of the original game. Each can be "off" or "on".
ADDITIONS = ("teamwork", "tracks", "business", "gadgets", "suggestions")
