from collections.abc import Iterable

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from adventures.scenes import cues
from adventures.scenes.controls import DrawnCue, Piece

register = template.Library()


@register.simple_tag(takes_context=True)
def scene_text(context: template.Context, pieces: Iterable[Piece]) -> SafeString:
    """A tag rather than a loop, whose white space would part a control from the comma after it."""

    def drawn(piece: DrawnCue) -> str:
        given = {"cue": piece.cue, "control": piece.control, "campaign_id": context["campaign_id"]}
        return render_to_string(piece.cue.template, given).strip()

    html = "".join(drawn(piece) if isinstance(piece, DrawnCue) else piece for piece in pieces)
    return format_html('<div class="prose scene-text" dir="auto">{}</div>', SafeString(html))


@register.simple_tag
def cue_examples() -> list[tuple[str, str]]:
    return [example for kind in cues.every() for example in kind.examples.items()]
