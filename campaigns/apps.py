from django.apps import AppConfig
from django.db.models.signals import post_migrate, post_save, pre_migrate


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        from campaigns import content
        from campaigns.engine import triggers
        from campaigns.members import membership

        pre_migrate.connect(triggers.before_migrating, sender=self)
        post_migrate.connect(triggers.after_migrating, sender=self)
        post_migrate.connect(content.after_migrating, sender=self)
        post_save.connect(membership.after_saving_an_account, sender="accounts.User")
