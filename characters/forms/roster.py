from django import forms
from django.urls import reverse

from characters.forms.base import ActionForm
from characters.services import roster
from characters.services.journal import Author
from characters.services.transfer import copying
from rules.engine.terms import Game


class NewCharacterForm(forms.Form):
    game = forms.ChoiceField(choices=Game.choices())
    surprise = forms.BooleanField(required=False)
    token = forms.UUIDField(required=False)


class CopyForm(ActionForm):
    action, costly = "copy", True

    token = forms.UUIDField(widget=forms.HiddenInput)

    def perform(self, author: Author) -> str:
        copy = copying.copy_character(self.character, author, self.cleaned_data["token"])
        self.next_url = copy.get_absolute_url()
        return f"This is the copy. {self.character} is unchanged."


class DeleteForm(ActionForm):
    action = "delete"

    def perform(self, author: Author) -> str:
        roster.delete_character(self.character, author)
        self.next_url = reverse("home")
        return f"Deleted {self.character}. You can undo that under “Deleted characters”."


class ImportForm(forms.Form):
    file = forms.FileField(
        label="Character file", widget=forms.FileInput(attrs={"accept": ".json"})
    )
    token = forms.UUIDField(required=False, widget=forms.HiddenInput)
