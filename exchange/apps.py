from django.apps import AppConfig, apps
from django.db.models.signals import pre_migrate


class ExchangeConfig(AppConfig):
    name = "exchange"

    def ready(self) -> None:
        from exchange.daily import before_migrating

        # This app is ready before campaigns is, so the backup is made before the guards come off.
        pre_migrate.connect(before_migrating, sender=apps.get_app_config("campaigns"))
