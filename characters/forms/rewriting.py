"""The base of a form that rewrites a text which somebody else may rewrite meanwhile."""

from abc import abstractmethod
from typing import ClassVar

from django import forms

from characters.forms.fields import draft_input
from characters.pages.forms import PanelForm
from characters.services.details import ConflictError, fingerprint
from rules.engine.errors import RuleError


class RewritingForm(PanelForm):
    """It is refused once if the text has changed since it was opened, and keeps what was typed."""

    text_field: ClassVar[str] = "text"

    seen = forms.CharField(widget=draft_input())

    @abstractmethod
    def stored_text(self) -> str: ...

    def prepare(self) -> None:
        text = self.stored_text()
        self.initial.update({self.text_field: text, "seen": fingerprint(text)})

    def refuse(self, error: RuleError) -> None:
        super().refuse(error)
        if isinstance(error, ConflictError):
            self.amend(seen=fingerprint(self.stored_text()))
