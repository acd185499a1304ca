"""The forms on the sheets of both games."""

from typing import Any

from django import forms
from django.utils.http import url_has_allowed_host_and_scheme

from characters.forms.fields import (
    CodeField,
    ProseField,
    draft_input,
    hidden_field,
    name_field,
    number_field,
    reason_field,
    story_line_field,
)
from characters.forms.rewriting import RewritingForm
from characters.models.character import new_key
from characters.models.records import NOTE_LENGTH
from characters.pages.forms import ActionForm, PanelForm, VersionOf
from characters.services import actions, notes, redo, undo
from characters.services.games import game_of
from characters.services.journal import Author
from characters.services.sheet_rows import latest_entry
from characters.services.story_line import apply_line
from rules.engine.checks import Verdict
from rules.engine.errors import RuleError
from rules.engine.limits import MAX_HOURS, MAX_MONEY


class UndoForm(ActionForm):
    action = "undo"

    def perform(self, author: Author) -> str:
        return undo.undo_latest(self.character, author)


class RedoForm(ActionForm):
    action = "redo"

    def perform(self, author: Author) -> str:
        return redo.redo_latest(self.character, author)


class StoryLineForm(ActionForm):
    action = "line"

    line = story_line_field()

    def perform(self, author: Author) -> None:
        apply_line(self.character, author, self.cleaned_data["line"], confirmed=self.is_confirmed)


class SignedAmountForm(PanelForm):
    """An amount, with one button to take it off and another to add it."""

    ways: tuple[str, str] = ("Lose", "Gain")
    panel = "characters/panels/two_ways.html"

    way = forms.TypedChoiceField(choices=[(-1, ""), (1, "")], coerce=int, widget=forms.HiddenInput)

    @property
    def signed_amount(self) -> int:
        amount: int = self.cleaned_data["way"] * self.cleaned_data["amount"]
        return amount


class MoneyForm(SignedAmountForm):
    action, title, ways = "money", "Money", ("Spend", "Gain")

    amount = number_field("How much, ¥", 1, MAX_MONEY)
    reason = reason_field()

    def perform(self, author: Author) -> None:
        actions.change_money(
            self.character, author, self.signed_amount, self.cleaned_data["reason"]
        )


class TimeForm(SignedAmountForm):
    action, title, ways = "time", "Let time pass", ("Go on", "Rest")
    hint = "Rest counts only while it is unbroken."

    amount = number_field("Hours", 1, MAX_HOURS, initial=1)

    def perform(self, author: Author) -> None:
        hours = self.signed_amount
        actions.pass_time(self.character, author, abs(hours), resting=hours > 0)


class DiceTrayForm(PanelForm):
    action, title, button = "tray", "Dice tray", "Roll"
    hint = "Any code: 3D+2, 2d6+6, 1/2D, 1D(1-4) or %D."

    code = CodeField(initial="2D", label="Dice")
    reason = reason_field()

    def prepare(self) -> None:
        if not self.campaign.is_solo:
            self.hint += " The whole table sees it in the log."

    def perform(self, author: Author) -> None:
        actions.roll_dice(
            self.character, author, self.cleaned_data["code"], self.cleaned_data["reason"]
        )


class ConditionForm(PanelForm):
    action, title, button = "condition", "A condition", "Add it"
    hint = "It stays on the sheet until it is cured, and changes no number."

    name = name_field(label="Such as Poisoned")

    def perform(self, author: Author) -> None:
        actions.add_condition(self.character, author, self.cleaned_data["name"])


class CureForm(ActionForm):
    action = "cure"

    name = hidden_field()

    def perform(self, author: Author) -> None:
        actions.cure(self.character, author, self.cleaned_data["name"])


class NoteForm(RewritingForm):
    action, title, button = "note", "A note", "Save"
    version_of = VersionOf.NOBODY

    key = forms.SlugField(max_length=12, widget=draft_input())
    text = ProseField(label="What you have learned", max_length=NOTE_LENGTH, required=False)

    def prepare(self) -> None:
        super().prepare()
        self.initial["key"] = self.given("key") or new_key()
        self.hint = "Empty it to remove it." if self.initial["text"] else ""

    def perform(self, author: Author) -> None:
        data = self.cleaned_data
        notes.write_note(self.character, author, data["key"], data["text"], data["seen"])

    def stored_text(self) -> str:
        note: Any = self.character.notes.filter(key=self.given("key")).first()
        return note.text if note else ""


class AnswerCallForm(ActionForm):
    action = "answer"

    back = forms.CharField(required=False, widget=forms.HiddenInput)
    """The page on which the call was shown, if that is not the sheet."""

    def clean_back(self) -> str:
        path: str = self.cleaned_data["back"]
        return path if path.startswith("/") and url_has_allowed_host_and_scheme(path, None) else ""

    def perform(self, author: Author) -> str:
        call = self.character.called
        if call is None or call.result:
            raise RuleError("The referee is not waiting for a check.")
        game_of(self.campaign).roll_called(self.character, author, call)
        # Only the sheet offers to settle a tie.
        if self.character.called and self.character.called.result != Verdict.TIE:
            self.next_url = self.cleaned_data["back"]
        entry = latest_entry(self.character) if self.next_url else None
        return entry.summary if entry else ""
