from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0002_extras_have_a_manner"),
    ]

    operations = [
        migrations.AddField(
            model_name="offer",
            name="failure",
            field=models.UUIDField(blank=True, help_text="The entry in which the roll failed.", null=True),
        ),
        migrations.AddField(
            model_name="offer",
            name="paid",
            field=models.BooleanField(default=False),
        ),
    ]
