from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0005_gift_effects"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="clock_lead",
            field=models.IntegerField(
                default=0,
                help_text="How far the clock was ahead of the party's date, on joining it.",
            ),
        ),
    ]
