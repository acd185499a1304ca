"""The forms that add a C&K item with values of its own."""

from typing import Any

from django import forms

from characters.forms.fields import (
    CodeField,
    description_field,
    name_field,
    number_field,
    term_field,
)
from characters.forms.items import FindForm
from rules.engine.items import Armour, Item, Make, Need, Slot, Supply, Weapon
from rules.engine.skills import SkillKind
from rules.engine.terms import ATTACK_STATISTICS, Source
from rules.services import tables
from rules.widgets import SuggestingInput


class FindCrusadersItemForm(FindForm):
    hint = "A special item names its source. A demonic one can be carried, never used."

    name = name_field()
    source = term_field(Source, "Ordinary")
    weight = forms.FloatField(label="Weight, lb", min_value=0, max_value=10**6, required=False)
    description = description_field()

    def clean(self) -> None:
        if self.cleaned_data.get("slot") == Slot.SPECIAL and not self.cleaned_data.get("source"):
            self.add_error("source", "A special item names its source.")


class FindWeaponForm(FindCrusadersItemForm):
    action, title = "weapon", "A weapon of the story's own"

    attack = term_field(ATTACK_STATISTICS, label="Attacks with")
    damage = CodeField()
    skill = forms.ChoiceField(required=False)
    hands = forms.TypedChoiceField(choices=[(1, "One"), (2, "Two")], coerce=int)
    make = term_field(Make, "Common")
    ammunition = name_field(required=False)
    iron = forms.BooleanField(label="Iron or steel", required=False)

    def prepare(self) -> None:
        skills = tables.skills_for(self.campaign, "")
        names = [(skill.name, skill.name) for skill in skills if skill.kind == SkillKind.COMBAT]
        self.fields["skill"] = forms.ChoiceField(choices=[*names, ("", "None")], required=False)
        held = [row.item for row in self.character.possessions.all()]
        goods = [ware.item for ware in tables.wares(self.campaign)]
        ammunition = (item.ammunition for item in (*goods, *held) if isinstance(item, Weapon))
        supplies = (item.name for item in held if isinstance(item, Supply) and not item.need)
        self.fields["ammunition"].widget = SuggestingInput(filter(None, (*ammunition, *supplies)))

    def found(self, values: dict[str, Any]) -> Item:
        return Weapon(**values)


class FindArmourForm(FindCrusadersItemForm):
    action, title = "armour", "Armour of the story's own"

    slot = term_field((Slot.BODY, Slot.SHIELD, Slot.HEAD, Slot.SPECIAL), label="Worn as")
    armour_class = number_field("Armour Class")
    make = term_field(Make, "Common")

    def found(self, values: dict[str, Any]) -> Item:
        return Armour(**values)


class FindSupplyForm(FindCrusadersItemForm):
    action, title = "supply", "An item of the story's own"

    need = term_field((Need.FOOD, Need.CLOTHING), "Neither", label="Food or clothing")
    heals = CodeField(required=False)

    def found(self, values: dict[str, Any]) -> Item:
        return Supply(**values)
