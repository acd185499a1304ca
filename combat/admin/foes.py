from django.contrib import admin

from combat.admin.pasting import PastingAdmin
from combat.models import CrusadersFoe, GamebookFoe


@admin.register(GamebookFoe)
class GamebookFoeAdmin(PastingAdmin):
    list_display = (
        "skill",
        "life_points",
        "damage",
        "reduction",
    )


@admin.register(CrusadersFoe)
class CrusadersFoeAdmin(PastingAdmin):
    list_display = (
        "hit_points",
        "armour_class",
        "attack_dice",
        "damage",
    )
    fieldsets = (
        (
            None,
            {
                "fields": (
                    "name",
                    "eras",
                    "hit_points",
                    "armour_class",
                    "retired",
                    "unmarked_values",
                )
            },
        ),
        (
            "Statistics",
            {
                "description": "In dice, like 3D+2. A blank one is an action that it cannot take.",
                "fields": ("aim", "melee", "hand_to_hand", "dodge", "parry", "run", "perception"),
            },
        ),
        ("Weapon", {"fields": ("weapon", "attack", "damage", "proficiency", "iron", "natural")}),
        ("Power", {"fields": ("power", "source")}),
    )
