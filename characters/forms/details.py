"""The forms that edit a character's name, size, languages and history."""

from abc import abstractmethod
from contextlib import suppress
from typing import Any

from django import forms

from characters.forms.base import PanelForm
from characters.forms.fields import ProseField, draft_input, name_field
from characters.models.character import HISTORY_LENGTH
from characters.services import details
from characters.services.creation import drafts
from characters.services.crusaders.sheet import CrusaderSheet
from characters.services.journal import Author
from haven.accounts.models import User
from rules.engine.errors import RuleError
from rules.services import tables

INCHES_PER_FOOT = 12


class MergingForm(PanelForm):
    """Carries a fingerprint of each value that it was opened with, in place of a version."""

    def prepare(self) -> None:
        self.fields["version"].required = False
        for name in self.edits():
            value = details.detail(self.character, name)
            self.initial.update({name: value, f"seen_{name}": details.fingerprint(value)})
            self.fields[f"seen_{name}"] = forms.CharField(widget=draft_input(), required=False)

    @abstractmethod
    def edits(self) -> list[str]: ...

    def perform(self, author: Author) -> str | None:
        data = self.cleaned_data
        seen = {name: data[f"seen_{name}"] for name in self.edits() if data[f"seen_{name}"]}
        values = {name: data[name] for name in self.edits()}
        details.edit_details(self.character, author, values, seen)
        return None

    def refuse(self, error: RuleError) -> None:
        """Once he has been told of a conflict, saving again means that he wants his own text."""
        super().refuse(error)
        if isinstance(error, details.ConflictError):
            self.accept_as_seen(error.fields)

    def accept_as_seen(self, names: list[str]) -> None:
        """When the form is shown again, it counts as opened with these fields' present values."""
        for name in names:
            value = details.detail(self.character, name)
            self.amend(**{f"seen_{name}": details.fingerprint(value)})


class BookForm(MergingForm):
    action, title, button = "book", "Your book", "Save"

    book = forms.CharField(label="Its name", max_length=200, required=False)

    def edits(self) -> list[str]:
        return ["book"]


class DetailsForm(MergingForm):
    action, title, button = "details", "Name and details", "Save"

    name = name_field()
    gender = name_field(required=False)
    player = name_field(required=False, label="Player's name")
    history = ProseField(max_length=HISTORY_LENGTH, required=False, help_text="It may stay blank.")

    def edits(self) -> list[str]:
        return ["name", "gender", "player", "history"]


class CrusaderDetailsForm(DetailsForm):
    panel = "characters/panels/details.html"

    feet = forms.IntegerField(label="Height, ft", min_value=0, max_value=999, required=False)
    inches = forms.IntegerField(label="and inches", min_value=0, max_value=999, required=False)
    weight = forms.IntegerField(label="Weight, lb", min_value=1, max_value=10**6, required=False)
    languages = forms.MultipleChoiceField(widget=forms.CheckboxSelectMultiple, required=False)

    def prepare(self) -> None:
        super().prepare()
        stats, build = self.character.crusader, CrusaderSheet(self.character).build
        if stats.height:
            self.initial["feet"], self.initial["inches"] = divmod(stats.height, INCHES_PER_FOOT)
        spoken = dict.fromkeys([*tables.languages(self.campaign), *stats.languages])
        choices = [(name, name) for name in spoken if name not in build.native_languages]
        self.fields["languages"].choices = choices  # type: ignore[attr-defined]
        self.initial["languages"] = list(stats.languages)

    def edits(self) -> list[str]:
        return [*super().edits(), *details.SIZE_AND_SPEECH]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        data["height"] = (data.get("feet") or 0) * INCHES_PER_FOOT + (
            data.get("inches") or 0
        ) or None
        data["languages"] = tuple(dict.fromkeys(data.get("languages", ())))
        return data


class LastDetailsForm(CrusaderDetailsForm):
    """The wizard's last step. The details stay saved even if he cannot finish yet."""

    panel = ""
    finish = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def prepare(self) -> None:
        super().prepare()
        self.fields["name"].required = not self.is_bound or "finish" in self.data

    def attempt(self, user: User) -> bool:
        if self.is_valid() and self.cleaned_data["finish"]:
            # In a transaction of their own. If they are refused, the attempt below says why.
            with suppress(RuleError):
                super().perform(Author(user))
                self.accept_as_seen(self.edits())
        return super().attempt(user)

    def perform(self, author: Author) -> str | None:
        super().perform(author)
        if not self.cleaned_data["finish"]:
            return None
        drafts.finish_character(self.character, Author(author.user))
        self.next_url = self.character.get_absolute_url()
        return f"{self.character} is ready to play."
