"""Sets type and pictures in a PDF, in Courier since its widths are known. The tests use this too."""

import io
import zlib

from PIL import Image

WIDTH, HEIGHT = 612, 792
EM = 0.6
_FONTS = {"plain": "Courier", "bold": "Courier-Bold", "italic": "Courier-Oblique"}


class Printer:
    """Places are in points from the top left of the page."""

    def __init__(self) -> None:
        self.pages: list[list[bytes]] = []
        self.images: dict[bytes, str] = {}

    def page(self) -> None:
        self.pages.append([])

    def line(self, left: float, baseline: float, text: str, size: float = 10, face: str = "plain") -> None:
        place = f"BT /{face} {size} Tf {left} {HEIGHT - baseline} Td <{text.encode('cp1252').hex()}> Tj ET"
        self.pages[-1].append(place.encode())

    def box(self, left: float, top: float, width: float, height: float) -> None:
        self.pages[-1].append(f"{left} {HEIGHT - top - height} {width} {height} re S".encode())

    def picture(self, jpeg: bytes, left: float, top: float, width: float, height: float) -> None:
        name = self.images.setdefault(jpeg, f"image{len(self.images)}")
        self.pages[-1].append(
            f"q {width} 0 0 {height} {left} {HEIGHT - top - height} cm /{name} Do Q".encode()
        )

    def pdf(self) -> bytes:
        objects = [b"<< /Type /Catalog /Pages 2 0 R >>", b""]

        def add(entries: str, stream: bytes | None = None) -> str:
            body = b"" if stream is None else b"\nstream\n" + stream + b"\nendstream"
            objects.append(f"<< {entries} {f'/Length {len(stream)}' if stream else ''} >>".encode() + body)
            return f"{len(objects)} 0 R"

        def image(jpeg: bytes) -> str:
            width, height = Image.open(io.BytesIO(jpeg)).size
            kind = "/Subtype /Image /ColorSpace /DeviceRGB /BitsPerComponent 8 /Filter /DCTDecode"
            return add(f"{kind} /Width {width} /Height {height}", jpeg)

        font = "/Type /Font /Subtype /Type1 /Encoding /WinAnsiEncoding /BaseFont"
        fonts = " ".join(f"/{face} {add(f'{font} /{name}')}" for face, name in _FONTS.items())
        images = " ".join(f"/{name} {image(jpeg)}" for jpeg, name in self.images.items())
        resources = add(f"/Font << {fonts} >> /XObject << {images} >>")
        page = f"/Type /Page /Parent 2 0 R /MediaBox [0 0 {WIDTH} {HEIGHT}] /Resources {resources} /Contents"
        contents = [add("/Filter /FlateDecode", zlib.compress(b"\n".join(each))) for each in self.pages]
        pages = [add(f"{page} {each}") for each in contents]
        objects[1] = f"<< /Type /Pages /Count {len(pages)} /Kids [{' '.join(pages)}] >>".encode()

        file, places = io.BytesIO(), []
        file.write(b"%PDF-1.4\n")
        for number, each in enumerate(objects, 1):
            places.append(f"{file.tell():010} 00000 n \n")
            file.write(b"%d 0 obj\n%b\nendobj\n" % (number, each))
        count = len(objects) + 1
        index = f"xref\n0 {count}\n0000000000 65535 f \n{''.join(places)}"
        file.write(
            f"{index}trailer\n<< /Size {count} /Root 1 0 R >>\nstartxref\n{file.tell()}\n%%EOF\n".encode()
        )
        return file.getvalue()
