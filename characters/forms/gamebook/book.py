"""The forms for a reader's book and trail."""

from django import forms

from characters.forms.details import MergingForm
from characters.pages.forms import ActionForm
from characters.services.gamebook import book
from characters.services.journal import Author


class BookForm(MergingForm):
    action, title, button = "book", "Your book", "Save"

    book = forms.CharField(label="Its name", max_length=200, required=False)

    def edits(self) -> list[str]:
        return ["book"]


class SectionForm(ActionForm):
    action = "section"

    number = forms.CharField(label="Section", max_length=12)

    def perform(self, author: Author) -> None:
        book.turn_to(self.character, author, self.cleaned_data["number"])
