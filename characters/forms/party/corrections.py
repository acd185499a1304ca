"""The form by which a referee sets any number on a sheet."""

import re

from django import forms

from characters.forms.fields import reason_field
from characters.pages.forms import PanelForm, VersionOf
from characters.services.journal import Author
from characters.services.party import corrections, queries
from rules.engine.codes import parse_pips
from rules.engine.errors import RuleError
from rules.engine.words import with_hyphens


class CorrectForm(PanelForm):
    action, button = "correct", "Correct it"
    version_of = VersionOf.MEMBER

    number = forms.ChoiceField()
    value = forms.CharField(label="Should be", max_length=12)
    reason = reason_field()

    def prepare(self) -> None:
        everyone = queries.playing_characters(self.campaign)
        self.fields["who"] = forms.ModelChoiceField(everyone, widget=forms.HiddenInput)
        who = next((each for each in everyone if str(each.pk) == self.given("who")), None)
        self.title = f"Correct {who}"
        self.numbers = corrections.numbers_of(who) if who else {}
        choices = [(name, f"{n.label}: {n.show()}") for name, n in self.numbers.items()]
        self.fields["number"] = forms.ChoiceField(choices=choices)

    def perform(self, author: Author) -> str:
        data = self.cleaned_data
        text, number = with_hyphens(data["value"]), self.numbers[data["number"]]
        if not (number.in_pips or re.fullmatch(r"-?[0-9]+", text)):
            raise RuleError(f"{number.label} is a whole number, not “{text}”.")
        value = parse_pips(text) if number.in_pips else int(text)
        corrections.correct_number(data["who"], author, data["number"], value, data["reason"])
        return f"{data['who']}: {number.label} is now {number.show(value)}."
