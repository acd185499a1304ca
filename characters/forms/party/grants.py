"""The forms by which a referee gives the party money, items, Faith, levels and time."""

from abc import abstractmethod

from django import forms

from characters.forms.crusaders.actions import FaithForm
from characters.forms.fields import number_field, reason_field, story_line_field
from characters.models import Character
from characters.pages.forms import ActionForm, PanelForm, VersionOf
from characters.services import actions
from characters.services.crusaders.actions import gain_level
from characters.services.journal import Author
from characters.services.party import queries
from characters.services.sheets import build_sheet
from characters.services.story_line import apply_line
from rules.engine.limits import MAX_HOURS, MAX_MONEY, MAX_PIECES
from rules.engine.words import listed
from rules.services import tables
from rules.services.campaigns import change_campaign


class PartyForm(PanelForm):
    """Applies one action to each ticked character. If it fails for one, none is changed."""

    panel = "characters/panels/party.html"
    version_of = VersionOf.MEMBER

    reaches_the_absent = True
    """Whether the character of a player who is away can be ticked."""

    def prepare(self) -> None:
        present = queries.present_characters(self.campaign)
        everyone = queries.playing_characters(self.campaign) if self.reaches_the_absent else present
        self.fields["who"] = forms.ModelMultipleChoiceField(
            everyone,
            initial=lambda: [each for each in present if not build_sheet(each).dead],
            widget=forms.CheckboxSelectMultiple,
            error_messages={"required": "Tick at least one character."},
        )

    @abstractmethod
    def apply(self, character: Character, author: Author) -> None: ...

    def perform(self, author: Author) -> str:
        for character in self.cleaned_data["who"]:
            self.apply(character, author)
        return f"Done for {listed(self.cleaned_data['who'])}."


class GrantLineForm(PartyForm):
    action, title, button = "line", "Give or take", "Apply it to each"

    line = story_line_field()

    def apply(self, character: Character, author: Author) -> None:
        apply_line(character, author, self.cleaned_data["line"], confirmed=self.is_confirmed)


class GrantMoneyForm(PartyForm):
    action, title, button = "money", "Money", "Give it to each"

    amount = number_field("How much, ¥", -MAX_MONEY, MAX_MONEY, help_text="Below 0 takes it.")
    reason = reason_field()

    def clean(self) -> None:
        if self.cleaned_data.get("amount") == 0:
            self.add_error("amount", "Give a sum other than 0.")

    def apply(self, character: Character, author: Author) -> None:
        actions.change_money(
            character, author, self.cleaned_data["amount"], self.cleaned_data["reason"]
        )


class GrantItemForm(PartyForm):
    action, title, button = "grant", "An item", "Give it to each"
    hint = "For one with values of its own, open a sheet's Gear and tap “Find an item”."

    def prepare(self) -> None:
        super().prepare()
        self.goods = {
            row.code: row for row in sorted(tables.items_for_sale(self.campaign), key=str)
        }
        self.fields["item"] = forms.ChoiceField(
            choices=[(code, str(row)) for code, row in self.goods.items()]
        )
        self.fields["quantity"] = number_field("How many", 1, MAX_PIECES, initial=1)

    def apply(self, character: Character, author: Author) -> None:
        data = self.cleaned_data
        actions.grant_item(character, author, self.goods[data["item"]].spec(), data["quantity"])


class GrantFaithForm(PartyForm, FaithForm):
    def prepare(self) -> None:
        PartyForm.prepare(self)
        FaithForm.prepare(self)

    def apply(self, character: Character, author: Author) -> None:
        FaithForm.apply(self, character, author)


class GrantLevelForm(PartyForm):
    action, title, button = "level", "A new level", "Give it"

    reason = reason_field()

    def apply(self, character: Character, author: Author) -> None:
        gain_level(character, author, self.cleaned_data["reason"])


class ClockForm(PartyForm):
    action, title, button = "time", "Let time pass", "Go on"

    hours = number_field("Hours", 1, MAX_HOURS, initial=8)
    resting = forms.BooleanField(label="They rest", required=False, initial=True)

    def apply(self, character: Character, author: Author) -> None:
        data = self.cleaned_data
        actions.pass_time(character, author, data["hours"], resting=data["resting"])


class OpenShopForm(ActionForm):
    action = "shop"
    version_of = VersionOf.NOBODY

    is_open = forms.BooleanField(required=False)

    def perform(self, author: Author) -> str:
        change_campaign(self.campaign, author.user, shop_is_open=self.cleaned_data["is_open"])
        return f"The shop is {'open' if self.campaign.shop_is_open else 'shut'}."
