import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("adventures", "0003_refereed"),
        ("rules", "0009_log_and_absence"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Aftermath",
            fields=[
                (
                    "id",
                    models.PositiveBigIntegerField(
                        help_text="The fight's own.", primary_key=True, serialize=False
                    ),
                ),
                (
                    "scene",
                    models.TextField(
                        blank=True, help_text="The address of the one that it was started in."
                    ),
                ),
                ("cue", models.CharField(blank=True, max_length=20)),
                ("disarmed", models.JSONField(default=frozenset)),
                (
                    "joined",
                    models.JSONField(
                        default=dict, help_text="The person whom each spared fighter has become."
                    ),
                ),
                (
                    "wounds_before",
                    models.JSONField(
                        default=dict, help_text="Of each of the cast, in case its end is undone."
                    ),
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
        migrations.CreateModel(
            name="CampaignAdventure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.TextField()),
                ("scenes", models.JSONField(help_text="The name and title of each.")),
                ("scene", models.CharField(blank=True, help_text="The latest one.", max_length=80)),
                (
                    "opened_at",
                    models.DateTimeField(
                        help_text="The last to be opened is being run.", null=True
                    ),
                ),
                ("visited", models.JSONField(default=frozenset)),
                (
                    "done",
                    models.JSONField(default=frozenset, help_text="The cues that have been used."),
                ),
                (
                    "unticked",
                    models.JSONField(
                        default=frozenset, help_text="The characters left out, in this scene."
                    ),
                ),
                ("ticked_rules", models.JSONField(default=frozenset)),
                ("codewords", models.JSONField(default=dict)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="adventures",
                        to="rules.campaign",
                    ),
                ),
                (
                    "edition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="campaign_uses",
                        to="adventures.edition",
                    ),
                ),
                (
                    "source",
                    models.OneToOneField(
                        help_text="The one whose later editions it gets, if it is written for this campaign.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="adventures.adventure",
                    ),
                ),
            ],
            options={
                "verbose_name": "adventure",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Handout",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "given_name",
                    models.TextField(blank=True, editable=False, help_text="In that adventure."),
                ),
                (
                    "as_given",
                    models.CharField(
                        blank=True,
                        editable=False,
                        help_text="A hash of what an adventure gave. A later edition replaces only that.",
                        max_length=16,
                    ),
                ),
                ("name", models.CharField(max_length=80, verbose_name="title")),
                ("text", models.TextField(blank=True, max_length=5000)),
                ("picture", models.CharField(blank=True, editable=False, max_length=16)),
                (
                    "is_for_all",
                    models.BooleanField(default=False, verbose_name="Every player has it"),
                ),
                (
                    "adventure",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="evenings.campaignadventure",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="handouts",
                        to="rules.campaign",
                    ),
                ),
                (
                    "holders",
                    models.ManyToManyField(
                        blank=True, related_name="+", to="rules.member", verbose_name="or only"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Person",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "given_name",
                    models.TextField(blank=True, editable=False, help_text="In that adventure."),
                ),
                (
                    "as_given",
                    models.CharField(
                        blank=True,
                        editable=False,
                        help_text="A hash of what an adventure gave. A later edition replaces only that.",
                        max_length=16,
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "role",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("friend", "Friend"),
                            ("foe", "Foe"),
                            ("ally", "Ally"),
                            ("captive", "Captive"),
                        ],
                        help_text="Players see this. An ally who has statistics joins every fight.",
                        max_length=10,
                    ),
                ),
                (
                    "known",
                    models.TextField(
                        blank=True, max_length=5000, verbose_name="what the players know"
                    ),
                ),
                (
                    "secret",
                    models.TextField(
                        blank=True, max_length=5000, verbose_name="what only you know"
                    ),
                ),
                ("foe", models.JSONField(editable=False, null=True)),
                (
                    "wounds",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="Kept from fight to fight."
                    ),
                ),
                ("portrait", models.CharField(blank=True, editable=False, max_length=16)),
                (
                    "is_met",
                    models.BooleanField(default=False, verbose_name="The players have met them"),
                ),
                (
                    "adventure",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="evenings.campaignadventure",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="cast",
                        to="rules.campaign",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "cast",
                "ordering": ["name", "pk"],
            },
        ),
        migrations.CreateModel(
            name="SharedNote",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("by", models.CharField(max_length=150)),
                ("text", models.TextField(max_length=1000)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("removed", models.BooleanField(default=False)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="shared_notes",
                        to="rules.campaign",
                    ),
                ),
                (
                    "handout",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="evenings.handout",
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="evenings.person",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="StashMove",
            fields=[
                ("link", models.PositiveBigIntegerField(primary_key=True, serialize=False)),
                ("item", models.JSONField(null=True)),
                ("change", models.IntegerField(help_text="To the stash.")),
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
        migrations.CreateModel(
            name="Treasure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("item", models.JSONField(null=True)),
                ("quantity", models.PositiveIntegerField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stash",
                        to="rules.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="ShownPicture",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=16)),
                ("data", models.BinaryField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pictures",
                        to="rules.campaign",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "key"), name="picture_once")
                ],
            },
        ),
    ]
