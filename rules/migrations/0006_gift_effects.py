from typing import Any

from django.db import migrations, models

EFFECTS = {"Healing": "heals", "Faith": "frees", "Discernment": "reveals", "Mercy": "spares"}


def set_effects_by_name(apps: Any, schema_editor: Any) -> None:
    gifts = apps.get_model("rules", "Gift").objects
    for name, effect in EFFECTS.items():
        rows = gifts.filter(name__iexact=name)
        (rows.exclude(heals="") if effect == "heals" else rows).update(in_fight=effect)


class Migration(migrations.Migration):
    dependencies = [
        ("rules", "0005_system_choices"),
    ]

    operations = [
        migrations.AddField(
            model_name="gift",
            name="in_fight",
            field=models.CharField(
                blank=True,
                choices=[
                    ("heals", "Heals"),
                    ("frees", "Ends fear and charm"),
                    ("reveals", "Shows a foe's powers"),
                    ("spares", "Makes a foe yield"),
                    ("ruling", "The referee rules"),
                ],
                help_text="If blank, that goes by its name.",
                max_length=20,
                verbose_name="in a fight",
            ),
        ),
        migrations.RunPython(set_effects_by_name, migrations.RunPython.noop),
    ]
