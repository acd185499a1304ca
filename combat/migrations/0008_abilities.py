from django.db import migrations, models

import rules.models.fields


class Migration(migrations.Migration):
    dependencies = [
        ("combat", "0007_surrender_label"),
    ]

    operations = [
        migrations.AddField(
            model_name="crusadersfoe",
            name="abilities",
            field=models.CharField(blank=True, max_length=2000),
        ),
        migrations.AddField(
            model_name="gamebookfoe",
            name="abilities",
            field=models.CharField(blank=True, max_length=2000),
        ),
        migrations.AlterField(
            model_name="crusadersfoe",
            name="damage",
            field=models.CharField(
                blank=True,
                help_text="A die code, such as 1D+2.",
                max_length=40,
                validators=[rules.models.fields.validate_code],
            ),
        ),
        migrations.AlterField(
            model_name="crusadersfoe",
            name="power",
            field=models.CharField(
                blank=True, help_text="One that the referee plays.", max_length=200
            ),
        ),
    ]
