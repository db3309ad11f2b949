from collections.abc import Iterable

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from adventures.scenes.controls import Control, Piece

register = template.Library()


@register.simple_tag(takes_context=True)
def scene_text(context: template.Context, pieces: Iterable[Piece]) -> SafeString:
    """A tag rather than a loop, whose white space would part a control from the comma after it."""

    def drawn(control: Control) -> str:
        given = {"cue": control, "campaign_id": context["campaign_id"]}
        return render_to_string(f"adventures/scenes/cues/{control.kind}.html", given).strip()

    html = "".join(drawn(piece) if isinstance(piece, Control) else piece for piece in pieces)
    return format_html('<div class="prose scene-text" dir="auto">{}</div>', SafeString(html))
