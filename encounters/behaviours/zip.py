"""The ghost moves further. That is part of moving, so it is no action."""

from encounters.haunting.behaviour import Behaviour

BEHAVIOUR = Behaviour(label="The ghost moves 3 spaces more", takes_action=False)
