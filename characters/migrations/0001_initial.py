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
            name="Character",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("gone", models.BooleanField(default=False, editable=False)),
                (
                    "kind",
                    models.CharField(
                        choices=[("star", "Star"), ("extra", "Extra"), ("ghost", "Ghost")], max_length=5
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("brains", models.PositiveSmallIntegerField()),
                ("cool", models.PositiveSmallIntegerField()),
                ("goal", models.CharField(blank=True, max_length=200)),
                ("notes", models.TextField(blank=True, max_length=10000)),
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
                    "portrait",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="campaigns.picture",
                    ),
                ),
            ],
            options={
                "ordering": ["created"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Complication",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("gone", models.BooleanField(default=False, editable=False)),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("minor", "Success with the Ghost"),
                            ("bad", "Failure with the Ghost"),
                            ("ghost", "A twist in a ghost’s favour"),
                        ],
                        max_length=10,
                    ),
                ),
                ("text", models.CharField(max_length=300)),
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
            ],
            options={
                "ordering": ["created"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Decision",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("gone", models.BooleanField(default=False, editable=False)),
                (
                    "kind",
                    models.CharField(
                        choices=[("judge", "Judge"), ("complication", "Complication"), ("injury", "Injury")],
                        max_length=12,
                    ),
                ),
                ("summary", models.CharField(max_length=300)),
                ("throw", models.JSONField(blank=True, null=True)),
                ("needs", models.CharField(blank=True, max_length=200)),
                ("level", models.PositiveSmallIntegerField(default=0)),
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
            ],
            options={
                "ordering": ["created"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Effect",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("gone", models.BooleanField(default=False, editable=False)),
                ("kind", models.CharField(default="other", max_length=20)),
                (
                    "name",
                    models.CharField(help_text="What the victim feels. Players read this.", max_length=120),
                ),
                ("disables", models.BooleanField(default=False)),
                ("modifiers", models.JSONField(blank=True)),
                ("rounds", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "due",
                    models.PositiveBigIntegerField(
                        blank=True, help_text="When it ends or recurs.", null=True
                    ),
                ),
                ("amount", models.PositiveIntegerField(default=0)),
                ("details", models.JSONField(blank=True)),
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
                    "source",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "ordering": ["created"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Gear",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("gone", models.BooleanField(default=False, editable=False)),
                ("name", models.CharField(max_length=80)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("stream", "Fires a stream"),
                            ("trap", "Traps a ghost"),
                            ("melee", "Hand-to-hand weapon"),
                            ("ranged", "Ranged weapon"),
                            ("tool", "Tool"),
                            ("vehicle", "Vehicle"),
                        ],
                        default="tool",
                        max_length=10,
                    ),
                ),
                ("dice", models.PositiveSmallIntegerField(default=0, verbose_name="hand-to-hand dice")),
                ("reach", models.PositiveSmallIntegerField(default=0, verbose_name="normal range in metres")),
                ("standard", models.BooleanField(default=False, verbose_name="issued to every new Star")),
                ("description", models.CharField(blank=True, max_length=300)),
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
            ],
            options={
                "verbose_name_plural": "gear",
                "ordering": ["name"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Goal",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("gone", models.BooleanField(default=False, editable=False)),
                ("name", models.CharField(max_length=80)),
                ("description", models.CharField(blank=True, max_length=300)),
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
            ],
            options={
                "verbose_name": "Goal",
                "ordering": ["created"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Prompt",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("gone", models.BooleanField(default=False, editable=False)),
                ("kind", models.CharField(max_length=30)),
                ("group", models.UUIDField()),
                (
                    "encounter",
                    models.UUIDField(blank=True, help_text="The encounter that waits for this.", null=True),
                ),
                ("ask", models.JSONField(blank=True)),
                ("answered", models.BooleanField(default=False)),
                ("answer", models.JSONField(blank=True, null=True)),
                ("details", models.JSONField(blank=True)),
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
            ],
            options={
                "ordering": ["created"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="CatalogueTalent",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("gone", models.BooleanField(default=False, editable=False)),
                ("name", models.CharField(max_length=80)),
                (
                    "trait",
                    models.CharField(
                        choices=[
                            ("brains", "Brains"),
                            ("muscles", "Muscles"),
                            ("moves", "Moves"),
                            ("cool", "Cool"),
                        ],
                        max_length=10,
                    ),
                ),
                ("uses", models.JSONField(blank=True)),
                ("description", models.CharField(blank=True, max_length=300)),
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
            ],
            options={
                "verbose_name": "Talent",
                "ordering": ["name"],
                "abstract": False,
                "indexes": [
                    models.Index(
                        condition=models.Q(("gone", False)),
                        fields=["campaign"],
                        name="cataloguetalent_present",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Person",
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
                ("muscles", models.PositiveSmallIntegerField()),
                ("moves", models.PositiveSmallIntegerField()),
                ("talents", models.JSONField(blank=True)),
                ("kit", models.JSONField(blank=True)),
                ("retired", models.BooleanField(default=False)),
                (
                    "points",
                    models.PositiveIntegerField(default=0, editable=False, verbose_name="Brownie Points"),
                ),
                ("repaid_through", models.PositiveBigIntegerField(default=0, editable=False)),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="campaigns.member",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "people",
            },
            bases=("characters.character",),
        ),
        migrations.CreateModel(
            name="Offer",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("gone", models.BooleanField(default=False, editable=False)),
                (
                    "less",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="Levels or days to take off the injury."
                    ),
                ),
                ("what", models.CharField(max_length=200)),
                ("explanation", models.CharField(max_length=500)),
                ("points", models.PositiveIntegerField()),
                (
                    "countered",
                    models.BooleanField(default=False, help_text="The price is now the Ghostmaster’s."),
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
                (
                    "injury",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="characters.effect",
                    ),
                ),
                (
                    "star",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="characters.person",
                    ),
                ),
            ],
            options={
                "ordering": ["created"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="LedgerRow",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("entry_number", models.PositiveBigIntegerField()),
                ("position", models.PositiveIntegerField(help_text="Its place among the rows of one entry.")),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("opening", "Opening balance"),
                            ("dice", "Extra dice"),
                            ("returned", "Dice returned"),
                            ("failure", "Lessened a failure"),
                            ("injury", "Lessened an injury"),
                            ("trait", "Raised a Trait"),
                            ("talent", "Bought a Talent"),
                            ("sacrifice", "Sacrifice"),
                            ("adventure", "Adventure award"),
                            ("ghostmaster", "From the Ghostmaster"),
                            ("undo", "Undone"),
                        ],
                        max_length=12,
                    ),
                ),
                ("explanation", models.CharField(blank=True, max_length=500)),
                ("amount", models.IntegerField()),
                ("balance", models.PositiveIntegerField()),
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
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="ledger",
                        to="campaigns.entry",
                    ),
                ),
                (
                    "star",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="ledger",
                        to="characters.person",
                    ),
                ),
            ],
            options={
                "ordering": ["entry_number", "position"],
            },
        ),
        migrations.AddIndex(
            model_name="character",
            index=models.Index(
                condition=models.Q(("gone", False)), fields=["campaign"], name="character_present"
            ),
        ),
        migrations.AddIndex(
            model_name="complication",
            index=models.Index(
                condition=models.Q(("gone", False)), fields=["campaign"], name="complication_present"
            ),
        ),
        migrations.AddIndex(
            model_name="decision",
            index=models.Index(
                condition=models.Q(("gone", False)), fields=["campaign"], name="decision_present"
            ),
        ),
        migrations.AddIndex(
            model_name="effect",
            index=models.Index(
                condition=models.Q(("gone", False)), fields=["campaign"], name="effect_present"
            ),
        ),
        migrations.AddIndex(
            model_name="gear",
            index=models.Index(condition=models.Q(("gone", False)), fields=["campaign"], name="gear_present"),
        ),
        migrations.AddIndex(
            model_name="goal",
            index=models.Index(condition=models.Q(("gone", False)), fields=["campaign"], name="goal_present"),
        ),
        migrations.AddIndex(
            model_name="prompt",
            index=models.Index(
                condition=models.Q(("gone", False)), fields=["campaign"], name="prompt_present"
            ),
        ),
        migrations.AddIndex(
            model_name="offer",
            index=models.Index(
                condition=models.Q(("gone", False)), fields=["campaign"], name="offer_present"
            ),
        ),
        migrations.AddIndex(
            model_name="ledgerrow",
            index=models.Index(fields=["campaign"], name="ledger_by_campaign"),
        ),
        migrations.AddConstraint(
            model_name="ledgerrow",
            constraint=models.UniqueConstraint(
                fields=("star", "entry_number", "position"), name="ledger_order"
            ),
        ),
    ]
