"""The forms that finish a character."""

from contextlib import suppress

from django import forms

from characters.forms.crusaders.details import CrusaderDetailsForm
from characters.pages.forms import ActionForm
from characters.services.creation import drafts
from characters.services.journal import Author
from characters.services.stories import place_to_play
from haven.accounts.models import User
from rules.engine.errors import RuleError


class LastDetailsForm(CrusaderDetailsForm):
    """The wizard's last step. The details are saved even if the character cannot be finished."""

    panel = ""
    finish = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def prepare(self) -> None:
        super().prepare()
        self.fields["name"].required = not self.is_bound or "finish" in self.data

    def attempt(self, user: User) -> bool:
        if self.is_valid() and self.cleaned_data["finish"]:
            # Save the details in their own transaction, so that a refusal to finish keeps them.
            # If they are refused too, the attempt below says why.
            with suppress(RuleError):
                super().perform(Author(user))
                self.accept_as_seen(self.edits())
        return super().attempt(user)

    def perform(self, author: Author) -> str | None:
        super().perform(author)
        if not self.cleaned_data["finish"]:
            return None
        drafts.finish_character(self.character, Author(author.user))
        self.next_url = place_to_play(self.character)
        return f"{self.character} is ready to play."


class FinishForm(ActionForm):
    action = "finish"

    def perform(self, author: Author) -> str:
        drafts.finish_character(self.character, author)
        self.next_url = place_to_play(self.character)
        return f"{self.character} is ready to play."
