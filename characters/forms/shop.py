"""The forms that buy, return and equip items."""

from django import forms

from characters.pages.forms import ActionForm
from characters.services import shop
from characters.services.journal import Author


class TradeForm(ActionForm):
    item = forms.CharField(widget=forms.HiddenInput)
    quantity = forms.IntegerField()


class BuyForm(TradeForm):
    action = "buy"

    price = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def perform(self, author: Author) -> str:
        data = self.cleaned_data
        return shop.buy_item(self.character, author, data["item"], data["quantity"], data["price"])


class ReturnForm(TradeForm):
    action = "return"

    def perform(self, author: Author) -> str:
        data = self.cleaned_data
        return shop.return_item(self.character, author, data["item"], data["quantity"])


class EquipForm(ActionForm):
    action = "equip"

    item = forms.CharField(widget=forms.HiddenInput)
    equipped = forms.BooleanField(required=False)

    def perform(self, author: Author) -> str:
        data = self.cleaned_data
        return shop.equip_item(self.character, author, data["item"], equipped=data["equipped"])
