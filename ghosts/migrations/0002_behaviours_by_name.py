from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ghosts", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="ability",
            name="does",
            field=models.CharField(default="phenomenon", max_length=40, verbose_name="effect"),
        ),
    ]
