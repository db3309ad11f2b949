from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("scenes", "0004_long_clues")]

    operations = [
        migrations.AddField(
            model_name="scenemap",
            name="shape",
            field=models.CharField(
                choices=[("square", "square"), ("hex", "hex")], default="hex", max_length=6
            ),
        ),
        migrations.AddField(
            model_name="scenemap",
            name="ruled",
            field=models.BooleanField(default=True, help_text="The grid’s lines are drawn."),
        ),
        migrations.AddField(
            model_name="scenemap",
            name="placement",
            field=models.JSONField(
                blank=True, help_text="Without one, a plan is stretched to the grid.", null=True
            ),
        ),
        migrations.AddField(
            model_name="scenemap",
            name="edges",
            field=models.JSONField(blank=True, default=[], help_text="Walls and windows between squares."),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="scenemap",
            name="doors",
            field=models.JSONField(blank=True, default=[]),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="scenemap",
            name="fog_lifts",
            field=models.BooleanField(default=False, help_text="From whatever the Stars can see."),
        ),
        migrations.AddField(
            model_name="scenemap",
            name="way_in",
            field=models.CharField(blank=True, default="", help_text="Where the team enters.", max_length=4),
        ),
        migrations.AddField(
            model_name="scenemap",
            name="lairs",
            field=models.JSONField(blank=True, default=[]),
            preserve_default=False,
        ),
        migrations.AlterField(
            model_name="scenemap",
            name="metres",
            field=models.FloatField(default=3, verbose_name="metres a space"),
        ),
        migrations.AlterField(
            model_name="marker",
            name="at",
            field=models.CharField(
                blank=True, help_text="Empty while they are off the map.", max_length=4, verbose_name="space"
            ),
        ),
    ]
