"""The forms with which a referee gives, lifts and keeps a fighter's conditions."""

from django import forms

from characters.forms.fields import name_field, number_field
from characters.services.journal import Author
from combat.forms.rulings import RulingForm
from rules.engine import rulings
from rules.engine.abilities import MAX_TURNS, Condition, CounterRoll, State
from rules.engine.fight.fighter import Fighter
from rules.widgets import SuggestingInput


class ConditionForm(RulingForm):
    action, title, button = "afflict", "Conditions", "Give it"
    panel = "combat/conditions.html"

    name = name_field(label="Condition")
    turns = number_field("Turns (blank: the fight)", 1, MAX_TURNS, required=False)
    points = number_field("Poison's loss, or charm's difficulty", 1, required=False)

    def prepare(self) -> None:
        super().prepare()
        if self.campaign.is_gamebook:
            self.hint = "It is a label, and stays on the sheet until it is lifted."
            del self.fields["turns"], self.fields["points"]
        else:
            self.hint = (
                "Afraid, stunned, asleep, poisoned and charmed have rules. Others are labels."
            )
            self.fields["name"].widget = SuggestingInput([state.label for state in State])

    @property
    def afflicted(self) -> list[Fighter]:
        here = (fighter for fighter in self.fight.state.fighters if not fighter.gone)
        return [each for each in here if each.conditions or getattr(each, "timed", ())]

    def clean(self) -> None:
        data = self.cleaned_data
        if "points" not in data or "name" not in data:
            return
        needed = {State.POISONED: "what it takes each turn", State.CHARMED: "the number to beat"}
        need = needed.get(data["name"].lower())
        if need and not data["points"]:
            self.add_error("points", f"Say {need}.")
        elif data["points"] and not need:
            self.add_error("points", "Only Poisoned and Charmed have this number.")

    def perform(self, author: Author) -> None:
        data = self.cleaned_data
        name, points = data["name"][0].upper() + data["name"][1:], data.get("points") or 0
        if name.lower() == State.CHARMED:
            condition = Condition(name, data.get("turns"), repeat=CounterRoll("charm", points))
        else:
            condition = Condition(name, data.get("turns"), points)
        self.rule(author, rulings.give_condition, condition)


class LiftConditionForm(RulingForm):
    action, title = "lift", "Lift or keep a condition"

    name = forms.CharField()
    keep = forms.BooleanField(required=False)

    def perform(self, author: Author) -> None:
        data = self.cleaned_data
        ruling = rulings.keep_condition if data["keep"] else rulings.lift_condition
        self.rule(author, ruling, data["name"])
