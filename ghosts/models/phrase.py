from django.core.exceptions import ValidationError
from django.db import models

from campaigns.models import Content

LONGEST = {"name": 80, "goal": 200, "mannerisms": 200}


class Phrase(Content):
    """A row of one of the generator's tables of words."""

    class Table(models.TextChoices):
        NAME = "name"
        GOAL = "goal"
        MANNERISMS = "mannerisms"
        HISTORY = "history"

    SHIPPED = "phrases.toml"

    table = models.CharField(max_length=10, choices=Table)
    text = models.TextField(max_length=2000)

    def __str__(self) -> str:
        return self.text

    def clean(self) -> None:
        longest = LONGEST.get(self.table)
        if longest and (len(self.text) > longest or "\n" in self.text):
            raise ValidationError({"text": f"The card has room for one line of {longest} characters here."})
