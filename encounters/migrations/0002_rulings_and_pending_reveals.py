from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("encounters", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="participant",
            name="armed_by_ruling",
            field=models.BooleanField(default=False, help_text="They may hold without a working pack."),
        ),
        migrations.AddField(
            model_name="participant",
            name="known",
            field=models.JSONField(blank=True, default=list),
            preserve_default=False,
        ),
    ]
