"""The forms that edit a character's name, size, languages and history."""

from abc import abstractmethod

from django import forms

from characters.forms.fields import ProseField, draft_input, name_field
from characters.models.character import HISTORY_LENGTH
from characters.pages.forms import PanelForm, VersionOf
from characters.services import details
from characters.services.journal import Author
from rules.engine.errors import RuleError


class MergingForm(PanelForm):
    """A form that detects conflicting edits field by field.

    In place of a version, it carries a fingerprint of each value that it was opened with.
    """

    version_of = VersionOf.NOBODY

    def prepare(self) -> None:
        for name in self.edits():
            value = details.get_detail(self.character, name)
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
        """Show the error. After a conflict, saving again overwrites the other edit."""
        super().refuse(error)
        if isinstance(error, details.ConflictError):
            self.accept_as_seen(error.fields)

    def accept_as_seen(self, names: list[str]) -> None:
        """Mark these fields' stored values as seen, so that the next save does not conflict."""
        for name in names:
            value = details.get_detail(self.character, name)
            self.amend(**{f"seen_{name}": details.fingerprint(value)})


class DetailsForm(MergingForm):
    action, title, button = "details", "Name and details", "Save"

    name = name_field()
    gender = name_field(required=False)
    player = name_field(required=False, label="Player's name")
    history = ProseField(max_length=HISTORY_LENGTH, required=False, help_text="It may stay blank.")

    def edits(self) -> list[str]:
        return ["name", "gender", "player", "history"]
