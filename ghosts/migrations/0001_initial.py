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
            name="Ghost",
            fields=[
                (
                    "character_ptr",
                    models.OneToOneField(
                        auto_created=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        parent_link=True,
                        primary_key=True,
                        serialize=False,
                        to="characters.character",
                    ),
                ),
                ("card", models.UUIDField(blank=True, help_text="The card it was copied from.", null=True)),
                (
                    "alias",
                    models.CharField(
                        blank=True, help_text="What players call it until they learn its name.", max_length=20
                    ),
                ),
                ("power", models.PositiveSmallIntegerField()),
                ("full_power", models.PositiveSmallIntegerField()),
                (
                    "touch",
                    models.CharField(
                        choices=[("nothing", "Nothing"), ("stun", "Stun"), ("slime", "Slime")], max_length=10
                    ),
                ),
                ("ghost_class", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("materialized", models.BooleanField(default=False)),
                ("mannerisms", models.CharField(blank=True, max_length=200)),
                ("history", models.TextField(blank=True)),
                ("abilities", models.JSONField(blank=True)),
                (
                    "fate",
                    models.CharField(
                        choices=[("at large", "At Large"), ("trapped", "Trapped")],
                        default="at large",
                        max_length=12,
                    ),
                ),
                (
                    "trap",
                    models.UUIDField(blank=True, help_text="The piece of kit that it is shut in.", null=True),
                ),
                ("caught_by", models.CharField(blank=True, max_length=500)),
                ("caught_at", models.PositiveBigIntegerField(blank=True, null=True)),
            ],
            options={
                "verbose_name": "ghost in play",
                "verbose_name_plural": "ghosts in play",
            },
            bases=("characters.character",),
        ),
        migrations.CreateModel(
            name="GhostCard",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("gone", models.BooleanField(default=False, editable=False)),
                ("name", models.CharField(max_length=80)),
                ("brains", models.PositiveSmallIntegerField()),
                ("cool", models.PositiveSmallIntegerField()),
                ("power", models.PositiveSmallIntegerField()),
                (
                    "touch",
                    models.CharField(
                        choices=[("nothing", "Nothing"), ("stun", "Stun"), ("slime", "Slime")],
                        max_length=10,
                        verbose_name="Touch Result",
                    ),
                ),
                (
                    "ghost_class",
                    models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="class"),
                ),
                ("materialized", models.BooleanField(default=False, verbose_name="materialized for good")),
                ("goal", models.CharField(blank=True, max_length=200)),
                ("mannerisms", models.CharField(blank=True, max_length=200)),
                ("history", models.TextField(blank=True, max_length=10000)),
                ("notes", models.TextField(blank=True, max_length=10000)),
                ("abilities", models.JSONField(blank=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "portrait",
                    models.ForeignKey(
                        blank=True,
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="campaigns.picture",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
                "abstract": False,
                "indexes": [
                    models.Index(
                        condition=models.Q(("gone", False)), fields=["campaign"], name="ghostcard_present"
                    )
                ],
            },
        ),
    ]
