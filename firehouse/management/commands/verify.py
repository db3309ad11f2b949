import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import transaction

from campaigns.engine import triggers
from campaigns.models import Campaign
from characters import audit
from franchise import audit as cash_audit


class Command(BaseCommand):
    help = "Re-adds every ledger and cash book against the log, and checks the append-only guards."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", dest="as_json")

    def handle(self, *args: Any, as_json: bool, **options: Any) -> None:
        problems = [f"The append-only guard {name} is missing." for name in triggers.missing()]
        campaigns = list(Campaign.objects.values_list("pk", flat=True))
        for pk in campaigns:
            with transaction.atomic():  # The lock keeps play from moving the figures while they are added.
                for campaign in Campaign.objects.select_for_update(no_key=True).filter(pk=pk):
                    found = [*audit.mismatches(campaign), *cash_audit.mismatches(campaign)]
                    problems += [f"{campaign.name}: {mismatch}" for mismatch in found]
        if as_json:
            self.stdout.write(json.dumps({"campaigns": len(campaigns), "problems": problems}))
        elif not problems:
            self.stdout.write(f"All in order. Campaigns checked: {len(campaigns)}.")
        if problems:
            raise CommandError("\n".join(["The records do not add up.", *problems]))
