"""Uploads are decoded and encoded afresh, so only pixels are ever stored or served."""

import io
from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.models import Picture
from campaigns.seats import Seat

LARGEST_UPLOAD_MB = 15
MOST_MEGAPIXELS = 50
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")


class PictureField(forms.FileField):
    """Cleans to an unsaved Picture no larger than `longest_side`."""

    def __init__(self, *, longest_side: int, **options: Any) -> None:
        self.longest_side = longest_side
        options.setdefault("help_text", f"JPEG, PNG, WebP or GIF, up to {LARGEST_UPLOAD_MB} MB.")
        super().__init__(
            widget=forms.FileInput({"accept": "image/jpeg,image/png,image/webp,image/gif"}), **options
        )

    def clean(self, data: Any, initial: Any = None) -> Picture | None:
        upload = super().clean(data, initial)
        if not upload:
            return None
        if upload.size > LARGEST_UPLOAD_MB * 2**20:
            raise forms.ValidationError(f"That file is over {LARGEST_UPLOAD_MB} MB.")
        return encode(upload.read(), self.longest_side)


def encode(data: bytes, longest_side: int) -> Picture:
    from PIL import Image, ImageOps

    too_large = forms.ValidationError(f"That picture is over {MOST_MEGAPIXELS} megapixels.")
    try:
        with Image.open(io.BytesIO(data), formats=FORMATS) as opened:
            if opened.width * opened.height > MOST_MEGAPIXELS * 10**6:
                raise too_large
            opened.draft(None, (longest_side, longest_side))
            image = ImageOps.exif_transpose(opened).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise forms.ValidationError("That file is damaged, or is not a JPEG, PNG, WebP or GIF.") from None
    image.thumbnail((longest_side, longest_side))
    image.info.clear()
    encoded = io.BytesIO()
    image.save(encoded, "WEBP", quality=82)
    return Picture(data=encoded.getvalue(), width=image.width, height=image.height)


def serve(seat: Seat, picture: UUID) -> HttpResponse:
    """For a view that has already decided this seat may see the picture."""
    found = get_object_or_404(Picture, campaign=seat.campaign, id=picture)
    headers = {"Cache-Control": "private, max-age=86400"}
    return HttpResponse(bytes(found.data), content_type="image/webp", headers=headers)
