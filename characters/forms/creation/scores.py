"""The forms that set a Gamebook hero's attributes."""

from django import forms

from characters.forms.fields import name_field
from characters.pages.forms import ActionForm
from characters.services.creation.scores import roll_scores, type_scores
from characters.services.journal import Author
from rules.engine.limits import MAX_SCORE
from rules.engine.terms import Score


class RollScoresForm(ActionForm):
    action = "roll"

    name = name_field(label="Your hero's name")

    def perform(self, author: Author) -> None:
        roll_scores(self.character, author, self.cleaned_data["name"])


class TypeScoresForm(ActionForm):
    action = "type"

    name = name_field(label="Name on the sheet")

    def prepare(self) -> None:
        self.initial["name"] = self.character.name
        for score in Score:
            self.fields[score.value] = forms.IntegerField(
                label=score.label,
                min_value=1,
                max_value=MAX_SCORE,
                initial=getattr(self.character.hero, score) or None,
            )

    def perform(self, author: Author) -> None:
        scores = {score: self.cleaned_data[score] for score in Score}
        type_scores(self.character, author, self.cleaned_data["name"], scores)
