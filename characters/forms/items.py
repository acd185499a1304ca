"""Using, losing and finding items."""

from abc import abstractmethod
from typing import Any

from django import forms

from characters.forms.base import ActionForm, PanelForm
from characters.forms.fields import (
    CodeField,
    hidden_field,
    name_field,
    number_field,
    reason_field,
    term_field,
)
from characters.forms.shop import EquipForm
from characters.models import Character
from characters.models.character import MAX_MONEY, MAX_SCORE
from characters.services import actions
from characters.services.journal import Author
from characters.services.party import giving, queries
from rules.engine.items import Armour, Bane, Gear, Item, Make, Need, Restores, Slot, Supply, Weapon
from rules.engine.skills import SkillKind
from rules.engine.terms import ATTACK_STATISTICS, Source
from rules.services import tables
from rules.widgets import SuggestingInput

MAX_PIECES = 9999


class QuietEquipForm(EquipForm):
    """For the sheet, which shows the latest change anyway."""

    def perform(self, author: Author) -> str:
        super().perform(author)
        return ""


class UseForm(ActionForm):
    action = "use"

    item = hidden_field()

    def perform(self, author: Author) -> str:
        key = self.cleaned_data["item"]
        return actions.use_item(self.character, author, key, confirmed=self.is_confirmed)


class QuietUseForm(UseForm):
    def perform(self, author: Author) -> str:
        super().perform(author)
        return ""


def _held(character: Character) -> list[tuple[str, str]]:
    return [(row.key, f"{row} ({row.quantity})") for row in character.possessions.all()]


class DropForm(PanelForm):
    action, title, button = "drop", "Lose or use up an item", "Cross it off"

    quantity = number_field("How many", 1, 10**9, initial=1)
    reason = reason_field()
    field_order = ["item"]

    def prepare(self) -> None:
        gone = {"invalid_choice": "You do not have that any more."}
        self.fields["item"] = forms.ChoiceField(choices=_held(self.character), error_messages=gone)
        self.order_fields(self.field_order)

    def perform(self, author: Author) -> None:
        data = self.cleaned_data
        actions.drop_item(self.character, author, data["item"], data["quantity"], data["reason"])


class GiveForm(PanelForm):
    action, title, button = "give", "Pass to a companion", "Hand it over"

    amount = number_field("How many", 1, MAX_MONEY, initial=1)

    def prepare(self) -> None:
        money = ("", f"Money (¥{self.character.money})")
        self.fields["item"] = forms.ChoiceField(
            label="What", choices=[money, *_held(self.character)], required=False
        )
        self.fields["to"] = forms.ModelChoiceField(
            queries.companions(self.character), empty_label=None
        )
        self.order_fields(["item", "amount", "to"])

    def perform(self, author: Author) -> None:
        data = self.cleaned_data
        giving.give(self.character, author, data["to"], data["item"], data["amount"])


class FindForm(PanelForm):
    button = "Add it"
    field_order = ["name", "item", "quantity"]

    quantity = number_field("How many", 1, MAX_PIECES, initial=1)

    @abstractmethod
    def found(self, values: dict[str, Any]) -> Item: ...

    def perform(self, author: Author) -> None:
        given = {
            name: value for name, value in self.cleaned_data.items() if value not in (None, "")
        }
        del given["version"]
        pieces = given.pop("quantity")
        actions.grant_item(self.character, author, self.found(given), pieces)


class GrantForm(FindForm):
    action, title = "grant", "Find an item"
    panel = "characters/panels/find.html"

    def prepare(self) -> None:
        self.goods = {row.code: row for row in tables.goods(self.campaign)}
        names = sorted(((code, row.name) for code, row in self.goods.items()), key=lambda c: c[1])
        self.fields["item"] = forms.ChoiceField(choices=names, label="An ordinary one")
        self.order_fields(self.field_order)

    def found(self, values: dict[str, Any]) -> Item:
        return self.goods[values["item"]].spec()


def bonus_field(label: str) -> forms.Field:
    return number_field(label, -MAX_SCORE, required=False)


class FindGearForm(FindForm):
    action, title = "gear", "An item of the story's own"
    hint = (
        "Fill in only what it does, and Hybrid or Alternative only where they differ. "
        "A special item adds to whatever else is in use."
    )
    COUNT_IN_USE = (
        *("damage", "standard_skill", "hybrid_skill", "reduction", "alternative_reduction", "bane"),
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
        """The count goes last, so that the fields that belong together stand side by side."""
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


class FindCrusadersItemForm(FindForm):
    hint = "A special item names its source. A demonic one can be carried, never used."

    name = name_field()
    source = term_field(Source, "Ordinary")
    weight = forms.FloatField(label="Weight, lb", min_value=0, max_value=10**6, required=False)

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
        goods = [row.spec() for row in tables.goods(self.campaign)]
        shot = (item.ammunition for item in (*goods, *held) if isinstance(item, Weapon))
        supplies = (item.name for item in held if isinstance(item, Supply) and not item.need)
        self.fields["ammunition"].widget = SuggestingInput(filter(None, (*shot, *supplies)))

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
