"""The forms of the party's stash, and of the screen after a fight."""

from dataclasses import dataclass

from django import forms
from django.db.models import QuerySet

from characters.forms.fields import hidden_field, number_field
from characters.models import Character
from characters.pages.context import PageContext
from characters.pages.forms import ActionForm, PanelForm, VersionOf
from characters.services import actions
from characters.services.journal import Author
from characters.services.party import queries
from combat.models import Fight
from haven.evenings.forms.base import MemberForm, id_field, row_field
from haven.evenings.services import aftermath, stash
from rules.engine.limits import MAX_MONEY
from rules.models import Member


def characters_of(member: Member) -> QuerySet[Character]:
    """Those for whom a member can take and give."""
    party = queries.playing_characters(member.campaign)
    return party if member.is_referee else party.filter(owner=member.user_id)


class StackForm(ActionForm):
    """However old its page, the stash has the last word on what is left."""

    version_of = VersionOf.NOBODY

    item = id_field()
    quantity = number_field("How many", 1, MAX_MONEY)


class ClaimForm(StackForm):
    action = "claim"

    def prepare(self) -> None:
        self.fields["who"] = row_field(characters_of(self.member))

    def perform(self, author: Author) -> str:
        data = self.cleaned_data
        return stash.claim(data["who"], author, data["item"], data["quantity"])


class DiscardForm(StackForm):
    action = "discard"

    def perform(self, author: Author) -> str:
        data = self.cleaned_data
        return stash.discard(self.campaign, author.user, data["item"], data["quantity"])


class SplitForm(MemberForm):
    action = "split"

    def perform(self, author: Author) -> str:
        return stash.split_money(self.campaign, author)


class PutInForm(MemberForm, PanelForm):
    action, title, button = "put_in", "Put something in the stash", "Put it in"

    what = forms.ChoiceField(error_messages={"invalid_choice": "That is no longer there."})
    quantity = number_field("How many", 1, MAX_MONEY, initial=1)

    def prepare(self) -> None:
        self.party = {
            str(c.pk): c for c in characters_of(self.member).prefetch_related("possessions")
        }
        field = self.fields["what"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [
            (
                each.name,
                [(f"{pk}:{row.key}", f"{row} ({row.quantity})") for row in each.possessions.all()]
                + [(f"{pk}:", f"Money (¥{each.money})")],
            )
            for pk, each in self.party.items()
        ]

    def perform(self, author: Author) -> str:
        pk, _, key = self.cleaned_data["what"].partition(":")
        return self.move(self.party[pk], author, key, self.cleaned_data["quantity"])

    def move(self, character: Character, author: Author, key: str, quantity: int) -> str:
        return stash.put_in(character, author, key, quantity)


class TakeForm(PutInForm):
    action, title, button = "take_item", "Take an item", "Take it"

    to_stash = forms.BooleanField(label="Put it in the party's stash", required=False)

    def move(self, character: Character, author: Author, key: str, quantity: int) -> str:
        if self.cleaned_data["to_stash"]:
            return super().move(character, author, key, quantity)
        if key:
            actions.drop_item(character, author, key, quantity, "Taken by the referee")
        else:
            actions.change_money(character, author, -quantity, "Taken by the referee")
        return f"Taken from {character}."


@dataclass(frozen=True, kw_only=True)
class AftermathContext(PageContext):
    fight: Fight


class TakeWeaponsForm(MemberForm):
    action = "weapons"
    page_context: AftermathContext

    foes = hidden_field()

    def perform(self, author: Author) -> str:
        keys = self.cleaned_data["foes"].split()
        return aftermath.take_weapons(self.page_context.fight, author, keys)


class TakeCaptiveForm(MemberForm):
    action = "captive"
    page_context: AftermathContext

    foe = hidden_field()

    def perform(self, author: Author) -> str:
        fight, key = self.page_context.fight, self.cleaned_data["foe"]
        return f"{aftermath.take_captive(fight, author.user, key)} is under People, as a captive."
