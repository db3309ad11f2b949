import json
import random
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from ghosts.generator import GhostGenerator
from rules.dice import RandomDice
from rules.pools import HIGHEST_SCORE

MOST_GHOSTS = 100_000
LIMITS = {"power": (1, HIGHEST_SCORE), "brains": (0, HIGHEST_SCORE), "cool": (0, HIGHEST_SCORE)}
IN_JSON = ("name", "brains", "cool", "power", "touch", "abilities", "goal", "mannerisms", "history")
CARD = """\
{name}
Brains {brains}, Cool {cool}, Power {power}
Touch Result: {touch}
Ghostly Abilities: {abilities}
Goal: {goal}
Mannerisms: {mannerisms}
History: {history}"""


class Command(BaseCommand):
    help = "Rolls up ghosts by the tables, and saves nothing."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        for name, (least, most) in LIMITS.items():
            parser.add_argument(f"--{name}", type=int, help=f"{least} to {most}; left out, it is made up")
        parser.add_argument("--count", type=int, default=1, help=f"how many, up to {MOST_GHOSTS:,}")
        parser.add_argument("--seed", help="the same seed gives the same ghosts")
        parser.add_argument("--json", action="store_true", dest="as_json")

    def handle(self, *args: Any, count: int, seed: str | None, as_json: bool, **options: Any) -> None:
        given = {name: options[name] for name in LIMITS if options[name] is not None}
        for name, value in (given | {"count": count}).items():
            least, most = LIMITS.get(name, (1, MOST_GHOSTS))
            if not least <= value <= most:
                raise CommandError(f"--{name} must be from {least} to {most:,}.")
        generator, chance = GhostGenerator.shipped(), random.Random(seed if seed is None else str(seed))
        cards = (generator.roll(RandomDice(chance), chance, **given) for _ in range(count))
        if as_json:
            self.stdout.write(json.dumps([{name: card[name] for name in IN_JSON} for card in cards]))
        else:
            self.stdout.write("\n\n".join(map(_as_text, cards)))


def _as_text(card: dict[str, Any]) -> str:
    return CARD.format_map(card | {"touch": card["touch"].title(), "abilities": ", ".join(card["abilities"])})
