"""Writes an archive piece by piece, so that it can be sent while it is made."""

import io
import zipfile
from collections.abc import Callable, Iterator
from typing import Any
from uuid import UUID

import msgspec
from django.utils import timezone

from campaigns.models import Campaign, Picture
from exchange.archive.layout import FORMAT, MANIFEST, Contents, Manifest, Part, parts, picture_file
from exchange.files import snapshot
from exchange.zips import manifest_bytes

BATCH = 500


class _Outbox(io.RawIOBase):
    def __init__(self) -> None:
        self.pieces: list[bytes] = []

    def write(self, piece: Any) -> int:
        self.pieces.append(bytes(piece))
        return len(piece)

    def empty(self) -> bytes:
        pieces, self.pieces = self.pieces, []
        return b"".join(pieces)


def pack(campaign: Campaign, progress: Callable[[float], None] = lambda share: None) -> Iterator[bytes]:
    outbox = _Outbox()
    with snapshot(), zipfile.ZipFile(outbox, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as bundle:
        tables = {
            name: Contents(part.rows_of(campaign.id).count(), part.columns) for name, part in parts().items()
        }
        manifest = Manifest(FORMAT, campaign.name, timezone.now(), tables)
        bundle.writestr(MANIFEST, manifest_bytes(manifest))
        done = 0
        for part in parts().values():
            with bundle.open(part.file, "w", force_zip64=True) as file:
                for line in _lines(part, campaign.id):
                    file.write(line)
                    if (done := done + 1) % BATCH == 0:
                        progress(done / manifest.rows)
                        yield outbox.empty()
        pictures = Picture.objects.filter(campaign=campaign).values_list("id", "data")
        for id_, data in pictures.iterator(chunk_size=1):
            bundle.writestr(picture_file(id_), bytes(data), zipfile.ZIP_STORED)
            yield outbox.empty()
    progress(1)
    yield outbox.empty()


def _lines(part: Part, campaign: UUID) -> Iterator[bytes]:
    rows = part.rows_of(campaign).values_list(*part.columns)
    for values in rows.iterator(chunk_size=BATCH):
        yield msgspec.json.encode(part.shape(*values)) + b"\n"
