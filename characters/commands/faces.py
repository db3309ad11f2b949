from dataclasses import dataclass

from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.log.events import Kind
from campaigns.log.wording import GHOSTMASTER_ONLY
from campaigns.models import Picture
from characters.models import Person
from characters.models.faced import Faced
from faces.face import Face


@dataclass(frozen=True)
class Look:
    """What the face picker gives. An uploaded picture stays unless it is replaced or dropped."""

    face: Face
    picture: Picture | None = None
    drops_picture: bool = False

    def put_on(self, game: Game, row: Faced) -> None:
        row.face = self.face.code
        if self.picture:
            game.append(self.picture)
            row.portrait_id = self.picture.id
        elif self.drops_picture:
            row.portrait_id = None


@command("set_face", players=True)
def set_face(game: Game, person: Person, look: Look) -> None:
    game.check_controls(person)
    look.put_on(game, person)
    game.say(Kind.SHEET, person, " has a new look.", needs="" if person.is_star else GHOSTMASTER_ONLY)
