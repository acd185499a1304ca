from typing import Any

from django.db import migrations, models


def blank_copied_names(apps: Any, schema_editor: Any) -> None:
    """A member held a copy of its foe's name, which the bands used. Now it follows the foe."""
    apps.get_model("combat", "GamebookMember").objects.update(known_as=models.F("name"))
    for model in ("GamebookMember", "CrusadersMember"):
        members = apps.get_model("combat", model).objects
        members.filter(name=models.F("foe__name")).update(name="")


class Migration(migrations.Migration):
    dependencies = [
        ("combat", "0002_undone_step"),
    ]

    operations = [
        migrations.AddField(
            model_name="gamebookmember",
            name="known_as",
            field=models.CharField(
                blank=True, editable=False, help_text="What the bands call it.", max_length=80
            ),
        ),
        migrations.RunPython(blank_copied_names, migrations.RunPython.noop),
    ]
