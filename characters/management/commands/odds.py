import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from rules.odds import odds
from rules.refusal import Refusal


class Command(BaseCommand):
    help = "Prints the exact chance of each of a roll's four outcomes."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--dice", type=int, required=True, help="the pool, Ghost Die included")
        parser.add_argument("--difficulty", type=int, required=True)
        parser.add_argument("--json", action="store_true", dest="as_json")

    def handle(self, *args: Any, dice: int, difficulty: int, as_json: bool, **options: Any) -> None:
        if min(dice, difficulty) < 0:
            raise CommandError("Neither the dice nor the difficulty can be below 0.")
        try:
            chances = odds(dice, difficulty)
        except Refusal as refusal:
            raise CommandError(refusal) from None
        if as_json:
            self.stdout.write(json.dumps(chances))
            return
        for outcome, chance in chances.items():
            self.stdout.write(f"{outcome.label():30}{chance:10.4%}")
