from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from exchange.archive.packing import pack
from exchange.files import writing
from exchange.management.base import FileCommand, campaign_called, check_free


class Command(FileCommand):
    help = "Writes one campaign to an archive, which `firehouse import` reads on any installation."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign", help="its name or id")
        parser.add_argument("file", type=Path)
        parser.add_argument("--force", action="store_true", help="replace the file if it exists")

    def handle(self, *args: Any, campaign: str, file: Path, force: bool, **options: Any) -> None:
        found = campaign_called(campaign)
        check_free(file, force)
        with writing(file) as archive:
            archive.writelines(pack(found, self.progress))
        self.stdout.write(f"{found.name} is in {file}.")
