"""The forms that bring an ally into a fight, and say who plays them."""

from typing import Any

from django import forms

from characters.forms.fields import ProseField
from characters.services.journal import Author
from combat.forms.paste import EXAMPLES
from combat.forms.rulings import RulingForm
from combat.models.fights import is_character
from combat.services import bestiary, refereeing
from rules.engine import rulings
from rules.engine.errors import RuleError, UnconfirmedError
from rules.engine.fight.allies import Ally
from rules.engine.fight.choices import Controller
from rules.engine.stat_blocks.reader import read_stat_blocks
from rules.engine.stat_blocks.reading import label_of
from rules.engine.terms import Game


class AllyForm(RulingForm):
    def player_field(self) -> forms.ChoiceField:
        here = (f for f in self.fight.state.fighters if is_character(f.id) and not f.gone)
        players = [] if self.campaign.is_solo else [(f.id, f"{f.name}'s player") for f in here]
        choices = [(Controller.HAVEN.value, "Haven"), (Controller.REFEREE.value, "Me"), *players]
        return forms.ChoiceField(label="Played by", choices=choices)


class BringInAllyForm(AllyForm):
    action, title, button = "ally", "Bring in an ally", "Bring in"

    listed = forms.ChoiceField(label="From the list of foes", required=False)
    typed = ProseField(label="Or as a stat block", required=False)

    def prepare(self) -> None:
        self.rows = {str(row.pk): row for row in bestiary.foes_for(self.campaign)}
        listed: Any = self.fields["listed"]
        listed.choices = [("", "—"), *((key, row.name) for key, row in self.rows.items())]
        example = EXAMPLES[Game(self.campaign.game)].partition(":")[2]
        self.fields["typed"].widget.attrs |= {"rows": 2, "placeholder": f"Monk:{example}"}
        self.fields["played_by"] = self.player_field()

    def perform(self, author: Author) -> None:
        ally, played_by = self._ally(), self.cleaned_data["played_by"]
        refereeing.apply_ruling(self.fight, author, rulings.bring_in_ally, ally, played_by)

    def _ally(self) -> Ally:
        listed, typed = self.cleaned_data["listed"], self.cleaned_data["typed"]
        if bool(listed) == bool(typed):
            raise RuleError("Pick an ally from the list or type one in, and not both.")
        if listed:
            return self.rows[listed].spec()
        reading = read_stat_blocks(typed)
        if reading.game != self.campaign.game:
            raise RuleError(f"Those are {reading.game.label} numbers, and the games never meet.")
        if len(reading.foes) > 1:
            raise RuleError("Bring in one ally at a time.")
        if not self.campaign.is_gamebook and (lacks := reading.lacks(self.fight.state.system)):
            raise RuleError(f"{reading.names[0]} has no {label_of(lacks[0][1])}.")
        if reading.notes and not self.is_confirmed:
            raise UnconfirmedError(" ".join(reading.notes), "Bring them in all the same")
        return reading.encounter().foes[0]


class HandOverAllyForm(AllyForm):
    action, title = "hand_over", "Who plays an ally"

    def prepare(self) -> None:
        allies = (f for f in self.fight.state.fighters if f.is_ally and not f.gone)
        self.fields["who"] = forms.ChoiceField(
            label="Ally", choices=[(f.id, f.name) for f in allies]
        )
        self.fields["played_by"] = self.player_field()

    def perform(self, author: Author) -> None:
        self.rule(author, rulings.hand_over_ally, self.cleaned_data["played_by"])
