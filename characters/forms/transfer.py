"""The forms that copy and import a character."""

from django import forms

from characters.pages.forms import ActionForm, VersionOf
from characters.services.journal import Author
from characters.services.transfer import copying


class CopyForm(ActionForm):
    action, costly = "copy", True
    version_of = VersionOf.NOBODY

    token = forms.UUIDField(widget=forms.HiddenInput)

    def perform(self, author: Author) -> str:
        copy = copying.copy_character(self.character, author, self.cleaned_data["token"])
        self.next_url = copy.get_absolute_url()
        return f"This is the copy. {self.character} is unchanged."


class ImportForm(forms.Form):
    file = forms.FileField(
        label="Character file", widget=forms.FileInput(attrs={"accept": ".json"})
    )
    token = forms.UUIDField(required=False, widget=forms.HiddenInput)
