"""What the commands that read and write files share."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any
from uuid import UUID

from django.core.management import BaseCommand, CommandError

from campaigns.models import Campaign
from exchange.reading import Unreadable
from rules.refusal import Refusal


class FileCommand(BaseCommand):
    requires_system_checks = []
    _shown = -1

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except (Refusal, Unreadable) as refusal:
            raise CommandError(refusal) from None
        except OSError as error:
            raise CommandError(f"Cannot use {options['file']}: {error.strerror or error}.") from None

    def progress(self, share: float) -> None:
        """One line that counts up on a terminal, or a line for every tenth in a log."""
        step, ending = (1, "\r" if share < 1 else "\n") if self.stderr.isatty() else (10, "\n")
        if (percent := int(share * 100) // step * step) > self._shown:
            self._shown = percent
            self.stderr.write(f"{percent:3}%", style_func=str, ending=ending)


def check_free(file: Path, force: bool) -> None:
    if os.path.lexists(file) and not (force and file.is_file()):
        raise Refusal(f"{file} already exists. Choose another name, or replace a file with --force.")


def campaign_called(name: str) -> Campaign:
    """By its id, or by its name if no other has it."""
    campaigns = list(Campaign.objects.all())
    found = [each for each in campaigns if each.name == name]
    with suppress(ValueError):
        found = [each for each in campaigns if each.id == UUID(name)] or found
    found = found or [each for each in campaigns if each.name.casefold() == name.casefold()]
    if len(found) == 1:
        return found[0]
    trouble = f"Several campaigns are called “{name}”. Give an id:" if found else f"No campaign is “{name}”."
    raise Refusal("\n".join([trouble, *(f"  {each.id}  {each.name}" for each in found or campaigns)]))
