from django.apps import AppConfig
from django.conf import settings
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created


class FirehouseConfig(AppConfig):
    name = "firehouse"

    def ready(self) -> None:
        from firehouse import released, wiring  # noqa: F401  (importing it connects the apps)

        released.keep_alive()
        connection_created.connect(limit_waiting)


def limit_waiting(connection: BaseDatabaseWrapper, **signal: object) -> None:
    # Set here, since connection poolers refuse it as a start-up option.
    if connection.vendor == "postgresql":
        connection.connection.execute(f"SET lock_timeout = '{settings.LOCK_SECONDS}s'")
