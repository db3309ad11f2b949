from django import forms

from campaigns.web.forms import RowField, text
from characters.forms.rolling import RollForm
from characters.models import Ask
from encounters.fight import Fight
from encounters.forms import AttackForm
from encounters.models import Participant
from encounters.teamwork import commands
from rules import teamwork

OURS = "Teamwork is Firehouse’s own rule."


class HelpForm(RollForm):
    title = "Help a teammate"
    intro = f"They add a die to their next roll, this round or next. {OURS}"
    submit = "Help"
    rule = "teamwork"
    tucked = ("faces", "adjustment")

    teammate = RowField(label="Who", widget=forms.RadioSelect)
    how = text(120, "How?", error_messages={"required": "Say how, in a word or two."})

    participant: Participant

    def ask(self) -> Ask:
        return Ask(difficulty=teamwork.DIFFICULTY)

    def prepare(self) -> None:
        fight = Fight.around(self.table, self.participant)
        self.character = fight.character(self.participant)
        super().prepare()
        teammates = commands.could_use_help(fight, self.participant)
        self.among(
            "teammate",
            teammates,
            lambda each: fight.character(each).name + " (holding)" * bool(fight.held_by(each.character_id)),
        )
        self.initial["teammate"] = teammates[0].id if teammates else None


class _AtAGhostForm(AttackForm):
    rule = "teamwork"
    tucked = ("faces", "adjustment")


class DistractForm(_AtAGhostForm):
    title = "{} distracts {}"
    intro = f"Match its Cool, and it stops concentrating and its next Power roll loses a die. {OURS}"
    submit = "Distract it"

    def ask(self) -> Ask:
        return commands.to_distract(self.victim)


class ThrowTrapForm(_AtAGhostForm):
    title = "{} throws the trap under {}"
    intro = f"A good throw counts as one more turn in the streams. {OURS}"
    submit = "Throw"

    def ask(self) -> Ask:
        return commands.to_throw_the_trap(self.victim)
