import uuid

from django.db import models

from campaigns.models.campaign import Campaign


class Picture(models.Model):
    """Never changed once stored. Whatever shows it decides who may fetch it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    data = models.BinaryField()
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.width}×{self.height} picture"
