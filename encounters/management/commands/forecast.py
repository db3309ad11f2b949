import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from rules import forecast
from rules.house import HouseRules
from rules.refusal import Refusal


class Command(BaseCommand):
    help = "Prints the exact chance that a team has a ghost in the trap by the end of each round."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        usual, add = HouseRules(), parser.add_argument
        add("--team", required=True, help=f"attack pools, such as 5,4,3: up to {forecast.MOST_STARS} Stars")
        add("--holding", default="", help="pools for holding on, if gear makes them differ")
        add("--power", type=int, required=True, help=f"up to {forecast.MOST_POWER}")
        add("--difficulty", type=int, default=10)
        add("--rounds", type=int, default=20, help=f"up to {forecast.MOST_ROUNDS}")
        add("--length", type=int, help="also find the Power for a bust of this many rounds")
        add("--capture-tie", choices=["free", "caught"], default=usual.capture_tie)
        add("--trap-count", choices=["current", "when_caught"], default=usual.trap_count)
        add("--json", action="store_true", dest="as_json")

    def handle(self, *args: Any, difficulty: int, length: int | None, **options: Any) -> None:
        rules = HouseRules(capture_tie=options["capture_tie"], trap_count=options["trap_count"])
        try:
            team, holding = forecast.read_team(options["team"]), forecast.read_holding(options["holding"])
            found = forecast.forecast(team, options["power"], difficulty, options["rounds"], rules, holding)
            power = (
                None
                if length is None
                else forecast.power_for_length(team, difficulty, length, rules, holding)
            )
        except Refusal as refusal:
            raise CommandError(refusal) from None

        if options["as_json"]:
            answer = {"trapped_by_round": found.trapped_by_round, "usual_length": found.usual_length}
            sizing = {} if length is None else {"power_for_length": power}
            self.stdout.write(json.dumps({**answer, "verdict": found.verdict, **sizing}))
            return
        lines = [f"{found.verdict}.", "", "Round   Trapped"]
        for number, chance in enumerate(found.trapped_by_round, 1):
            lines.append(f"{number:5}{chance:10.2%}  {'#' * round(40 * chance)}".rstrip())
        if length is not None:
            lines += ["", f"The highest Power usually trapped by round {length}: {power or 'none'}."]
        self.stdout.write("\n".join([*lines, "", *forecast.ASSUMPTIONS]))
