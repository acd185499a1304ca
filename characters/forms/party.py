"""What the referee does to the party, from the party screen."""

import re
from abc import abstractmethod

from django import forms

from characters.forms.base import ActionForm, PanelForm
from characters.forms.crusader import FaithForm
from characters.forms.fields import CodeField, ProseField, draft_input, number_field, reason_field
from characters.forms.hero import TESTED
from characters.forms.items import MAX_PIECES
from characters.forms.play import MAX_HOURS
from characters.models import Character
from characters.models.character import MAX_MONEY, MAX_SCORE
from characters.models.records import NOTE_LENGTH
from characters.services import actions
from characters.services.crusaders.actions import gain_level
from characters.services.details import ConflictError, fingerprint
from characters.services.journal import Author
from characters.services.party import checks, corrections, queries, secrets
from characters.services.sheets import build_sheet
from rules.engine.codes import parse_pips
from rules.engine.errors import RuleError
from rules.engine.terms import Attribute
from rules.engine.words import listed
from rules.services import tables


class PartyForm(PanelForm):
    """Does one thing to each character who is ticked, or to none of them."""

    panel = "characters/panels/party.html"

    def prepare(self) -> None:
        everyone = queries.playing(self.campaign)
        self.fields["who"] = forms.ModelMultipleChoiceField(
            everyone,
            initial=lambda: [each for each in everyone if not build_sheet(each).dead],
            widget=forms.CheckboxSelectMultiple,
            error_messages={"required": "Tick at least one character."},
        )

    @abstractmethod
    def apply(self, character: Character, author: Author) -> None: ...

    def perform(self, author: Author) -> str:
        for character in self.cleaned_data["who"]:
            self.apply(character, author)
        return f"Done for {listed(self.cleaned_data['who'])}."


class GrantMoneyForm(PartyForm):
    action, title, button = "money", "Money", "Give it to each"

    amount = number_field("How much, ¥", -MAX_MONEY, MAX_MONEY, help_text="Below 0 takes it.")
    reason = reason_field()

    def clean(self) -> None:
        if self.cleaned_data.get("amount") == 0:
            self.add_error("amount", "Give a sum other than 0.")

    def apply(self, character: Character, author: Author) -> None:
        actions.move_money(
            character, author, self.cleaned_data["amount"], self.cleaned_data["reason"]
        )


class GrantItemForm(PartyForm):
    action, title, button = "grant", "An item", "Give it to each"
    hint = "For one with values of its own, open a sheet and tap “Find an item”."

    def prepare(self) -> None:
        super().prepare()
        self.goods = {row.code: row for row in sorted(tables.goods(self.campaign), key=str)}
        self.fields["item"] = forms.ChoiceField(
            choices=[(c, str(r)) for c, r in self.goods.items()]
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
    action, title, button = "level", "A new level", "Grant it"

    reason = reason_field()

    def apply(self, character: Character, author: Author) -> None:
        gain_level(character, author, self.cleaned_data["reason"])


class ClockForm(PartyForm):
    action, title, button = "time", "Move the clock", "Move it"

    hours = number_field("Hours", 1, MAX_HOURS, initial=8)
    resting = forms.BooleanField(label="They rest", required=False, initial=True)

    def apply(self, character: Character, author: Author) -> None:
        data = self.cleaned_data
        actions.pass_time(character, author, data["hours"], resting=data["resting"])


class CallForm(PartyForm):
    action, title, button = "call", "Call for a check", "Call for it"

    def prepare(self) -> None:
        super().prepare()
        subjects = [score.label for score in TESTED]
        if not self.campaign.is_gamebook:
            subjects = [each.label for each in Attribute] + tables.rolled_skills(self.campaign)
        self.fields["subject"] = forms.ChoiceField(label="Of", choices=[(s, s) for s in subjects])
        if not self.campaign.is_gamebook:
            self.fields["against"] = number_field("To beat", 0, MAX_SCORE, initial=10)
            self.hint = "Easy is 6, moderate 10, hard 14 and heroic 20."
        self.fields["secret"] = forms.BooleanField(
            label="Roll it for them, in secret", required=False
        )

    def apply(self, character: Character, author: Author) -> None:
        data = self.cleaned_data
        checks.call_for_check(character, author, data["subject"], data.get("against", 0))

    def perform(self, author: Author) -> str:
        data = self.cleaned_data
        if not data["secret"]:
            return super().perform(author)
        checks.check_in_secret(
            self.campaign, author, data["who"], data["subject"], data.get("against", 0)
        )
        return str(self.campaign.secrets.first())


class WithdrawCallForm(PartyForm):
    action, panel = "uncall", ""

    def apply(self, character: Character, author: Author) -> None:
        checks.withdraw_call(character, author)

    def perform(self, author: Author) -> str:
        super().perform(author)
        return f"The call is withdrawn for {listed(self.cleaned_data['who'])}."


class CorrectForm(PanelForm):
    action, button = "correct", "Correct it"

    number = forms.ChoiceField()
    value = forms.CharField(label="Should be", max_length=12)
    reason = reason_field()

    def prepare(self) -> None:
        everyone = queries.playing(self.campaign)
        self.fields["who"] = forms.ModelChoiceField(everyone, widget=forms.HiddenInput)
        who = next((each for each in everyone if str(each.pk) == self.given("who")), None)
        self.title, self.numbers = f"Correct {who}", corrections.numbers_of(who) if who else {}
        choices = [(name, f"{n.label}: {n.show()}") for name, n in self.numbers.items()]
        self.fields["number"] = forms.ChoiceField(choices=choices)

    def perform(self, author: Author) -> str:
        data = self.cleaned_data
        text, number = data["value"].replace("−", "-"), self.numbers[data["number"]]
        if not (number.in_pips or re.fullmatch(r"-?[0-9]+", text)):
            raise RuleError(f"{number.label} is a whole number, not “{text}”.")
        value = parse_pips(text) if number.in_pips else int(text)
        corrections.correct(data["who"], author, data["number"], value, data["reason"])
        return f"{data['who']}: {number.label} is now {number.show(value)}."


class SecretRollForm(PanelForm):
    action, title, button = "secret", "Roll in secret", "Roll"
    hint = "Only referees see it."

    code = CodeField(initial="2D", label="Dice")
    reason = reason_field()

    def perform(self, author: Author) -> str:
        secrets.roll_in_secret(
            self.campaign, author, self.cleaned_data["code"], self.cleaned_data["reason"]
        )
        return str(self.campaign.secrets.first())


class PrivateNoteForm(PanelForm):
    action, title, button = "note", "A private note", "Keep it"

    text = ProseField(label="Only referees see it", max_length=NOTE_LENGTH)

    def perform(self, author: Author) -> None:
        secrets.keep_note(self.campaign, author, self.cleaned_data["text"])


class EditPrivateNoteForm(PrivateNoteForm):
    action, button = "rewrite", "Save"

    secret = forms.IntegerField(widget=forms.HiddenInput)
    seen = forms.CharField(widget=draft_input())

    def prepare(self) -> None:
        text = self._stored()
        self.initial.update(text=text, seen=fingerprint(text))

    def perform(self, author: Author) -> None:
        data = self.cleaned_data
        secrets.edit_note(self.campaign, author, data["secret"], data["text"], data["seen"])

    def refuse(self, error: RuleError) -> None:
        super().refuse(error)
        if isinstance(error, ConflictError):
            self.amend(seen=fingerprint(self._stored()))

    def _stored(self) -> str:
        pk = self.given("secret")
        note = (
            secrets.private_note(self.campaign, int(pk))
            if pk.isdecimal() and len(pk) < 20
            else None
        )
        return note.text if note else ""


class RemoveSecretForm(ActionForm):
    action = "forget"

    secret = forms.IntegerField(widget=forms.HiddenInput)

    def perform(self, author: Author) -> str:
        secrets.remove_secret(self.campaign, author, self.cleaned_data["secret"])
        return "Removed. You can bring it back under “Removed”."


class RestoreSecretForm(ActionForm):
    action = "recall"

    secret = forms.IntegerField(widget=forms.HiddenInput)

    def perform(self, author: Author) -> None:
        secrets.restore_secret(self.campaign, author, self.cleaned_data["secret"])
