"""One box takes talk, an Extra's lines and rolls, each of which has a command of its own."""

from typing import Any

from django.http import HttpRequest, HttpResponseBase

from adventures.scenes.commands.playing import speak_as
from adventures.talk import bare_dice, commands
from adventures.talk.slash_roll import SLASH_ROLL, SlashRollForm
from campaigns.web.actions import action
from characters.commands import rolls
from characters.models import Character


class _ExtraForm(commands.TalkForm):
    def arguments(self) -> dict[str, Any]:
        said = super().arguments()
        return {"extra": said["star"], "words": said["message"]}


_talk = action(commands.talk, commands.TalkForm)
_speak_as_an_extra = action(speak_as, _ExtraForm)
_roll = action(rolls.roll, SlashRollForm)
_roll_dice = action(bare_dice.roll_dice, bare_dice.BareDiceForm)


def say(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
    message = request.POST.get("message", "").lstrip()
    if SLASH_ROLL.match(message):
        return (_roll_dice if bare_dice.NAMES_DICE.match(message) else _roll)(request, **arguments)
    as_an_extra = request.POST.get("voice", "").startswith(Character.Kind.EXTRA)
    return (_speak_as_an_extra if as_an_extra else _talk)(request, **arguments)
