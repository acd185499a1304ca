"""The form that takes an adventure's file."""

from django import forms

from haven.adventures.services import files
from haven.adventures.services.tables import site_tables
from rules.engine.adventures.book import AdventureError
from rules.engine.errors import RuleError


class AdventureFileForm(forms.Form):
    file = forms.FileField(
        label="A Markdown or Twine file, or a zip of one with its pictures",
        widget=forms.FileInput(attrs={"accept": ",".join([*files.TEXT_ENDINGS, ".zip"])}),
    )

    def read(self) -> files.Manuscript:
        return files.read_upload(self.cleaned_data["file"].read(files.MAX_BYTES + 1), site_tables)

    def refuse(self, error: RuleError) -> None:
        reasons = error.reasons if isinstance(error, AdventureError) else [str(error)]
        for reason in reasons:
            self.add_error(None, reason)
