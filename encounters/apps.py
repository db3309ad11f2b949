from importlib import import_module

from django.apps import AppConfig


class EncountersConfig(AppConfig):
    name = "encounters"

    def ready(self) -> None:
        # Between them these import every resolver, hook and receiver of the app.
        for module in ("commands.attacks", "haunting.using", "haunting.fates"):
            import_module(f"encounters.{module}")
