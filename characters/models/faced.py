from datetime import datetime
from hashlib import blake2b
from uuid import UUID

from django.core.validators import validate_slug
from django.db import models

from faces import fitting
from faces.face import Sort


class Faced(models.Model):
    """A row with a drawn face, which an uploaded picture may cover."""

    face = models.CharField(
        max_length=200, blank=True, default="", validators=[validate_slug], help_text="Its parts, or a seed."
    )

    created: "models.DateTimeField[datetime, datetime]"
    portrait_id: UUID | None

    class Meta:
        abstract = True

    @property
    def face_code(self) -> str:
        """Until one is chosen, the seed is the moment of its making: no secret, and archives keep it."""
        return self.face or blake2b(f"{self.created.timestamp():.6f}".encode(), digest_size=16).hexdigest()

    def fit_face(self, sort: Sort, public_words: str) -> None:
        """For a new row, unless it came with a face. A ghost's name is a secret, and no help here."""
        self.face = self.face or fitting.fitted(sort, public_words, public_words or self.face_code).code
