from django.db import migrations

from adventures.scenes.notes import from_old_notes


def cut_notes(apps, schema_editor):
    adventures = apps.get_model("campaigns", "Adventure")._base_manager.exclude(notes="")
    from_old_notes(adventures, apps.get_model("scenes", "Scene"))


class Migration(migrations.Migration):
    dependencies = [("scenes", "0001_initial")]

    operations = [migrations.RunPython(cut_notes, migrations.RunPython.noop)]
