from django.apps import AppConfig


class DirectorConfig(AppConfig):
    name = "director"
    label = "orders"  # Tables, archives and the log store it.
