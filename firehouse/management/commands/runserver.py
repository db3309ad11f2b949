import os
from argparse import ArgumentParser
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError

from accounts.models import Invitation
from firehouse import serving


class Command(BaseCommand):
    help = "Serves with DEBUG on and reloading. Django's own server cannot hold a stream open."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("addrport", nargs="?", default="8000", help="a port, or address:port")
        parser.add_argument("--noreload", action="store_true")

    def handle(self, *args: Any, addrport: str, noreload: bool, **options: Any) -> None:
        host, _, port = addrport.rpartition(":")
        if not port.isdecimal():
            raise CommandError(f"“{addrport}” is not a port or an address:port.")
        host = host or "127.0.0.1"
        os.environ["FIREHOUSE_DEBUG"] = "1"
        settings.DEBUG = True
        self.stdout.write(f"Development server at http://{host}:{port}/  (Ctrl-C stops it)")
        if invitation := Invitation.for_owner():
            self.stdout.write(f"Owner's account: http://{host}:{port}{invitation.get_absolute_url()}")
        self.stdout.flush()
        uvicorn.run(**serving.options(), host=host, port=int(port), reload=not noreload)
