"""The forms that start an adventure, from a file or from nothing."""

from collections.abc import Sequence

from django import forms

from haven.adventures.services import files
from haven.adventures.services.tables import tables_for
from rules.engine.adventures.book import AdventureError
from rules.engine.adventures.parsing.header import MAX_TITLE
from rules.engine.errors import RuleError
from rules.engine.terms import Game
from rules.models import Campaign


class AdventureFileForm(forms.Form):
    file = forms.FileField(
        label="The file",
        help_text="Markdown, Magebook or Twine; a numbered book as text, Word, HTML or PDF; "
        "or a zip of one with its pictures.",
        widget=forms.FileInput(attrs={"accept": ",".join([*files.TEXT_ENDINGS, ".zip"])}),
    )

    def read(self, campaign: Campaign | None) -> files.Manuscript:
        data = self.cleaned_data["file"].read(files.MAX_BYTES + 1)
        return files.read_upload(data, tables_for(campaign))


class NewAdventureForm(forms.Form):
    title = forms.CharField(max_length=MAX_TITLE)
    game = forms.ChoiceField(
        choices=Game.choices(), initial=Game.GAMEBOOK.value, widget=forms.RadioSelect
    )


def reasons_of(error: RuleError) -> Sequence[str]:
    return error.reasons if isinstance(error, AdventureError) else [str(error)]
