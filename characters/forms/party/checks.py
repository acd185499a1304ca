"""The forms by which a referee calls for a check, and withdraws the call."""

from django import forms

from characters.forms.fields import number_field
from characters.forms.party.grants import PartyForm
from characters.models import Character
from characters.services.games import game_of
from characters.services.journal import Author
from characters.services.party import checks
from rules.engine.limits import MAX_SCORE
from rules.engine.words import listed


class CallForm(PartyForm):
    action, title, button = "call", "Call for a check", "Call for it"
    reaches_the_absent = False

    def prepare(self) -> None:
        super().prepare()
        game = game_of(self.campaign)
        subjects = game.check_subjects(self.campaign)
        self.fields["subject"] = forms.ChoiceField(label="Of", choices=[(s, s) for s in subjects])
        if game.DIFFICULTY_HINT:
            self.fields["against"] = number_field("To beat", 0, MAX_SCORE, initial=10)
            self.hint = game.DIFFICULTY_HINT
        self.fields["secret"] = forms.BooleanField(
            label="Roll it for them, in secret", required=False
        )

    def apply(self, character: Character, author: Author) -> None:
        data = self.cleaned_data
        checks.call_for_check(character, author, data["subject"], data.get("against", 0))

    def perform(self, author: Author) -> str:
        data = self.cleaned_data
        if not data["secret"]:
            return super().perform(author)
        checks.check_in_secret(
            self.campaign, author, data["who"], data["subject"], data.get("against", 0)
        )
        return str(self.campaign.secrets.first())


class WithdrawCallForm(PartyForm):
    action, panel = "uncall", ""

    def apply(self, character: Character, author: Author) -> None:
        checks.withdraw_call(character, author)

    def perform(self, author: Author) -> str:
        super().perform(author)
        return f"The call is withdrawn for {listed(self.cleaned_data['who'])}."
