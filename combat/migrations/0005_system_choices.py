from django.db import migrations, models

import rules.engine.fight.all_systems


class Migration(migrations.Migration):
    dependencies = [
        ("combat", "0004_band_scale"),
    ]

    operations = [
        migrations.AlterField(
            model_name="gamebookencounter",
            name="system",
            field=models.CharField(
                blank=True,
                choices=rules.engine.fight.all_systems.gamebook_system_choices,
                help_text="Blank for the campaign's.",
                max_length=20,
            ),
        ),
    ]
