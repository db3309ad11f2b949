from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection

from exchange.backups.files import back_up, is_set_up
from exchange.management.base import FileCommand, check_free
from rules.refusal import Refusal


class Command(FileCommand):
    help = "Copies the whole installation to one file. Play can go on meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--force", action="store_true", help="replace the file if it exists")

    def handle(self, *args: Any, file: Path, force: bool, **options: Any) -> None:
        if not is_set_up():
            raise Refusal(f"There is nothing to back up yet. The data folder is {settings.DATA_FOLDER}.")
        if file.resolve() == connection.settings_dict["NAME"]:
            raise Refusal(f"{file} is the database itself. Choose another name.")
        check_free(file, force)
        back_up(file)
        self.stdout.write(f"Backed up to {file}. It holds every password and link, so keep it private.")
