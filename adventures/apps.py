from django.apps import AppConfig


class AdventuresConfig(AppConfig):
    name = "adventures"
    label = "scenes"  # Tables, archives and the log store it.
