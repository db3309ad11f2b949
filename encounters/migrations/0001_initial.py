import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
        ("characters", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Encounter",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("gone", models.BooleanField(default=False, editable=False)),
                ("name", models.CharField(max_length=80)),
                ("notes", models.TextField(blank=True, max_length=10000)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("prepared", "Prepared"),
                            ("running", "Running"),
                            ("paused", "Paused"),
                            ("over", "Over"),
                        ],
                        default="prepared",
                        max_length=10,
                    ),
                ),
                ("round", models.PositiveIntegerField(default=0)),
                (
                    "phase",
                    models.CharField(
                        choices=[("acting", "Acting"), ("closing", "Closing"), ("healing", "Healing")],
                        default="acting",
                        max_length=10,
                    ),
                ),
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
            },
        ),
        migrations.CreateModel(
            name="Participant",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("gone", models.BooleanField(default=False, editable=False)),
                ("count", models.PositiveSmallIntegerField(default=0, verbose_name="initiative")),
                (
                    "ruled_count",
                    models.PositiveSmallIntegerField(
                        blank=True, help_text="Replaces the counted one.", null=True
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("up", "Up"),
                            ("holding fire", "Holding Fire"),
                            ("acted", "Acted"),
                        ],
                        default="waiting",
                        max_length=12,
                    ),
                ),
                ("out_of_turn", models.BooleanField(default=False)),
                (
                    "aim",
                    models.UUIDField(
                        blank=True, help_text="The participant they are holding fire for.", null=True
                    ),
                ),
                ("dodged", models.BooleanField(default=False)),
                (
                    "shared",
                    models.BooleanField(default=False, verbose_name="has shared out its Power this round"),
                ),
                (
                    "difficulty",
                    models.PositiveSmallIntegerField(
                        blank=True, help_text="To hit them, at any range.", null=True
                    ),
                ),
                ("volley", models.JSONField(blank=True)),
                ("hold", models.JSONField(blank=True, null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="characters.character",
                    ),
                ),
                (
                    "encounter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="encounters.encounter",
                    ),
                ),
            ],
            options={
                "ordering": ["created"],
                "abstract": False,
            },
        ),
        migrations.AddIndex(
            model_name="encounter",
            index=models.Index(
                condition=models.Q(("gone", False)), fields=["campaign"], name="encounter_present"
            ),
        ),
        migrations.AddIndex(
            model_name="participant",
            index=models.Index(
                condition=models.Q(("gone", False)), fields=["campaign"], name="participant_present"
            ),
        ),
    ]
