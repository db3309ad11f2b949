"""`Clue: It is the lodger.` goes on the case board."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self
from uuid import UUID

from django.urls import path

from adventures.models import Clue, Scene
from adventures.scenes import cue_lines, running_order, whereabouts, written_rolls
from adventures.scenes.controls import Drawing, PersonOption
from adventures.scenes.cue_kinds import Cue, CueForm, CueKind, CueLine
from adventures.scenes.playbook import Playbook
from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.engine.table import State
from campaigns.log.events import ClueFound, Kind
from campaigns.log.wording import whisper_key
from campaigns.web.actions import action
from campaigns.web.forms import RowsField
from ghosts.models import GhostCard
from rules import words
from rules.refusal import Refusal

_TELLS = re.compile(
    r"(?:(?:its|his|her|their|the|an?) )?(goal|weakness|omen)(?: (?:of|for) (.+))?", re.IGNORECASE
)


@dataclass(frozen=True)
class ClueControl:
    # What has come of it so far.
    stamp: str
    address: str = ""
    players: Sequence[PersonOption] = ()
    # Giving it to all reaches only those in this scene.
    apart: bool = False


@dataclass(frozen=True)
class WrittenClue(Cue):
    """A clue as written. Giving it makes a Clue."""

    # More was written than is given.
    abridged: bool = False
    # As in “Clue (Goal of [[A ghost]]): …”.
    tells: str = ""
    ghost: str = ""

    @property
    def text(self) -> str:
        return self.words

    @property
    def reads_its_remark(self) -> bool:
        return bool(self.tells)

    def cards(self, playbook: Playbook) -> list[Clue]:
        """Each giving is a card of its own, so that nobody learns who else has been told."""
        board = running_order.clues_on_the_board(playbook.state)
        return [each for each in board if each.cue == self.key or self._is_part_of(each, playbook)]

    def _is_part_of(self, card: Clue, playbook: Playbook) -> bool:
        """They were given it with more after it, which is no longer part of the clue."""
        if not (card.cue and card.where == playbook.scene.name and card.text.startswith(self.text)):
            return False
        return all(each.key != card.cue for each in playbook.marked.all(WrittenClue))

    def control(self, drawing: Drawing) -> ClueControl:
        given = self.cards(drawing.playbook)
        if any(not each.readers for each in given):
            return ClueControl("Found")
        knowing = {reader for each in given for reader in each.readers}
        names = [each.name for each in drawing.players if each.id in knowing]
        others = [each for each in drawing.players if each.id not in knowing]
        stamp, here = f"Told {words.listed(names)}" if names else "", _only_those_here(drawing.seat.table)
        all_told = here and knowing.issuperset(here)
        return ClueControl(stamp, "" if all_told else drawing.at("give-clue"), others, bool(here))

    def shown(self, drawing: Drawing) -> str:
        return self.text

    def take_over(self, game: Game, misspelt: Self) -> None:
        for card in running_order.clues_on_the_board(game):
            if card.cue == misspelt.key:
                card.cue, card.text = self.key, self.text
                needs = whisper_key(card.readers) if card.readers else ""
                game.say(Kind.CLUE, f"A clue is corrected: {card.text}", needs=needs)


def _read(line: CueLine) -> WrittenClue | None:
    """Without the directions around it: the roll that finds it, an afterthought, a closing “Show [[…]]”."""
    text = cue_lines.without_afterthought(line.public_words)
    if line.links:
        text = re.sub(rf"(?:^|(?<=[.!?] ))Show {re.escape(line.links[-1].words)}\.?$", "", text)
    for start, end, _ in reversed(list(written_rolls.find(text, line.talents))):
        before, after = text[:start], text[end:]
        if (opening := re.search(r"[(\[][^()\[\]]*$", before)) and (closing := re.search(r"[)\]]", after)):
            text = before[: opening.start()].rstrip() + after[closing.end() :]
        elif not before or (before.endswith(". ") and not after.strip(".")):
            text = before + after
    text = text.lstrip(" :.,;–—-").strip()
    if not text:
        return None
    tells, ghost = told.groups("") if (told := _TELLS.fullmatch(line.remark)) else ("", "")
    ghost = line.remark_links[0].name if line.remark_links else ghost
    return WrittenClue(text[:1].upper() + text[1:], text.lower() != line.words.lower(), tells.lower(), ghost)


def _only_those_here(state: State) -> list[UUID]:
    """The players in the current scene, if that leaves any out."""
    here = dict.fromkeys(star.player_id for star in whereabouts.present(state) if star.player_id)
    away = (star.player_id for stars in whereabouts.elsewhere(state).values() for star in stars)
    return list(here) if any(player and player not in here for player in away) else []


@command("give_clue")
def give_clue(game: Game, scene: Scene, cue: str, to: Sequence[UUID] = ()) -> Clue:
    """To everyone in the scene, unless `to` names members."""
    apart = not to and bool(to := _only_those_here(game))
    playbook = Playbook(game, scene)
    lead = playbook.cue(WrittenClue, cue)
    if not game.table.members.keys() >= set(to):
        raise Refusal("One of those players has left the table.")
    given = lead.cards(playbook)
    knowing = {reader for each in given for reader in each.readers}
    told = tuple(each for each in dict.fromkeys(to) if each not in knowing)
    if any(not each.readers for each in given) or (to and not told):
        raise Refusal("They already have that clue.")
    for private in () if to else given:
        game.remove(private)
    clue = Clue(adventure_id=scene.adventure_id, text=lead.text, cue=cue, where=scene.name, readers=told)
    card = playbook.names.find(lead.ghost, GhostCard) if lead.ghost else None
    clue.tells, clue.about = lead.tells, card.id if card else None
    clue.found_apart = apart
    found = ClueFound(game.add(clue).id, clue.text)
    if told:
        names = words.listed(game.table.members[each].name for each in told)
        game.say(Kind.CLUE, f"A clue for {names}: {clue.text}", needs=whisper_key(told), event=found)
    else:
        game.say(Kind.CLUE, f"A clue: {clue.text}", event=found)
    return clue


class GiveClueForm(CueForm):
    title = "Give the clue"
    submit = "Give it"

    to = RowsField(required=False, help_text="With nobody ticked, it goes to everyone in the scene.")

    def prepare(self) -> None:
        self.among("to", (each for each in self.table.members.values() if not each.is_ghostmaster))

    def arguments(self) -> dict[str, Any]:
        return self.cleaned_data | {"to": [member.id for member in self.cleaned_data["to"]]}


KIND = CueKind(
    examples={
        "Clue: It is the lodger.": "goes on the case board.",
        "Clue (Goal of [[A ghost]]): It wants its hat.": "opens Lay to rest. A weakness helps a shot.",
        "Clue (omen): The sea is nearer.": "stays on the case board until the season’s finale.",
    },
    label="Clue",
    anywhere=True,
    from_line=_read,
    routes=[path("clue/", action(give_clue, GiveClueForm, scene=Scene), name="give-clue")],
)
