import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ghosts", "0004_remembered_shapes"),
    ]

    operations = [
        migrations.AlterField(
            model_name="ability",
            name="reach",
            field=models.PositiveSmallIntegerField(
                blank=True,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(999),
                ],
                verbose_name="reach in spaces",
            ),
        ),
    ]
