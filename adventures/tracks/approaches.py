"""The ways to have a go that a phone suggests, when the scene has written none."""

from adventures.track_terms import Approach
from rules.pools import Trait
from rules.tracks import TrackKind

# For each Trait, one to a lap.
_USUAL = {
    TrackKind.CHASE: {
        Trait.MOVES: ("Floor it", "Thread the gap", "Take the corner on two wheels"),
        Trait.BRAINS: ("Find a short cut", "Guess where it is going", "Read the map, right way up"),
        Trait.MUSCLES: ("Go through, not round", "Clear the way", "Lean out and grab"),
        Trait.COOL: ("Shout “Official business!”", "Refuse to brake first", "Commandeer something"),
    },
    TrackKind.RITUAL: {
        Trait.BRAINS: ("Read out the Latin", "Check the footnotes", "Spot the misprint"),
        Trait.COOL: ("Chant with a straight face", "Ignore the voices", "Make up the next verse"),
        Trait.MOVES: ("Redraw the chalk circle", "Keep the candles lit", "Do the little dance"),
        Trait.MUSCLES: ("Hold the door shut", "Sit on the altar", "Beat the big gong"),
    },
    TrackKind.ARGUMENT: {
        Trait.COOL: ("Turn on the charm", "Bluff outrageously", "Ask for the manager"),
        Trait.BRAINS: ("Quote the small print", "Blind them with science", "Catch them in a contradiction"),
        Trait.MUSCLES: ("Loom", "Thump the table", "Decline to be removed"),
        Trait.MOVES: ("Give a demonstration", "Get to the door first", "Slip a form under their pen"),
    },
    TrackKind.RACE: {
        Trait.MOVES: ("Run for it", "Take the stairs three at a time", "Slide down the banister"),
        Trait.BRAINS: ("Find a quicker way", "Skip the steps that don’t matter", "Read the instructions"),
        Trait.MUSCLES: ("Force it", "Carry the slowest", "Shift whatever is in the way"),
        Trait.COOL: ("Keep everyone calm", "Jump the queue", "Don’t look at the clock"),
    },
    TrackKind.REST: {
        Trait.COOL: ("Hear it out", "Make it a promise", "Tell it that it can go now"),
        Trait.BRAINS: ("Explain what really happened", "Find the loophole", "Tell it what year it is"),
        Trait.MOVES: ("Act out what it longs for", "Fetch what it is missing", "Lead the way to the door"),
        Trait.MUSCLES: ("Finish its work for it", "Stand there and take it", "Put things back as they were"),
    },
}


def usual(kind: str, lap: int = 1) -> tuple[Approach, ...]:
    by_trait = _USUAL.get(TrackKind(kind), {})
    return tuple(Approach(ways[(lap - 1) % len(ways)], trait) for trait, ways in by_trait.items())
