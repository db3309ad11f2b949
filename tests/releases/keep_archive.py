"""Writes the archive of today's format that every later release must open.

python -m tests.releases.keep_archive
"""

import os
from pathlib import Path

import django
from django.core.management import call_command

KEPT = Path(__file__).parent / "kept"


def main():
    os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings", DATABASE_URL="")
    django.setup()
    call_command("migrate", verbosity=0)

    from campaigns.engine.undo import undo
    from characters.commands import people
    from characters.models import Person
    from exchange.archive.layout import FORMAT
    from exchange.importing.commands import import_records
    from exchange.reading import read
    from firehouse.demo import make_demo
    from tests.exchange.archives import packed, picture

    gm = make_demo().ghostmaster
    undo(gm, people.make_extra(gm, "Never Hired").id)
    import_records(gm, read("Zoë Échelle\nBrains: 1\nCool: 1\nPower: 3\nAbilities: Flight (slow and low)"))
    star = Person.objects.filter(campaign=gm.campaign_id, kind="star").first()
    people.edit_sheet(gm, star, {}, portrait=picture())
    KEPT.mkdir(exist_ok=True)
    (KEPT / f"format-{FORMAT}.zip").write_bytes(packed(gm.campaign))


if __name__ == "__main__":
    main()
