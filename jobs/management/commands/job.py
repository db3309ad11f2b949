import json
import random
from argparse import ArgumentParser
from itertools import islice
from typing import Any

from django.core.management import BaseCommand, CommandError

from jobs.circumstances import Circumstances
from jobs.generator import JobGenerator
from jobs.job import Job
from jobs.models import Clientele
from rules.forecast import read_team
from rules.money import dollars
from rules.refusal import Refusal

MOST_JOBS = 10_000


class Command(BaseCommand):
    help = "Rolls jobs from the tables that come with Firehouse, and saves nothing."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--count", type=int, default=1, help=f"how many, up to {MOST_JOBS:,}")
        parser.add_argument("--seed", help="the same seed gives the same jobs")
        parser.add_argument("--team", default="5,4,3", help="each Star’s attack dice (default: %(default)s)")
        parser.add_argument("--standing", choices=Clientele.values, help="the kind of client who rings")
        parser.add_argument("--json", action="store_true", dest="as_json")

    def handle(self, *args: Any, count: int, seed: str | None, as_json: bool, **options: Any) -> None:
        if not 1 <= count <= MOST_JOBS:
            raise CommandError(f"--count must be from 1 to {MOST_JOBS:,}.")
        try:
            team = read_team(options["team"])
        except Refusal as refusal:
            raise CommandError(refusal) from None
        standing = Clientele(options["standing"]) if options["standing"] else None
        generator = JobGenerator.shipped(team, Circumstances(standing))
        chance = random.Random(seed if seed is None else str(seed))
        jobs = islice(generator.jobs(chance), count)
        self.stdout.write(json.dumps([*map(_as_data, jobs)]) if as_json else "\n\n".join(map(_as_text, jobs)))


def _as_data(job: Job) -> dict[str, Any]:
    script = job.script()
    return {
        "title": script.title,
        "outline": job.outline.slug,
        "client": script.client,
        "place": script.place,
        "complaint": job.told["complaint"]["report"],
        "fee": script.fee,
        "briefing": script.briefing,
        "ghosts": [{"name": each.name, **each.fields} for each in script.ghosts],
        "why": job.told["reason"]["why"],
        "twist": job.told["twist"]["secret"],
        "ending": job.told["reason"]["ending"],
        "extras": [
            {"name": each.name, "quirk": each.manner, "goal": each.goal, "notes": each.notes}
            for each in script.extras
        ],
        "clues": job.clues,
        "scenes": [{"title": each.title, "body": each.body} for each in script.scenes],
    }


def _as_text(job: Job) -> str:
    script, scores = job.script(), job.scores
    summary = [
        f"- {job.outline.name}. {job.outline.pitch}",
        f"- Fee: {dollars(script.fee)}",
        f"- {job.apparition}: Brains {scores.brains}, Cool {scores.cool}, Power {scores.power}. "
        f"Touch Result: {scores.touch.title()}. {', '.join(scores.abilities)}. {job.apparition.mannerisms}.",
        *(f"- {each.name}: {each.manner}. Goal: {each.goal}." for each in script.extras),
    ]
    scenes = (f"## {each.title}\n\n{each.body}" for each in script.scenes)
    return "\n\n".join([f"# {script.title}", "\n".join(summary), *scenes])
