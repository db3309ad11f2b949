"""What the players learn by reading a briefing."""

from adventures.scenes.names import Names
from campaigns.engine.game import Game
from campaigns.log.events import HandoutShown, Kind
from campaigns.models import Adventure
from characters.models import Person
from journal import markdown
from journal.models import Page
from toolkit import private


def hand_over(game: Game, adventure: Adventure) -> None:
    """The Extras and handouts that it links to. A name behind a label is still a secret."""
    briefing = private.for_players(adventure.briefing)
    in_the_open = {" ".join(name.split()) for name, label in markdown.LINK.findall(briefing) if not label}
    names = Names(game, adventure.id)
    for name in markdown.names_linked(briefing):
        row = names.find(name) if name in in_the_open else None
        if isinstance(row, Person) and not row.is_star and not game.is_revealed(row.presence_key):
            game.reveal(row.presence_key)
            game.say(Kind.REVEAL, "The team hears of ", row, ".")
        elif isinstance(row, Page) and row.is_handout and not game.is_revealed(row.presence_key):
            game.read(row)
            game.reveal(row.presence_key)
            news = f"“{row.title}” comes with the briefing."
            game.say(Kind.JOURNAL, news, needs=row.presence_key, event=HandoutShown(row.id))
