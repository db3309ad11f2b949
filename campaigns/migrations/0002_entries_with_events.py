from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="entry",
            name="format",
            field=models.PositiveSmallIntegerField(default=2),
        ),
    ]
