"""Gives the site's starter foes their powers, unless its owner has edited them."""

from typing import Any

from django.db import migrations

POWERS = {
    "Troll": {"abilities": "Regains 2; Never yields"},
    "Sorcerer": {
        "abilities": "Power: Beguiling words (demonic), resist charm 10, charmed for 3 turns, "
        "every 3 rounds; Power: Dread (demonic), all, resist mind 10, afraid for 2 turns, once"
    },
    "Dragon": {
        "aim": "",
        "weapon": "Claws",
        "attack": "hand_to_hand",
        "damage": "3D",
        "abilities": "Power: Fiery breath (inborn), Aim 6D, Damage 4D, all, every 3 rounds; "
        "Never yields",
    },
    "Charlatan": {
        "abilities": "Power: False wonders (apparent), all, resist illusion 10, "
        "stunned for 1 turn, once"
    },
}
FOOTPAD = {
    "origin": "stand_in",
    "eras": ["fantasy", "medieval"],
    "hit_points": 11,
    "melee": "2D+1",
    "hand_to_hand": "2D",
    "dodge": "3D",
    "parry": "2D+1",
    "run": "3D+1",
    "perception": "3D",
    "weapon": "Cudgel",
    "damage": "1/2D",
}


def is_unedited(row: Any) -> bool:
    return "house" not in (row.origin, *row.column_origins.values())


def give_powers(apps: Any, schema_editor: Any) -> None:
    foes = apps.get_model("combat", "CrusadersFoe").objects.filter(rulebook__is_starter=True)
    for foe in filter(is_unedited, foes.filter(name__in=POWERS)):
        foes.filter(pk=foe.pk).update(power="", source="", **POWERS[foe.name])


def soften_the_ambush(apps: Any, schema_editor: Any) -> None:
    foes = apps.get_model("combat", "CrusadersFoe").objects
    encounters = apps.get_model("combat", "CrusadersEncounter").objects
    for ambush in encounters.filter(rulebook__is_starter=True, name="Roadside ambush"):
        members = sorted(ambush.members.values_list("foe__name", "count", "name"))
        has_footpad = foes.filter(rulebook=ambush.rulebook_id, name__iexact="Footpad").exists()
        if members == [("Bandit", 1, ""), ("Bandit archer", 1, "")] and not has_footpad:
            footpad = foes.create(rulebook_id=ambush.rulebook_id, name="Footpad", **FOOTPAD)
            ambush.members.all().delete()
            ambush.members.create(foe=footpad, count=2)


def read_sheets_again(apps: Any, schema_editor: Any) -> None:
    """The characters in a waiting fight were read without their gifts and counter-rolls."""
    apps.get_model("combat", "Fight").objects.filter(outcome="").update(sheets_seen={})


class Migration(migrations.Migration):
    dependencies = [("combat", "0008_abilities")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (give_powers, soften_the_ambush, read_sheets_again)
    ]
