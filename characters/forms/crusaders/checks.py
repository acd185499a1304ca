"""The forms for a C&K character's rolls against a difficulty or an opposing roll."""

from typing import Any

from django import forms

from characters.forms.fields import hidden_field, statistic_field, term_field
from characters.pages.forms import PanelForm
from characters.services.crusaders import checks
from characters.services.crusaders.sheet import CrusaderSheet
from characters.services.journal import Author
from characters.services.party import queries
from rules.engine.background import RESISTED
from rules.engine.checks import DIFFICULTIES
from rules.engine.codes import parse_code, parse_pips
from rules.engine.derived import Derived
from rules.engine.terms import Attribute
from rules.models.fields import as_validation


class AgainstField(forms.CharField):
    """A number to beat, or the dice of an opposing roll."""

    widget = forms.TextInput(attrs={"placeholder": "12, or 3D+1", "autocapitalize": "characters"})

    def clean(self, value: Any) -> checks.Against | None:
        text: str = super().clean(value)
        if text.isascii() and text.isdigit():
            return int(text)
        return as_validation(lambda: parse_code(text)) if text else None


class ContestForm(PanelForm):
    panel = "characters/panels/contest.html"
    difficulties = DIFFICULTIES
    rating: Derived | None = None

    difficulty = forms.IntegerField(required=False, widget=forms.HiddenInput)
    against = AgainstField(label="Or beat", max_length=12, required=False)

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("difficulty") is not None:
            data["against"] = data["difficulty"]
        elif data.get("against", 0) is None:
            self.add_error("against", "Pick a difficulty, or type a number or the opposing dice.")


class CheckForm(ContestForm):
    action = "check"

    subject = hidden_field()

    def prepare(self) -> None:
        self.title = f"{self.given('subject')} check"
        self.rating = checks.check_ratings(CrusaderSheet(self.character)).get(self.given("subject"))

    def perform(self, author: Author) -> None:
        data = self.cleaned_data
        checks.roll_check(self.character, author, data["subject"], data["against"])


class GiftForm(ContestForm):
    action = "gift"

    subject = hidden_field()

    def prepare(self) -> None:
        self.title = self.given("subject")
        for gift, rating, _ in CrusaderSheet(self.character).gift_lines:
            if gift.name == self.title:
                self.rating, self.hint = rating, gift.use
                if gift.heals and not self.campaign.is_solo:
                    self.fields["patient"] = forms.ModelChoiceField(
                        queries.companions(self.character),
                        empty_label="Myself",
                        label="Heal",
                        required=False,
                    )

    def perform(self, author: Author) -> None:
        data = self.cleaned_data
        checks.use_gift(
            self.character, author, data["subject"], data["against"], data.get("patient")
        )


class CounterRollForm(ContestForm):
    action, title = "counter", "Counter-roll"
    hint = "Your race's resistance and your Faith are added."
    field_order = ["effect", "attribute"]

    effect = forms.ChoiceField(
        label="Against", choices=[(name, name.capitalize()) for name in RESISTED]
    )
    attribute = term_field(Attribute, label="With", initial=Attribute.PERCEPTION.value)

    def perform(self, author: Author) -> None:
        data = self.cleaned_data
        checks.roll_counter(
            self.character, author, data["effect"], data["attribute"], data["against"]
        )


class SeeThroughForm(PanelForm):
    action, title, button = "see_through", "Seeing through an illusion", "Roll"
    hint = "The observer has a 10% chance for each whole die of Perception."

    perception = statistic_field("The observer's Perception")

    def prepare(self) -> None:
        self.initial["perception"] = "3D"

    def perform(self, author: Author) -> None:
        checks.try_to_see_through(
            self.character, author, parse_pips(self.cleaned_data["perception"])
        )
