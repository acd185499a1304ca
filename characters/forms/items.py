"""The forms that use, lose, give and find items."""

from abc import abstractmethod
from typing import Any

from django import forms

from characters.forms.fields import (
    hidden_field,
    number_field,
    reason_field,
)
from characters.forms.shop import EquipForm
from characters.models import Character
from characters.pages.forms import ActionForm, PanelForm
from characters.services import actions
from characters.services.journal import Author
from characters.services.party import giving, queries
from rules.engine.items import Item
from rules.engine.limits import MAX_MONEY, MAX_PIECES
from rules.services import tables


class QuietEquipForm(EquipForm):
    """Equips without a message, because the sheet shows the latest change anyway."""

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


def _possession_choices(character: Character) -> list[tuple[str, str]]:
    return [(row.key, f"{row} ({row.quantity})") for row in character.possessions.all()]


class DropForm(PanelForm):
    action, title, button = "drop", "Lose or use up an item", "Cross it off"

    quantity = number_field("How many", 1, 10**9, initial=1)
    reason = reason_field()
    field_order = ["item"]

    def prepare(self) -> None:
        gone = {"invalid_choice": "You do not have that any more."}
        self.fields["item"] = forms.ChoiceField(
            choices=_possession_choices(self.character), error_messages=gone
        )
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
            label="What", choices=[money, *_possession_choices(self.character)], required=False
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
        self.goods = {row.code: row for row in tables.items_for_sale(self.campaign)}
        choices = [(code, row.name) for code, row in self.goods.items()]
        choices.sort(key=lambda choice: choice[1])
        self.fields["item"] = forms.ChoiceField(choices=choices, label="An ordinary one")
        self.order_fields(self.field_order)

    def found(self, values: dict[str, Any]) -> Item:
        return self.goods[values["item"]].spec()
