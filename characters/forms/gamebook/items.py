"""The form that adds a Gamebook item with values of its own."""

from typing import Any

from django import forms

from characters.forms.fields import (
    description_field,
    name_field,
    number_field,
    term_field,
)
from characters.forms.items import FindForm
from rules.engine.items import Bane, Gear, Item, Restores, Slot
from rules.engine.limits import MAX_SCORE


def bonus_field(label: str) -> forms.Field:
    return number_field(label, -MAX_SCORE, required=False)


KINDS = {
    Slot.WEAPON.value: "Weapon",
    Slot.BODY.value: "Armour",
    Slot.SHIELD.value: "Shield",
    "": "Potion or food",
    Slot.SPECIAL.value: "Special item",
}
USUAL = {
    "damage": "weapon special",
    "standard_skill": "weapon body shield special",
    "reduction": "body shield special",
    "restores": "carried",
    "amount": "carried",
}
"""The kinds of item that each field is for. `carried` is the kind that has no slot."""
RARE = {
    "hybrid_skill": "weapon body shield special",
    "alternative_reduction": "body shield special",
    **dict.fromkeys(("bane", "bane_skill", "bane_damage"), "weapon body shield special"),
}


class FindGearForm(FindForm):
    """Shows the fields of the chosen kind of item, and ignores what is left in the others."""

    action, title = "gear", "An item of the story's own"
    panel = "characters/panels/gear.html"

    name = name_field()
    description = description_field()
    slot = forms.TypedChoiceField(
        choices=KINDS.items(),
        coerce=Slot,
        empty_value=None,
        required=False,
        initial=Slot.WEAPON.value,
        widget=forms.RadioSelect,
    )
    damage = bonus_field("Damage")
    standard_skill = bonus_field("Skill bonus")
    hybrid_skill = bonus_field("Skill bonus in Hybrid")
    reduction = bonus_field("Off each hit")
    alternative_reduction = bonus_field("Off each hit in Alternative")
    restores = term_field(Restores, "Nothing")
    amount = number_field("By (blank: all)", 1, required=False)
    bane = name_field(label="Special against", required=False)
    bane_skill = bonus_field("Skill against them")
    bane_damage = bonus_field("Damage against them")

    @property
    def usual_fields(self) -> list[tuple[forms.BoundField, str]]:
        return [(self[name], kinds) for name, kinds in USUAL.items()]

    @property
    def rare_fields(self) -> list[tuple[forms.BoundField, str]]:
        return [(self[name], kinds) for name, kinds in RARE.items()]

    @property
    def has_rare_error(self) -> bool:
        return any(name in self.errors for name in RARE)

    def clean(self) -> None:
        data = self.cleaned_data
        for name, kinds in (USUAL | RARE).items():
            if (data.get("slot") or "carried") not in kinds.split():
                data.pop(name, None)
                self.errors.pop(name, None)
        if (data.get("bane_skill") or data.get("bane_damage")) and not data.get("bane"):
            self.add_error("bane", "Name the foes that it is special against.")

    def found(self, values: dict[str, Any]) -> Item:
        skill, damage = values.pop("bane_skill", 0), values.pop("bane_damage", 0)
        if "bane" in values:
            values["bane"] = Bane(values["bane"], skill, damage)
        values.setdefault("hybrid_skill", values.get("standard_skill", 0))
        values.setdefault("alternative_reduction", values.get("reduction", 0))
        return Gear(**values)
