"""The forms that save a bookmark and return to one."""

from django import forms

from characters.forms.fields import hidden_field
from characters.pages.forms import ActionForm
from characters.services import bookmarks
from characters.services.journal import Author


class BookmarkForm(ActionForm):
    action = "bookmark"

    def perform(self, author: Author) -> str | None:
        bookmarks.save_bookmark(self.character, author)
        return None


class ReturnToBookmarkForm(ActionForm):
    action = "go_back"

    key = hidden_field()
    remove = forms.BooleanField(required=False)

    def perform(self, author: Author) -> None:
        key = self.cleaned_data["key"]
        if self.cleaned_data["remove"]:
            bookmarks.remove_bookmark(self.character, author, key)
        else:
            bookmarks.return_to_bookmark(self.character, author, key)
