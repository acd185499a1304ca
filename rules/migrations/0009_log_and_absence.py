import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rules", "0008_item_descriptions"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="shop_is_open",
            field=models.BooleanField(
                default=True,
                help_text="A character who is being made can always shop.",
                verbose_name="The shop is open",
            ),
        ),
        migrations.AddField(
            model_name="member",
            name="is_away",
            field=models.BooleanField(
                default=False, help_text="Left out of fights, calls and splits."
            ),
        ),
        migrations.CreateModel(
            name="Evening",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("ended_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("recap", models.TextField(blank=True, max_length=10000)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="evenings",
                        to="rules.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "number"), name="evening_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="LogEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("evening", models.PositiveIntegerField()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("scene", "Scene"),
                            ("passage", "Passage"),
                            ("picture", "Picture"),
                            ("handout", "Handout"),
                            ("person", "Person"),
                            ("message", "Message"),
                            ("roll", "Roll"),
                            ("fight", "Fight"),
                            ("treasure", "Treasure"),
                            ("travel", "Travel"),
                            ("ending", "Ending"),
                            ("event", "Event"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "by",
                    models.CharField(blank=True, help_text="Who spoke or rolled.", max_length=400),
                ),
                ("text", models.TextField()),
                (
                    "html",
                    models.TextField(
                        blank=True, help_text="Safe HTML, if the text has any emphasis."
                    ),
                ),
                ("picture", models.CharField(blank=True, editable=False, max_length=16)),
                ("rolls", models.JSONField(default=tuple)),
                (
                    "url",
                    models.CharField(
                        blank=True, help_text="A page of Haven's about it.", max_length=100
                    ),
                ),
                (
                    "link",
                    models.PositiveBigIntegerField(
                        help_text="That of its journal entries.", null=True
                    ),
                ),
                (
                    "is_private",
                    models.BooleanField(
                        default=False, help_text="For referees and its reader alone."
                    ),
                ),
                ("words", models.TextField(help_text="The text as it is searched.")),
                (
                    "author",
                    models.ForeignKey(
                        help_text="Of a message, which goes with their account.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="log",
                        to="rules.campaign",
                    ),
                ),
                (
                    "reader",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="rules.member",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "log entries",
                "ordering": ["pk"],
                "indexes": [
                    models.Index(fields=["campaign", "id"], name="log_in_order"),
                    models.Index(
                        condition=models.Q(("link__isnull", False)),
                        fields=["link"],
                        name="linked_log",
                    ),
                ],
            },
        ),
    ]
