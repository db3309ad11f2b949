"""Making, comparing and spoiling archives."""

import io
import json
import re
import zipfile
from itertools import count

from exchange.archive.packing import pack
from exchange.archive.unpacking import Archive

ID = re.compile(r"([0-9a-f]{8})-?([0-9a-f]{4})-?([0-9a-f]{4})-?([0-9a-f]{4})-?[0-9a-f]{12}")


def packed(campaign):
    return b"".join(pack(campaign))


def unpacked(data, owner=None):
    archive = Archive(io.BytesIO(data), "old.zip")
    list(archive.unpack(owner))
    return archive.founder


def files(data):
    with zipfile.ZipFile(io.BytesIO(data)) as bundle:
        return {name: bundle.read(name) for name in bundle.namelist()}


def zipped(contents):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as bundle:
        for name, content in contents.items():
            bundle.writestr(name, content)
    return output.getvalue()


def essence(data):
    """All of an archive but its date, the order of its rows, and the digits that importing changes."""
    found = {}
    for name, content in files(data).items():
        if name.startswith("tables/"):
            rows = (json.loads(ID.sub(r"\1\2\3\4", line.decode())) for line in content.splitlines())
            found[name] = sorted(rows, key=lambda row: row["id"])
        elif name.startswith("pictures/"):
            found[ID.sub(r"\1\2\3\4", name)] = content
    return found


def rewritten(data, table, change):
    """The archive, once `change` has had its way with the list of one table's rows."""
    contents = files(data)
    rows = [json.loads(line) for line in contents[f"tables/{table}.jsonl"].splitlines()]
    change(rows)
    contents[f"tables/{table}.jsonl"] = "".join(json.dumps(row) + "\n" for row in rows)
    manifest = json.loads(contents["campaign.json"])
    manifest["tables"][table]["rows"] = len(rows)
    return zipped(contents | {"campaign.json": json.dumps(manifest)})


def picture(shades=count()):  # noqa: B008
    from PIL import Image

    from campaigns.web.pictures import encode

    file = io.BytesIO()
    Image.new("RGB", (12, 8), (next(shades) % 256, 200, 90)).save(file, "PNG")
    return encode(file.getvalue(), 100)
