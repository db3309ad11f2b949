from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from exchange.backups.files import restore
from exchange.management.base import FileCommand
from rules.refusal import Refusal


class Command(FileCommand):
    help = "Replaces the whole installation with a backup, after backing up what is there now."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            kept = restore(file)
        except Refusal as refusal:
            raise Refusal(f"{file} was not restored. {refusal}") from None
        self.stdout.write(f"Restored from {file}.")
        if kept:
            self.stdout.write(f"What it replaced is kept in {kept}")
