import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0002_redo"),
        ("rules", "0005_system_choices"),
    ]

    operations = [
        migrations.AlterField(
            model_name="bookmark",
            name="saved",
            field=models.JSONField(help_text="The hero as they were, in the shape of an export."),
        ),
        migrations.AlterField(
            model_name="character",
            name="approved",
            field=models.BooleanField(
                default=True, help_text="False while the character waits for the referee."
            ),
        ),
        migrations.AlterField(
            model_name="character",
            name="solo_campaign",
            field=models.ForeignKey(
                help_text="The one that the character left.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="rules.campaign",
            ),
        ),
        migrations.AlterField(
            model_name="crusaderstats",
            name="languages",
            field=models.JSONField(default=tuple, help_text="Beyond Common and the race's own."),
        ),
    ]
