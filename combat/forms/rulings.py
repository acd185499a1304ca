"""The forms with which a referee rules on a group's fight."""

from typing import Any

from django import forms

from characters.forms.fields import number_field, term_field
from characters.pages.context import PageContext
from characters.pages.forms import PanelForm, VersionOf
from characters.services.journal import Author
from characters.services.party import queries
from combat.forms.fight import FightForm
from combat.services import redo, refereeing
from rules.engine import rulings
from rules.engine.fight.events import Wound
from rules.engine.fight.fighter import Side
from rules.engine.limits import MAX_SCORE
from rules.engine.systems.crusaders.fighters import Alertness
from rules.engine.terms import SystemName
from rules.services.campaigns import change_campaign


class RulingForm(FightForm, PanelForm):
    """A ruling on one fighter.

    Players keep moving while the form is open, so it checks the referee's version rather than the
    fight's.
    """

    version_of = VersionOf.MEMBER

    @classmethod
    def whose_version(cls, page_context: PageContext) -> VersionOf:
        return VersionOf.MEMBER if page_context.member else VersionOf.FIGHT

    def prepare(self) -> None:
        self.fields["who"] = self.fighter_field("Who")
        self.order_fields(["who"])

    def fighter_field(self, label: str, side: Side | None = None) -> forms.ChoiceField:
        here = (f for f in self.fight.state.fighters if not f.gone and side in (None, f.side))
        return forms.ChoiceField(label=label, choices=[(f.id, f.name) for f in here])

    def rule(self, author: Author, ruling: Any, *arguments: Any) -> None:
        refereeing.apply_ruling(self.fight, author, ruling, self.cleaned_data["who"], *arguments)


class ModifierForm(RulingForm):
    action, title = "modifier", "A modifier"
    hint = "It is added to that fighter's attacks and defences until you set it to 0."

    modifier = number_field("Modifier", -99, 99, initial=1)

    def perform(self, author: Author) -> None:
        self.rule(author, rulings.set_modifier, self.cleaned_data["modifier"])


class AlertnessForm(RulingForm):
    action, title = "surprise", "Surprise"
    hint = (
        "A surprised fighter has no defence in the other side's turn. A ready one may dodge or "
        "flee, and one who expects the blow may also parry."
    )

    alertness = term_field(Alertness, label="Is")

    def prepare(self) -> None:
        super().prepare()
        field: Any = self.fields["who"]
        field.choices = [
            (Side.HEROES.value, "The party"),
            (Side.FOES.value, "All foes"),
            *field.choices,
        ]

    def perform(self, author: Author) -> None:
        self.rule(author, rulings.set_alertness, self.cleaned_data["alertness"])


class CriticalForm(RulingForm):
    action, title = "critical", "Rule on a critical"
    hint = "Typically it doubles the damage, defeats the target, or breaks the fumbler's weapon."

    ruling = forms.ChoiceField(choices=[("wound", "Loses points"), ("defeat", "Is defeated")])
    points = number_field("How many", 1, MAX_SCORE, required=False)

    def prepare(self) -> None:
        """Add C&K's own rulings, and preset the form to double the latest wound."""
        super().prepare()
        field: Any = self.fields["ruling"]
        if self.fight.state.system == SystemName.CRUSADERS:
            field.choices = [
                *field.choices,
                ("break", "Breaks their weapon"),
                ("charge", "May charge again"),
            ]
        if step := self.fight.steps.defer("before").last():
            for wound in (event for event in step.events if isinstance(event, Wound)):
                self.initial.update(who=wound.victim_id, points=wound.damage.value or None)

    def clean(self) -> None:
        if (
            self.cleaned_data.get("ruling") == "wound"
            and self.cleaned_data.get("points", 1) is None
        ):
            self.add_error("points", "Say how many points are lost.")

    def perform(self, author: Author) -> None:
        match self.cleaned_data["ruling"]:
            case "wound":
                self.rule(author, rulings.wound, self.cleaned_data["points"])
            case "defeat":
                self.rule(author, rulings.wound, None)
            case "break":
                self.rule(author, rulings.break_weapon)
            case "charge":
                self.rule(author, rulings.allow_charge)


class TargetForm(RulingForm):
    action, title = "aim", "Choose a foe's target"

    def prepare(self) -> None:
        self.fields["who"] = self.fighter_field("Foe", Side.FOES)
        self.fields["hero"] = self.fighter_field("Turns on", Side.HEROES)

    def perform(self, author: Author) -> None:
        self.rule(author, rulings.set_target, self.cleaned_data["hero"])


class RemoveFighterForm(RulingForm):
    action, title, button = "withdraw", "Remove a fighter", "Remove"

    def perform(self, author: Author) -> None:
        self.rule(author, rulings.remove)


class BringInForm(RulingForm):
    action, title, button = "enlist", "Bring in a character", "Bring in"

    def prepare(self) -> None:
        idle = queries.playing_characters(self.campaign).filter(fighting=False)
        self.fields["who"] = forms.ModelChoiceField(idle, empty_label=None)
        self.hint = "" if idle else "Everyone is in a fight already."

    def perform(self, author: Author) -> None:
        refereeing.bring_in(self.fight, author, self.cleaned_data["who"])


class SwitchForm(FightForm):
    action = "switch"

    switch = forms.ChoiceField(
        choices=[(name, name) for name in ("paused", "foes", "hide_foes", "shows_odds")]
    )
    on = forms.BooleanField(required=False)

    def perform(self, author: Author) -> None:
        switch, on = self.cleaned_data["switch"], self.cleaned_data["on"]
        if switch == "paused":
            refereeing.set_paused(self.fight, author, paused=on)
        elif switch == "foes":
            refereeing.set_referee_plays_foes(self.fight, author, plays=on)
        else:
            change_campaign(self.campaign, author.user, **{switch: on})


class UndoMoveForm(FightForm):
    action = "undo"

    def perform(self, author: Author) -> str:
        name = refereeing.undo_move(self.fight, author)
        self.reload()
        return f"Took back {name}."


class RedoMoveForm(FightForm):
    action = "redo"

    def perform(self, author: Author) -> str:
        name = redo.redo_move(self.fight, author)
        self.reload()
        return f"Put back {name}."
