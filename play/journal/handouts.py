from campaigns.seats import Seat
from live.regions import Fragment


def region(seat: Seat) -> list[Fragment]:
    return []
