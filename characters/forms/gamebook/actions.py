"""The forms for a Gamebook hero's checks, points, curses and training."""

from characters.forms.actions import SignedAmountForm
from characters.forms.fields import name_field, number_field, reason_field, term_field
from characters.pages.forms import ActionForm, PanelForm
from characters.services.gamebook import actions, checks
from characters.services.gamebook.checks import TESTED
from characters.services.journal import Author
from rules.engine.recovery import Curse, Limit
from rules.engine.terms import Score


class CheckForm(ActionForm):
    action = "check"

    score = term_field(TESTED)

    def perform(self, author: Author) -> None:
        checks.check_score(self.character, author, self.cleaned_data["score"])


class AcceptForm(ActionForm):
    action = "accept"

    def perform(self, author: Author) -> None:
        checks.accept_failure(self.character, author)


class PointsForm(SignedAmountForm):
    action, title = "points", "Lose or gain points"

    score = term_field(Score, label="Of")
    amount = number_field("Points", 1, initial=1)
    limit = term_field(Limit, label="The story says", initial=Limit.KEEP.value)
    reason = reason_field()

    def perform(self, author: Author) -> None:
        data = self.cleaned_data
        actions.change_score(
            self.character, author, data["score"], self.signed_amount, data["limit"], data["reason"]
        )


class CurseForm(PanelForm):
    action, title, button = "curse", "A curse or grave injury", "Take it"
    hint = "Nothing brings these points back until it is cured."

    name = name_field(label="Its cause")
    score = term_field((*TESTED, Score.LIFE), label="It lowers")
    points = number_field("By", 1, initial=1)

    def perform(self, author: Author) -> None:
        data = self.cleaned_data
        actions.add_curse(
            self.character, author, Curse(data["name"], data["score"], data["points"])
        )


class TrainingForm(PanelForm):
    action, title, button = "training", "Unarmed training", "Save"
    hint = "Bare hands do 1, or more with special training."

    damage = number_field("Damage with bare hands", 1)

    def prepare(self) -> None:
        self.initial["damage"] = self.character.hero.unarmed_damage

    def perform(self, author: Author) -> None:
        actions.record_training(self.character, author, self.cleaned_data["damage"])
