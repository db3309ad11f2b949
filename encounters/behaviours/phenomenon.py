"""Something happens in the room, as the ability's own words describe it."""

from encounters.haunting.behaviour import Behaviour

BEHAVIOUR = Behaviour(label="Something happens in the room")
