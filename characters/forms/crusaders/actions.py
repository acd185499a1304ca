"""The forms that change a C&K character in play."""

from django import forms

from characters.forms.actions import SignedAmountForm
from characters.forms.fields import CodeField, name_field, number_field, reason_field, term_field
from characters.models import Character
from characters.pages.forms import PanelForm
from characters.services.crusaders import actions, checks
from characters.services.journal import Author
from rules.engine.limits import MAX_SCORE
from rules.engine.terms import Attribute, Source
from rules.services import tables


class HitPointsForm(SignedAmountForm):
    action, title, ways = "points", "Hit Points", ("Lose", "Regain")

    amount = number_field("How many", 1, initial=1)
    reason = reason_field()

    def perform(self, author: Author) -> None:
        actions.change_hit_points(
            self.character, author, self.signed_amount, self.cleaned_data["reason"]
        )


class FaithForm(PanelForm):
    action, title, button = "faith", "Move Faith", "Move it"
    hint = "Pick a deed, or give a change and a reason of your own. The deeds are examples only."

    deed = forms.ChoiceField(required=False)
    change = number_field("Or by", -MAX_SCORE, required=False)
    reason = reason_field()

    def prepare(self) -> None:
        self.deeds = {deed.name: deed.change for deed in tables.faith_deeds(self.campaign)}
        choices = [(name, f"{change:+} {name}") for name, change in self.deeds.items()]
        self.fields["deed"] = forms.ChoiceField(choices=[("", "–"), *choices], required=False)
        self.fields["reason"].label = "Because"

    def clean(self) -> None:
        data = self.cleaned_data
        data["change"] = data.get("change") or self.deeds.get(data.get("deed", ""))
        if not (data["change"] or self.errors):
            raise forms.ValidationError("Pick a deed, or say by how much Faith moves.")

    def perform(self, author: Author) -> str | None:
        self.apply(self.character, author)
        return None

    def apply(self, character: Character, author: Author) -> None:
        data = self.cleaned_data
        actions.change_faith(character, author, data["change"], data["reason"] or data["deed"])


class LevelForm(PanelForm):
    action, title, button = "level", "A new level", "Gain a level"
    hint = "It brings Hit Points, a skill pick and every trait that grows with level."

    reason = reason_field()

    def perform(self, author: Author) -> None:
        actions.gain_level(self.character, author, self.cleaned_data["reason"])


class PowerForm(PanelForm):
    action, title, button = "power", "A new gift or power", "Add it"
    hint = "Every power names its source. No player character has a demonic one."

    name = name_field()
    source = term_field(Source)
    attribute = term_field(Attribute, label="It rolls")
    use = forms.CharField(label="What it does", max_length=300, required=False)
    heals = CodeField(label="Heals, each level", required=False)

    def perform(self, author: Author) -> None:
        data = self.cleaned_data
        actions.grant_power(
            self.character,
            author,
            data["name"],
            data["source"],
            data["attribute"],
            use=data["use"],
            heals=str(data["heals"] or ""),
        )


class IllusionForm(PanelForm):
    action, title, button = "illusion", "Make an illusion", "Make it"
    hint = "What you spend comes back with the next day."

    size = number_field("Square feet", 1, initial=1)

    def perform(self, author: Author) -> None:
        checks.make_illusion(self.character, author, self.cleaned_data["size"])
