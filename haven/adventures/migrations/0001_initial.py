import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import characters.models.character


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("characters", "0005_gift_effects"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Edition",
            fields=[
                (
                    "key",
                    models.CharField(
                        help_text="A hash of all that it holds.",
                        max_length=32,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("head", models.JSONField()),
                ("introduction", models.TextField(blank=True, help_text="Safe HTML.")),
                ("cover", models.CharField(blank=True, editable=False, max_length=16)),
                ("source", models.TextField()),
                ("problems", models.JSONField(default=tuple)),
                ("notes", models.JSONField(default=tuple)),
            ],
        ),
        migrations.CreateModel(
            name="Adventure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "starter",
                    models.SlugField(help_text="A starter's folder.", null=True, unique=True),
                ),
                (
                    "files_hash",
                    models.CharField(blank=True, help_text="Of a starter's files.", max_length=32),
                ),
                ("added_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "owner",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="adventures",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "edition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="adventures",
                        to="adventures.edition",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="EditionPicture",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=16)),
                ("data", models.BinaryField()),
                ("path", models.TextField(help_text="As the text names it.")),
                (
                    "edition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pictures",
                        to="adventures.edition",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="EditionSection",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("section", models.JSONField()),
                (
                    "edition",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sections",
                        to="adventures.edition",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("edition", "name"), name="section_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Found",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("section", models.CharField(max_length=80)),
                (
                    "ending",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("won", "You have won"),
                            ("lost", "Your adventure ends here"),
                            ("over", "The end"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "edition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="found",
                        to="adventures.edition",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("user", "edition", "section"), name="found_once"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Play",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.SlugField(
                        db_index=False, default=characters.models.character.new_key, max_length=12
                    ),
                ),
                (
                    "edition",
                    models.CharField(
                        help_text="Its key, and no reference, since an exported character goes to other sites.",
                        max_length=32,
                    ),
                ),
                ("title", models.TextField()),
                ("page", models.JSONField(help_text="None until the reader begins.", null=True)),
                ("memory", models.JSONField()),
                ("heading", models.TextField(blank=True, help_text="Of the page's section.")),
                (
                    "turns",
                    models.PositiveIntegerField(
                        default=0, help_text="How many sections were entered."
                    ),
                ),
                (
                    "is_return",
                    models.BooleanField(default=False, help_text="Whether this one was before."),
                ),
                (
                    "fight",
                    models.PositiveBigIntegerField(
                        help_text="The one that the page waits for.", null=True
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="plays",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("character", "key"), name="play_key")
                ],
            },
        ),
        migrations.CreateModel(
            name="Visit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.SlugField(
                        db_index=False, default=characters.models.character.new_key, max_length=12
                    ),
                ),
                ("section", models.CharField(max_length=80)),
                ("heading", models.TextField()),
                ("fights", models.JSONField(default=tuple, help_text="A sentence on each.")),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="visits",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("character", "key"), name="visit_key")
                ],
            },
        ),
    ]
