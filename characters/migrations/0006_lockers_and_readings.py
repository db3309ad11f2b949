from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0005_names_and_quirks"),
    ]

    operations = [
        migrations.AddField(
            model_name="person",
            name="locker",
            field=models.JSONField(blank=True, default=list),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="person",
            name="packed_for",
            field=models.UUIDField(blank=True, help_text="The job they last packed for.", null=True),
        ),
        migrations.AlterField(
            model_name="decision",
            name="kind",
            field=models.CharField(
                choices=[
                    ("judge", "Judge"),
                    ("complication", "Complication"),
                    ("injury", "Injury"),
                    ("reading", "Reading"),
                    ("sweep", "Sweep"),
                    ("lurker", "Lurker"),
                    ("request", "Request"),
                ],
                max_length=12,
            ),
        ),
        migrations.AlterField(
            model_name="gear",
            name="kind",
            field=models.CharField(
                choices=[
                    ("stream", "Fires a stream"),
                    ("trap", "Traps a ghost"),
                    ("meter", "Takes PKE readings"),
                    ("melee", "Hand-to-hand weapon"),
                    ("ranged", "Ranged weapon"),
                    ("tool", "Tool"),
                    ("vehicle", "Vehicle"),
                ],
                default="tool",
                max_length=10,
            ),
        ),
    ]
