import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Page",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("gone", models.BooleanField(default=False, editable=False)),
                ("title", models.CharField(max_length=80)),
                ("body", models.TextField(blank=True)),
                ("plates", models.JSONField(blank=True)),
                ("readers", models.JSONField(blank=True)),
                ("readers_may_edit", models.BooleanField(default=False)),
                ("is_handout", models.BooleanField(default=False)),
                ("showing", models.BooleanField(default=False, help_text="It is on the table now.")),
                ("edited", models.DateTimeField(default=django.utils.timezone.now)),
                ("edited_by", models.CharField(blank=True, max_length=80)),
                (
                    "adventure",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="campaigns.adventure",
                    ),
                ),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="campaigns.member",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["created"],
                "abstract": False,
                "indexes": [
                    models.Index(
                        condition=models.Q(("gone", False)), fields=["campaign"], name="page_present"
                    )
                ],
            },
        ),
    ]
