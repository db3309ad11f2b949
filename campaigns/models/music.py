import uuid

from django.db import models

from campaigns.models.campaign import Campaign


class Music(models.Model):
    """Never changed once stored. Whatever plays it decides who may fetch it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    data = models.BinaryField()

    class Meta:
        verbose_name_plural = "music"

    def __str__(self) -> str:
        return "A piece of music"
