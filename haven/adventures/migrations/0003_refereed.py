import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("adventures", "0002_authors"),
        ("rules", "0009_log_and_absence"),
    ]

    operations = [
        migrations.AddField(
            model_name="adventure",
            name="campaign",
            field=models.ForeignKey(
                help_text="The one that it is written for, whose foes and things it can name.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="rules.campaign",
            ),
        ),
        migrations.AddField(
            model_name="edition",
            name="is_refereed",
            field=models.BooleanField(default=False, help_text="As its head says."),
        ),
    ]
