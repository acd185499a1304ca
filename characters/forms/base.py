"""A form that does one thing to a character, through a service."""

from abc import abstractmethod
from typing import Any, ClassVar

from django import forms

from characters.models import Character
from characters.services.journal import Author, StaleError
from haven.accounts.models import User
from rules.engine.errors import RuleError


class ActionForm(forms.Form):
    action: ClassVar[str]
    """Tells it from the other forms that post to the same page."""

    version = forms.IntegerField(
        widget=forms.HiddenInput,
        error_messages=dict.fromkeys(["required", "invalid"], str(StaleError())),
    )

    def __init__(self, character: Character, data: Any = None, **kwargs: Any) -> None:
        super().__init__(data, auto_id=f"{self.action}-%s", label_suffix="", **kwargs)
        self.character = character
        self.next_url = ""
        self.report = ""
        self.prepare()

    def prepare(self) -> None:
        """Fit the fields to the character."""

    @abstractmethod
    def perform(self, author: Author) -> str | None:
        """Call the service. What it returns is told to the player."""

    def attempt(self, user: User) -> bool:
        """Perform the action, or add the reason why not to the form's errors."""
        if not self.is_valid():
            return False
        try:
            self.report = self.perform(Author(user, self.cleaned_data.get("version"))) or ""
        except RuleError as error:
            # The rows were rolled back, but not the objects in memory.
            self.character.refresh_from_db()
            self.refuse(error)
            return False
        return True

    def refuse(self, error: RuleError) -> None:
        self.add_error(None, str(error))

    @property
    def complaints(self) -> list[str]:
        """Every error, each with the label of its field."""
        labels = {field.name: f"{field.label}: " for field in self.visible_fields()}
        return [
            f"{labels.get(name, '')}{error}"
            for name, errors in self.errors.items()
            for error in errors
        ]


class ProseField(forms.CharField):
    """Several lines of text. Browsers count a line break as one letter, and send two."""

    widget = forms.Textarea(attrs={"rows": 5})

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")
