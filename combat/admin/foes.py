"""Admin for the foes of both games."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from combat.admin.pasting import PastingAdmin
from combat.models import CrusadersEncounter, CrusadersFoe, GamebookEncounter, GamebookFoe


class FoeAdmin(PastingAdmin):
    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Name the encounters that block a deletion.

        Django would list the rows that tie the foe to them, which show only the foe's own name.
        """
        *rest, protected = super().get_deleted_objects(objs, request)
        if protected:
            protected = [
                format_html(
                    'The encounter <a href="{}">{}</a>',
                    reverse(f"admin:combat_{each._meta.model_name}_change", args=[each.pk]),
                    each,
                )
                for each in self.encounters_with(objs)
            ]
        return *rest, protected

    def encounters_with(self, foes: Any) -> list[Any]:
        model: Any = GamebookEncounter if self.model is GamebookFoe else CrusadersEncounter
        return list(model.objects.filter(members__foe__in=foes).distinct())

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        """Save, and warn if the foe now lacks something that one of its encounters needs."""
        super().save_related(request, form, formsets, change)
        for encounter in self.encounters_with([form.instance]):
            pages: Any = self.admin_site.get_model_admin(type(encounter))
            pages.warn_if_not_offered(request, encounter)


@admin.register(GamebookFoe)
class GamebookFoeAdmin(FoeAdmin):
    list_display = (
        "skill",
        "life_points",
        "damage",
        "reduction",
    )


@admin.register(CrusadersFoe)
class CrusadersFoeAdmin(FoeAdmin):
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
