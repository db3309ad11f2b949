from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("ghosts", "0003_faces")]

    operations = [
        migrations.AddField(
            model_name="ghost",
            name="shapes",
            field=models.JSONField(blank=True, default=list),
            preserve_default=False,
        ),
    ]
