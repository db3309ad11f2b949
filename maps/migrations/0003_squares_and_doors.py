from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("maps", "0002_labels")]

    operations = [
        migrations.AddField(
            model_name="hexmap",
            name="shape",
            field=models.CharField(
                choices=[("square", "square"), ("hex", "hex")], default="hex", max_length=6
            ),
        ),
        migrations.AddField(
            model_name="hexmap",
            name="ruled",
            field=models.BooleanField(default=True, help_text="The grid’s lines are drawn."),
        ),
        migrations.AddField(
            model_name="hexmap",
            name="placement",
            field=models.JSONField(
                blank=True, help_text="Without one, a plan is stretched to the grid.", null=True
            ),
        ),
        migrations.AddField(
            model_name="hexmap",
            name="edges",
            field=models.JSONField(blank=True, default=[], help_text="Walls and windows between squares."),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="hexmap",
            name="doors",
            field=models.JSONField(blank=True, default=[]),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="hexmap",
            name="fog_lifts",
            field=models.BooleanField(default=False, help_text="From whatever the Stars can see."),
        ),
        migrations.AddField(
            model_name="hexmap",
            name="way_in",
            field=models.CharField(blank=True, default="", help_text="Where the team enters.", max_length=4),
        ),
        migrations.AddField(
            model_name="hexmap",
            name="lairs",
            field=models.JSONField(blank=True, default=[]),
            preserve_default=False,
        ),
        migrations.AlterField(
            model_name="hexmap",
            name="metres",
            field=models.FloatField(default=3, verbose_name="metres a space"),
        ),
        migrations.AddField(
            model_name="hexmap", name="original", field=models.JSONField(blank=True, null=True)
        ),
        migrations.AlterField(
            model_name="ping", name="at", field=models.CharField(max_length=4, verbose_name="space")
        ),
        migrations.AlterField(
            model_name="token",
            name="at",
            field=models.CharField(
                blank=True, help_text="Empty while it is off the map.", max_length=4, verbose_name="space"
            ),
        ),
        migrations.AlterField(
            model_name="token",
            name="facing",
            field=models.CharField(
                blank=True, default="west", help_text="Empty while it faces the team.", max_length=10
            ),
        ),
        migrations.AlterField(
            model_name="token",
            name="moved",
            field=models.PositiveSmallIntegerField(default=0, help_text="Spaces covered in that round."),
        ),
    ]
