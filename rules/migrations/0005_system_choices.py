from django.db import migrations, models

import rules.engine.fight.all_systems


class Migration(migrations.Migration):
    dependencies = [
        ("rules", "0004_secret_removed"),
    ]

    operations = [
        migrations.AlterField(
            model_name="campaign",
            name="combat_system",
            field=models.CharField(
                choices=rules.engine.fight.all_systems.gamebook_system_choices,
                default="standard",
                help_text="An encounter may pick another.",
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="member",
            name="version",
            field=models.PositiveIntegerField(
                default=0,
                help_text="Counts the member's own actions, so that only their double tap is stale.",
            ),
        ),
    ]
