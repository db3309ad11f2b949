"""A season's figures. Seasons are Firehouse's own."""

from rules.brownie_points import Grade

FEWEST_JOBS, MOST_JOBS = 5, 8
# The trouble that the deadline holds beyond a week for each job.
SLACK = 4
# The Power that the villain loses if the team wins the finale's track.
SETBACK = 2


def trouble_for(grade: str, fee: int, damages: int) -> int:
    """A job goes badly if it is botched, or if half of its fee goes on breakages."""
    return 2 if grade == Grade.BOTCHED else int(damages > 0 and 2 * damages >= fee)


def finale_is_due(jobs_done: int, length: int, *, time_is_up: bool) -> bool:
    return jobs_done >= (FEWEST_JOBS if time_is_up else length)


def extra_power(*, time_is_up: bool) -> int:
    """Over that of an ordinary job's ghost."""
    return SETBACK * (2 if time_is_up else 1)


def difficulty(usual: int, *, time_is_up: bool) -> int:
    """Of the finale's track, which is meant to be won with omens."""
    return usual + (5 if time_is_up else 2)
