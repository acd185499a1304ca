"""The form that adds a Gamebook item with values of its own."""

from typing import Any

from django import forms

from characters.forms.fields import (
    name_field,
    number_field,
    term_field,
)
from characters.forms.items import FindForm
from characters.models.character import MAX_SCORE
from rules.engine.items import Bane, Gear, Item, Restores, Slot


def bonus_field(label: str) -> forms.Field:
    return number_field(label, -MAX_SCORE, required=False)


class FindGearForm(FindForm):
    action, title = "gear", "An item of the story's own"
    hint = (
        "Fill in only what it does, and Hybrid or Alternative only where they differ. "
        "A special item adds to whatever else is in use."
    )
    COUNT_IN_USE = (
        "damage",
        "standard_skill",
        "hybrid_skill",
        "reduction",
        "alternative_reduction",
        "bane",
    )

    name = name_field()
    slot = term_field(
        (Slot.WEAPON, Slot.BODY, Slot.SHIELD, Slot.SPECIAL), "Just carried", label="Kind"
    )
    damage = bonus_field("Damage")
    standard_skill = bonus_field("Skill bonus")
    hybrid_skill = bonus_field("… in Hybrid")
    reduction = bonus_field("Off each hit")
    alternative_reduction = bonus_field("… in Alternative")
    restores = term_field(Restores, "Nothing")
    amount = number_field("By (blank: all)", 1, required=False)
    bane = name_field(label="Special against", required=False)
    bane_skill = bonus_field("Skill against them")
    bane_damage = bonus_field("Damage against them")

    def prepare(self) -> None:
        """Move the quantity to the end, so that related fields stand side by side."""
        self.fields["quantity"] = self.fields.pop("quantity")

    def clean(self) -> None:
        data = self.cleaned_data
        if (data.get("bane_skill") or data.get("bane_damage")) and not data.get("bane"):
            self.add_error("bane", "Name the foes that it is special against.")
        if not data.get("slot") and any(data.get(name) for name in self.COUNT_IN_USE):
            self.add_error(
                "slot",
                "Is it a weapon? Its numbers count only while it is in use, so pick Weapon, Body "
                "or Shield, or Special item if they add to whatever else you use.",
            )

    def found(self, values: dict[str, Any]) -> Item:
        skill, damage = values.pop("bane_skill", 0), values.pop("bane_damage", 0)
        if "bane" in values:
            values["bane"] = Bane(values["bane"], skill, damage)
        values.setdefault("hybrid_skill", values.get("standard_skill", 0))
        values.setdefault("alternative_reduction", values.get("reduction", 0))
        return Gear(**values)
