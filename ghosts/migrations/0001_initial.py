import uuid

import django.core.validators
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
                    "rested",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="Minutes toward healing by the clock."
                    ),
                ),
                (
                    "touch",
                    models.CharField(
                        choices=[("nothing", "Nothing"), ("stun", "Stun"), ("slime", "Slime")], max_length=10
                    ),
                ),
                ("ghost_class", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("mannerisms", models.CharField(blank=True, max_length=200)),
                ("history", models.TextField(blank=True)),
                ("repertoire", models.JSONField(blank=True)),
                ("materialized", models.BooleanField(default=False, verbose_name="materialized for good")),
                ("shares", models.JSONField(blank=True)),
                ("victim_form", models.CharField(blank=True, max_length=80)),
                ("soul_scores", models.JSONField(blank=True)),
                (
                    "fate",
                    models.CharField(
                        choices=[
                            ("at large", "At large"),
                            ("fled", "Fled"),
                            ("dispelled", "Dispelled"),
                            ("trapped", "In a trap"),
                            ("contained", "In the Grid"),
                            ("exorcised", "Exorcised"),
                            ("destroyed", "Destroyed"),
                        ],
                        default="at large",
                        max_length=12,
                    ),
                ),
                (
                    "trap",
                    models.UUIDField(
                        blank=True, help_text="The piece of kit that it was last shut in.", null=True
                    ),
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
            name="Ability",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("gone", models.BooleanField(default=False, editable=False)),
                ("name", models.CharField(max_length=80)),
                (
                    "description",
                    models.TextField(
                        blank=True,
                        help_text="Players read this once you reveal the ability.",
                        max_length=2000,
                    ),
                ),
                (
                    "table_list",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        choices=[
                            (1, "List 1, any Power"),
                            (2, "List 2, Power 6 and up"),
                            (3, "List 3, Power 10 and up"),
                        ],
                        null=True,
                        verbose_name="list",
                    ),
                ),
                (
                    "table_row",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        choices=[(1, "1"), (2, "2"), (3, "3"), (4, "4"), (5, "5"), (6, "6")],
                        help_text="It takes this place in the generator’s table.",
                        null=True,
                        verbose_name="row",
                    ),
                ),
                (
                    "needs_slime",
                    models.BooleanField(default=False, verbose_name="needs the Slime Touch Result"),
                ),
                (
                    "contest",
                    models.CharField(
                        choices=[
                            ("none", "No roll"),
                            ("victim", "Against the victim’s roll"),
                            ("difficulty", "Against a difficulty"),
                            ("either", "Against a victim’s roll, or a difficulty for an object"),
                            ("total", "A roll whose total counts"),
                        ],
                        default="none",
                        max_length=10,
                        verbose_name="roll",
                    ),
                ),
                (
                    "rolls",
                    models.CharField(
                        choices=[("power", "Power"), ("brains", "Brains"), ("cool", "Cool")],
                        default="power",
                        max_length=10,
                        verbose_name="the ghost rolls",
                    ),
                ),
                (
                    "against",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("brains", "Brains"),
                            ("muscles", "Muscles"),
                            ("moves", "Moves"),
                            ("cool", "Cool"),
                        ],
                        max_length=10,
                        verbose_name="the victim rolls",
                    ),
                ),
                ("many", models.BooleanField(default=False, verbose_name="takes several victims at once")),
                (
                    "reach",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(999),
                        ],
                        verbose_name="reach in hexes",
                    ),
                ),
                (
                    "resisting",
                    models.CharField(
                        blank=True,
                        help_text="Reads on from “Roll”: to stay awake.",
                        max_length=80,
                        verbose_name="the victim’s prompt",
                    ),
                ),
                (
                    "does",
                    models.CharField(
                        choices=[
                            ("phenomenon", "Something happens in the room"),
                            ("condition", "The victim suffers a condition"),
                            ("throw", "Throws the victim, which may injure"),
                            ("toast", "Breaks a device"),
                            ("vanish", "Makes a thing vanish"),
                            ("illusion", "An illusion that can be seen through"),
                            ("animate", "Objects come alive"),
                            ("possess", "Takes over a body"),
                            ("slime", "Slimes"),
                            ("paralyze", "Paralyzes"),
                            ("zap", "Zaps"),
                            ("transform", "Transforms"),
                            ("materialize", "The ghost turns solid"),
                            ("suck_soul", "Drains Brains and Cool"),
                            ("zip", "The ghost moves 3 hexes more"),
                        ],
                        default="phenomenon",
                        max_length=12,
                        verbose_name="effect",
                    ),
                ),
                (
                    "asks",
                    models.CharField(
                        blank=True,
                        help_text="Your answer fills in {what}.",
                        max_length=80,
                        verbose_name="question at each use",
                    ),
                ),
                (
                    "sign",
                    models.CharField(
                        blank=True,
                        help_text="It may hold {what} and {total}.",
                        max_length=120,
                        verbose_name="what the room notices",
                    ),
                ),
                (
                    "feels",
                    models.CharField(
                        blank=True,
                        help_text="This goes on their sheet.",
                        max_length=80,
                        verbose_name="what the victim feels",
                    ),
                ),
                (
                    "feels_on_ghost",
                    models.CharField(blank=True, max_length=80, verbose_name="or, if the Ghost comes up"),
                ),
                ("disables", models.BooleanField(default=False, verbose_name="the victim cannot act")),
                (
                    "hinders",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("brains", "Brains"),
                            ("muscles", "Muscles"),
                            ("moves", "Moves"),
                            ("cool", "Cool"),
                        ],
                        max_length=10,
                        verbose_name="Trait that suffers",
                    ),
                ),
                (
                    "dice_lost",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(99),
                        ],
                    ),
                ),
                (
                    "controls_mind",
                    models.BooleanField(
                        default=False, verbose_name="is mind control, which a demon’s slave is beyond"
                    ),
                ),
                (
                    "lasts",
                    models.CharField(
                        choices=[
                            ("instant", "An instant"),
                            ("round", "Rounds"),
                            ("minute", "Minutes"),
                            ("hour", "Hours"),
                            ("day", "Days"),
                            ("open", "Until it is ended"),
                        ],
                        default="instant",
                        max_length=10,
                    ),
                ),
                (
                    "duration",
                    models.PositiveSmallIntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(300),
                        ],
                        verbose_name="how many",
                    ),
                ),
                ("per_power", models.BooleanField(default=False, verbose_name="for each point of Power")),
                ("sustained", models.BooleanField(default=False, verbose_name="ends when the ghost is gone")),
                (
                    "retry_minutes",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(10),
                            django.core.validators.MaxValueValidator(30000),
                        ],
                        verbose_name="minutes between the victim’s rolls to end it",
                    ),
                ),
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
                "verbose_name": "Ghostly Ability",
                "verbose_name_plural": "Ghostly Abilities",
                "ordering": ["name"],
                "abstract": False,
                "indexes": [
                    models.Index(
                        condition=models.Q(("gone", False)), fields=["campaign"], name="ability_present"
                    )
                ],
            },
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
                    models.PositiveSmallIntegerField(
                        blank=True,
                        choices=[(1, "I"), (2, "II"), (3, "III"), (4, "IV"), (5, "V"), (6, "VI"), (7, "VII")],
                        null=True,
                        verbose_name="class",
                    ),
                ),
                ("materialized", models.BooleanField(default=False, verbose_name="materialized for good")),
                ("goal", models.CharField(blank=True, max_length=200)),
                ("mannerisms", models.CharField(blank=True, max_length=200)),
                ("history", models.TextField(blank=True, max_length=10000)),
                ("notes", models.TextField(blank=True, max_length=10000)),
                ("abilities", models.JSONField(blank=True)),
                (
                    "victim_form",
                    models.CharField(blank=True, max_length=80, verbose_name="what it turns victims into"),
                ),
                ("soul_scores", models.JSONField(blank=True)),
                ("slaves", models.JSONField(blank=True)),
                ("lookups", models.JSONField(blank=True, editable=False)),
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
        migrations.CreateModel(
            name="Grid",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("gone", models.BooleanField(default=False, editable=False)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("running", "Running"),
                            ("power failure", "Power failure"),
                            ("shut down", "Shut down"),
                            ("destroyed", "Destroyed"),
                        ],
                        default="running",
                        max_length=15,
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
                "verbose_name": "Containment Grid",
                "ordering": ["created"],
                "abstract": False,
                "indexes": [
                    models.Index(
                        condition=models.Q(("gone", False)), fields=["campaign"], name="grid_present"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Phrase",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("gone", models.BooleanField(default=False, editable=False)),
                (
                    "table",
                    models.CharField(
                        choices=[
                            ("name", "Name"),
                            ("goal", "Goal"),
                            ("mannerisms", "Mannerisms"),
                            ("history", "History"),
                        ],
                        max_length=10,
                    ),
                ),
                ("text", models.TextField(max_length=2000)),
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
                "indexes": [
                    models.Index(
                        condition=models.Q(("gone", False)), fields=["campaign"], name="phrase_present"
                    )
                ],
            },
        ),
    ]
