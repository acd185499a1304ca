"""Fields that many forms share."""

from typing import Any

from django import forms

from characters.models.records import REASON_LENGTH
from rules.engine.codes import DieCode, parse_code
from rules.engine.items import DESCRIPTION_LENGTH
from rules.engine.limits import MAX_SCORE
from rules.engine.terms import Term
from rules.engine.words import NAME_LENGTH
from rules.models.fields import as_validation, validate_statistic


def name_field(**options: Any) -> forms.CharField:
    widget = forms.TextInput(attrs={"autocomplete": "off", "autocapitalize": "words"})
    return forms.CharField(max_length=NAME_LENGTH, widget=widget, **options)


def reason_field() -> forms.CharField:
    return forms.CharField(label="Why (optional)", max_length=REASON_LENGTH, required=False)


def story_line_field() -> forms.CharField:
    attrs = {"placeholder": "Brass key, 3 Meals, ¥15", "autocomplete": "off"}
    return forms.CharField(
        label="Gain or lose",
        max_length=REASON_LENGTH,
        widget=forms.TextInput(attrs),
        error_messages={"required": "Type what the story gives or takes, such as Brass key."},
    )


def hidden_field(**options: Any) -> forms.CharField:
    return forms.CharField(widget=forms.HiddenInput, **options)


def draft_input() -> forms.HiddenInput:
    """A hidden input that the browser keeps with a draft, to identify the text being edited."""
    return forms.HiddenInput(attrs={"data-draft": True})


def number_field(label: str, least: int = 0, most: int = MAX_SCORE, **options: Any) -> forms.Field:
    return forms.IntegerField(label=label, min_value=least, max_value=most, **options)


def term_field(terms: Any, blank: str = "", **options: Any) -> forms.TypedChoiceField:
    """A choice among engine terms. If `blank` is given, it labels an extra choice of None."""
    kind: type[Term] = type(next(iter(terms)))
    choices = [(term.value, term.label) for term in terms]
    if blank:
        choices.insert(0, ("", blank))
    # Each new form makes a deep copy of a list of choices, but not of a function.
    return forms.TypedChoiceField(
        choices=lambda: choices, coerce=kind, empty_value=None, required=not blank, **options
    )


def statistic_field(label: str, **options: Any) -> forms.Field:
    widget = forms.TextInput(attrs={"placeholder": "3D+1", "autocapitalize": "characters"})
    return forms.CharField(label=label, validators=[validate_statistic], widget=widget, **options)


class CodeField(forms.CharField):
    widget = forms.TextInput(attrs={"placeholder": "2D+1", "autocapitalize": "characters"})

    def clean(self, value: Any) -> DieCode | None:
        text = super().clean(value)
        return as_validation(lambda: parse_code(text)) if text else None


class ProseField(forms.CharField):
    """Several lines of text, with CRLF turned into LF.

    Browsers count a line break as one character towards `maxlength`, but send two.
    """

    widget = forms.Textarea(attrs={"rows": 5})

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


def description_field() -> forms.CharField:
    return forms.CharField(max_length=DESCRIPTION_LENGTH, required=False)
