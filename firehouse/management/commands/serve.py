import os
import socket
from argparse import ArgumentParser
from contextlib import suppress
from threading import Thread
from typing import Any

import segno
import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connections

from accounts.models import Invitation
from exchange.daily import keep_backing_up


class Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        from firehouse.asgi import application

        application.end_all()  # Or uvicorn would wait for the streams, which never finish.
        await super().shutdown(sockets)


class Command(BaseCommand):
    help = "Serves Firehouse, setting up or upgrading the database first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="default: 8000")
        parser.add_argument("--lan", action="store_true", help="let phones on this network connect")
        parser.add_argument("--demo", action="store_true", help="make a demo campaign and print its links")

    def handle(self, *args: Any, port: int, lan: bool, demo: bool, **options: Any) -> None:
        try:
            listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port), backlog=2048)
        except (OSError, OverflowError) as error:
            raise CommandError(f"Cannot listen on port {port}: {error}. Pick another with --port.") from error
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        address = f"http://{address_in_the_room() if lan else '127.0.0.1'}:{listener.getsockname()[1]}"
        if lan:
            os.environ["FIREHOUSE_LAN_URL"] = settings.PUBLIC_URL = address
            settings.ALLOWED_HOSTS = ["*"]

        config = uvicorn.Config(
            "firehouse.asgi:application",
            access_log=False,  # Sign-in links are paths.
            log_level="warning",
            timeout_graceful_shutdown=1,
            ws="none",
        )
        config.load()
        self.welcome(address, lan=lan, demo=demo)
        connections.close_all()
        Thread(target=keep_backing_up, daemon=True).start()
        with suppress(KeyboardInterrupt):
            Server(config).run([listener])

    def welcome(self, address: str, *, lan: bool, demo: bool) -> None:
        self.stdout.write(f"Firehouse is open at {address}/  (Ctrl-C stops it)")
        if lan:
            with suppress(UnicodeEncodeError):
                segno.make(address + "/", micro=False).terminal(compact=True)
        if invitation := Invitation.for_owner():
            self.stdout.write("\nCreate the owner's account with this one-time link:")
            self.stdout.write(f"  {address}{invitation.get_absolute_url()}")
        if demo:
            call_command("demo", address=address, stdout=self.stdout)
        self.stdout.flush()


def address_in_the_room() -> str:
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        try:
            # Connecting a datagram socket sends nothing: it only asks which interface would be used.
            probe.connect(("192.0.2.1", 9))
        except OSError:
            return socket.gethostname()
        return str(probe.getsockname()[0])
