from django.contrib import admin

from combat.admin.pasting import PastingAdmin
from combat.models import CrusadersFoe, GamebookFoe
from rules.admin.base import SourcedAdmin


@admin.register(GamebookFoe)
class GamebookFoeAdmin(PastingAdmin, SourcedAdmin[GamebookFoe]):
    list_display = ("name", "skill", "life_points", "damage", "reduction", "whose")
    search_fields = ("name",)


@admin.register(CrusadersFoe)
class CrusadersFoeAdmin(PastingAdmin, SourcedAdmin[CrusadersFoe]):
    list_display = (
        "name",
        "hit_points",
        "armour_class",
        "attack_dice",
        "damage",
        "in_eras",
        "whose",
    )
    search_fields = ("name",)
    fieldsets = (
        (None, {"fields": ("name", "eras", "hit_points", "armour_class", "unmarked_values")}),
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
