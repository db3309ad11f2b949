"""Making whatever a link to nothing should have led to."""

from enum import StrEnum
from typing import cast

from adventures.scenes.commands.writing import write_scene
from adventures.scenes.names import Names
from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.log.events import Kind
from campaigns.log.wording import GHOSTMASTER_ONLY
from campaigns.models import Adventure
from characters.commands.people import make_extra
from characters.models import Person
from ghosts.commands.cards import roll_up
from journal.commands import write_page
from rules.refusal import Refusal


class Making(StrEnum):
    EXTRA = "extra"
    GHOST = "ghost"
    PAGE = "page"
    SCENE = "scene"


@command("make_linked")
def make_linked(
    game: Game,
    name: str,
    making: Making,
    text: str = "",
    toughness: int = 0,
    adventure: Adventure | None = None,
) -> None:
    """It is secret, and joins the adventure. A ghost's card is rolled."""
    if Names(game, adventure.id if adventure else None).linked(name):
        raise Refusal(f"There is already something called {name}.")
    match making:
        case Making.EXTRA:
            extra = cast(Person, make_extra.play(game, name, notes=text))
            if adventure:
                adventure.cast += (extra.id,)
        case Making.GHOST:
            card = roll_up(game, toughness, name=name, **{"history": text} if text else {})
            if adventure:
                adventure.cards += (card.id,)
        case Making.PAGE:
            write_page.play(game, name, text, adventure=adventure, is_handout=True)
            game.say(Kind.JOURNAL, f"New handout: {name}.", needs=GHOSTMASTER_ONLY)
        case Making.SCENE:
            write_scene.play(game, adventure, name, text)
