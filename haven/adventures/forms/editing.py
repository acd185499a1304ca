"""The editor's text, and the form that sets up a trial."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.db.models import QuerySet

from characters.models import Character
from haven.adventures.services.games import GAMES
from haven.adventures.services.trials import Start
from rules.engine.adventures.parsing.source import MAX_SECTIONS
from rules.engine.adventures.writing.merging import Seen
from rules.engine.adventures.writing.outline import Outline, Piece
from rules.engine.limits import MAX_SCORE
from rules.engine.terms import Game, Score

MAX_WHOLE = 500_000
"""In characters. A longer book is edited by sections, since Django takes only so large a post."""


def as_field(seen: Seen) -> str:
    return " ".join(f"{address}:{stamp}" for address, stamp in seen)


class TextForm(forms.Form):
    """A section's text under its `heading`; or without one, the opening or the whole book."""

    heading = forms.CharField(required=False, strip=False)
    seen = forms.CharField(required=False)
    submission = forms.CharField(required=False)
    text = forms.CharField(label="The text", required=False, strip=False)

    def clean_seen(self) -> Seen:
        pairs = (
            each.rpartition(":") for each in self.cleaned_data["seen"].split()[: MAX_SECTIONS + 1]
        )
        return [(address, stamp) for address, _, stamp in pairs]

    @property
    def pieces(self) -> Sequence[Piece]:
        heading, text = self.cleaned_data["heading"], self.cleaned_data["text"]
        outline = Outline(f"{heading}\n{text}" if heading else text)
        return outline.pieces if outline.pieces[0].text or not heading else outline.sections


class TrialForm(forms.Form):
    hero = forms.ChoiceField(label="Who plays")
    holdings = forms.CharField(
        label="Also has", required=False, max_length=500, help_text="Such as: Sword, 2 Meals, ¥20"
    )
    codewords = forms.CharField(required=False, max_length=500, help_text="Such as: RAVEN, ALARM 2")

    def __init__(self, game: Game, own: QuerySet[Character], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        fit = own.filter(campaign__game=game, finished=True, deleted=False).order_by("-changed_at")
        self.own = {str(each.pk): each for each in fit}
        choices = [("dice", "One whom the dice make, with gear")]
        choices += ((pk, f"A copy of {each}") for pk, each in self.own.items())
        if middling := GAMES[game].rolled_scores:
            choices.insert(0, ("typed", "A hero with the scores below"))
            for score, usual in middling.items():
                self.fields[score.value] = forms.IntegerField(
                    label=score.label, initial=usual, min_value=1, max_value=MAX_SCORE
                )
        self.fields["hero"] = forms.ChoiceField(label="Who plays", choices=choices)
        self.order_fields(["hero", *Score])

    def start_at(self, section: str) -> Start:
        data = self.cleaned_data
        return Start(
            section=section,
            scores={score: data[score] for score in Score} if data["hero"] == "typed" else {},
            model=self.own.get(data["hero"]),
            holdings=" ".join(data["holdings"].split()),
            codewords=" ".join(data["codewords"].split()),
        )
