"""The forms that start and delete a character."""

from django import forms
from django.urls import reverse

from characters.pages.forms import ActionForm
from characters.services import roster
from characters.services.journal import Author
from rules.engine.terms import Game


class NewCharacterForm(forms.Form):
    game = forms.ChoiceField(choices=Game.choices())
    surprise = forms.BooleanField(required=False)
    token = forms.UUIDField(required=False)


class DeleteForm(ActionForm):
    action = "delete"

    def perform(self, author: Author) -> str:
        roster.delete_character(self.character, author)
        self.next_url = reverse("home")
        return f"Deleted {self.character}. You can undo that under “Deleted characters”."
