from django.core.exceptions import ValidationError
from django.db import models

from campaigns.models import Content

LONGEST_NAME = 30


class Particular(Content):
    """A row of the tables from which people are made up on the spot."""

    class Table(models.TextChoices):
        FIRST_NAME = "first name"
        SURNAME = "surname"
        QUIRK = "quirk"

    SHIPPED = "particulars.toml"

    table = models.CharField(max_length=10, choices=Table)
    text = models.CharField(max_length=200)

    class Meta(Content.Meta):
        verbose_name = "name or quirk"
        verbose_name_plural = "names and quirks"

    def __str__(self) -> str:
        return self.text

    def clean(self) -> None:
        if self.table != self.Table.QUIRK and len(self.text) > LONGEST_NAME:
            raise ValidationError({"text": f"A {self.table} has at most {LONGEST_NAME} characters."})
