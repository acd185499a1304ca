import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("combat", "0001_initial"),
        ("rules", "0003_announcement"),
    ]

    operations = [
        migrations.CreateModel(
            name="UndoneStep",
            fields=[
                (
                    "id",
                    models.PositiveBigIntegerField(
                        help_text="The step's own.", primary_key=True, serialize=False
                    ),
                ),
                ("fight_number", models.PositiveBigIntegerField()),
                (
                    "follows",
                    models.PositiveBigIntegerField(
                        help_text="None for the fight's start.", null=True
                    ),
                ),
                ("title", models.TextField()),
                ("started_at", models.DateTimeField()),
                (
                    "version",
                    models.PositiveIntegerField(help_text="The fight's, when it was taken back."),
                ),
                ("events", models.JSONField()),
                ("after", models.JSONField()),
                (
                    "tactics",
                    models.JSONField(help_text="Of each character who took part, by number."),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.campaign",
                    ),
                ),
            ],
        ),
    ]
