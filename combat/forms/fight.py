"""The forms with which a player acts in a fight."""

from functools import cache
from random import Random
from typing import Any

from django import forms
from django.urls import reverse
from django.utils.crypto import salted_hmac

from characters.forms.actions import RedoForm, UndoForm
from characters.forms.fields import term_field
from characters.pages.forms import ActionForm, VersionOf
from characters.services.journal import Author
from characters.services.stories import open_story
from combat.forms.contexts import FightContext
from combat.models import Fight
from combat.services import fights
from haven.accounts.models import User
from rules.engine.errors import RuleError
from rules.engine.fight import choices
from rules.engine.fight.choices import Action, Choice
from rules.engine.fight.events import Outcome


class FightForm(ActionForm):
    version_of = VersionOf.FIGHT
    page_context: FightContext

    actor = forms.CharField(widget=forms.HiddenInput, required=False)

    @property
    def fight(self) -> Fight:
        return self.page_context.fight

    @property
    def fighter_id(self) -> str:
        """The id of the fighter that the form was rendered for, or else the visitor's own."""
        key = str(self.data.get("actor") or self.page_context.actor)
        if key not in (fighter.id for fighter in self.fight.state.fighters):
            raise RuleError("That fighter is not in this fight.")
        return key

    def dice_limits(self, user: User) -> dict[str, Any]:
        """The `RealDice` options that let a player type in only their own fighter's dice.

        The other dice are seeded by the prompt, so they fall the same way however often the form is
        posted. A referee has no limits.
        """
        if self.campaign.is_refereed_by(user):
            return {}
        actor = str(self.data.get("actor") or self.page_context.actor or "nobody")
        prompt = f"{self.fight.pk} {actor} {self.fight.asked.get(actor, self.fight.version)}"
        return {"only": actor, "random": Random(salted_hmac("dice", prompt).digest())}

    def refuse(self, error: RuleError) -> None:
        self.reload()
        super().refuse(error)

    def reload(self) -> None:
        """Reload the fight. If an undo has deleted it, set the page to go to instead."""
        try:
            self.fight.refresh_from_db()
        except Fight.DoesNotExist:
            if not (self.page_context.character and self.campaign.is_solo):
                self.next_url = self.campaign.get_absolute_url()
            elif story := open_story(self.character):
                self.next_url = story.url
            else:
                self.next_url = reverse("combat:arena", args=[self.character.pk])


class ChoiceForm(FightForm):
    action = "choose"

    choice = term_field(Action)
    target = forms.CharField(required=False)
    weapon = forms.CharField(required=False)
    use = forms.CharField(required=False)

    def perform(self, author: Author) -> None:
        data = self.cleaned_data
        choice = Choice(
            self.fighter_id, data["choice"], data["target"], data["weapon"], data["use"]
        )
        fights.make_choice(self.fight, author, choice, self.page_context.loaded)


class RunForm(FightForm):
    action, costly = "run", True

    until = forms.IntegerField(label="Stop at", min_value=0)
    target = forms.CharField(required=False)
    weapon = forms.CharField(required=False)

    def perform(self, author: Author) -> None:
        picks = {name: self.cleaned_data[name] for name in ("target", "weapon")}
        fights.run_fight(self.fight, author, self.fighter_id, self.cleaned_data["until"], **picks)


class TacticsForm(FightForm):
    action = "tactics"

    rounds = term_field(choices.RoundHabit, label="On my turn")
    strength = term_field(choices.StrengthHabit, label="Strength checks")
    defence = term_field(choices.DefenceHabit, label="When I am attacked")
    further = term_field(choices.FurtherHabit, label="Further attacks")

    @staticmethod
    def habits_in(fight: Fight) -> tuple[str, ...]:
        """The names of the standing choices that this fight offers.

        Solo play has no `rounds`. The player lets the fight run instead, which stops when they are
        hurt.
        """
        habits: tuple[str, ...] = fight.state.HABITS
        return habits if fight.campaign.is_solo else ("rounds", *habits)

    @classmethod
    def lines(cls, fight: Fight, tactics: choices.Tactics) -> list[tuple[object, ...]]:
        """The form's fields as (name, label, choices, value), for the template to render.

        Every move redraws them on every phone, and Django's widgets are too slow for that.
        """
        return [(*cls._line(name), getattr(tactics, name)) for name in cls.habits_in(fight)]

    @classmethod
    @cache
    def _line(cls, name: str) -> tuple[object, ...]:
        field: Any = cls.base_fields[name]
        return name, field.label, tuple(field.choices)

    def prepare(self) -> None:
        for name in set(choices.Tactics.__struct_fields__) - set(self.habits_in(self.fight)):
            del self.fields[name]

    def perform(self, author: Author) -> str:
        habits = {name: self.cleaned_data[name] for name in self.habits_in(self.fight)}
        fights.set_tactics(self.fight, author, self.fighter_id, choices.Tactics(**habits))
        return "The standing choices are set."


class LeaveForm(FightForm):
    action = "leave"

    outcome = term_field(Outcome)

    def perform(self, author: Author) -> None:
        fights.leave_fight(self.fight, author, self.cleaned_data["outcome"])


class UndoInFightForm(UndoForm, FightForm):
    """A lone player's undo, which takes back a potion too."""

    version_of = VersionOf.CHARACTER

    def perform(self, author: Author) -> str:
        report = super().perform(author)
        self.reload()
        return report


class RedoInFightForm(RedoForm, FightForm):
    """A lone player's redo."""

    version_of = VersionOf.CHARACTER

    def perform(self, author: Author) -> str:
        report = super().perform(author)
        self.reload()
        return report
