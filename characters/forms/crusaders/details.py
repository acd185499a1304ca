"""The form that edits a C&K character's details, size and languages."""

from typing import Any

from django import forms

from characters.forms.details import DetailsForm
from characters.services import details
from characters.services.crusaders.sheet import CrusaderSheet
from rules.services import tables

INCHES_PER_FOOT = 12


class CrusaderDetailsForm(DetailsForm):
    panel = "characters/panels/details.html"

    feet = forms.IntegerField(label="Height, ft", min_value=0, max_value=999, required=False)
    inches = forms.IntegerField(label="and inches", min_value=0, max_value=999, required=False)
    weight = forms.IntegerField(label="Weight, lb", min_value=1, max_value=10**6, required=False)
    languages = forms.MultipleChoiceField(widget=forms.CheckboxSelectMultiple, required=False)

    def prepare(self) -> None:
        super().prepare()
        stats, build = self.character.crusader, CrusaderSheet(self.character).build
        if stats.height:
            self.initial["feet"], self.initial["inches"] = divmod(stats.height, INCHES_PER_FOOT)
        spoken = dict.fromkeys([*tables.languages(self.campaign), *stats.languages])
        choices = [(name, name) for name in spoken if name not in build.native_languages]
        self.fields["languages"].choices = choices  # type: ignore[attr-defined]
        self.initial["languages"] = list(stats.languages)

    def edits(self) -> list[str]:
        return [*super().edits(), *details.SIZE_AND_SPEECH]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        height = (data.get("feet") or 0) * INCHES_PER_FOOT + (data.get("inches") or 0)
        data["height"] = height or None
        data["languages"] = tuple(dict.fromkeys(data.get("languages", ())))
        return data
