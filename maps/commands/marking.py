"""Writing on a map, and pointing at it."""

from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.log.events import Kind
from campaigns.log.wording import GHOSTMASTER_ONLY
from maps.models import Chart, Label, Ping
from rules.grids import Space
from rules.refusal import Refusal

MOST_LABELS = 100


@command("write_label")
def write_label(game: Game, chart: Chart, at: Space, words: str, secret: bool = False) -> None:
    """With no words, rubs out the label there."""
    chart.check_holds(at)
    others = tuple(each for each in chart.labels if each.at != str(at))
    written = (Label(str(at), words, secret),) if words else ()
    if {*others, *written} == set(chart.labels):
        raise Refusal("That changes nothing on the map.")
    if len(others + written) > MOST_LABELS:
        raise Refusal(f"A map has room for {MOST_LABELS} labels. Rub one out first.")
    chart.labels = others + written
    news = f"{at} is labelled “{words}”." if words else f"The label on {at} is rubbed out."
    game.say(Kind.MAP, news, needs=GHOSTMASTER_ONLY)


@command("mark_way_in")
def mark_way_in(game: Game, chart: Chart, at: Space) -> None:
    """For Stars who have no place on the map yet."""
    chart.check_holds(at)
    if at in chart.walled:
        raise Refusal(f"{at} is a wall.")
    if chart.way_in == str(at):
        raise Refusal("That changes nothing on the map.")
    chart.way_in = str(at)
    game.say(Kind.MAP, f"The way in is at {at}.", needs=GHOSTMASTER_ONLY)


@command("ping", players=True, undoable=False)
def ping(game: Game, chart: Chart, at: Space) -> None:
    """A pointing finger. It adds no line to the log, and never stands in the way of an undo."""
    chart.check_holds(at)
    for earlier in game.all(Ping):
        if earlier.has_faded or earlier.by == game.member.name:
            game.remove(earlier)
    game.add(Ping(map=chart.id, at=str(at), by=game.member.name))
