from django.apps import AppConfig


class JournalConfig(AppConfig):
    name = "journal"
    label = "play"  # Tables, archives and the log store it.
