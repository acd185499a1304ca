"""What a player can do in a fight. These forms carry the fight's version, not the character's."""

from django import forms
from django.urls import reverse
from msgspec.structs import asdict, replace

from characters.forms.base import ActionForm
from characters.forms.fields import term_field
from characters.forms.play import UndoForm
from characters.services.journal import Author
from combat.models import Fight, Participant
from combat.services import fights
from rules.engine.errors import RuleError
from rules.engine.fight.choices import Action, Choice, DefenceHabit, FurtherHabit, StrengthHabit
from rules.engine.fight.events import Outcome


class FightForm(ActionForm):
    @property
    def participant(self) -> Participant:
        participant: Participant = self.scene["participant"]
        return participant

    def refuse(self, error: RuleError) -> None:
        self.participant.fight.refresh_from_db()
        self.participant.refresh_from_db(fields=["tactics"])
        super().refuse(error)


class ChoiceForm(FightForm):
    action = "choose"

    choice = term_field(Action)
    target = forms.CharField(required=False)
    weapon = forms.CharField(required=False)

    def perform(self, author: Author) -> None:
        data = self.cleaned_data
        choice = Choice(self.participant.fighter_id, data["choice"], data["target"], data["weapon"])
        fights.make_choice(self.participant, author, choice)


class RunForm(FightForm):
    action = "run"

    until = forms.IntegerField(label="Stop if I fall to", min_value=0)
    target = forms.CharField(required=False)
    weapon = forms.CharField(required=False)

    def perform(self, author: Author) -> None:
        picks = {name: self.cleaned_data[name] for name in ("target", "weapon")}
        fights.run_fight(self.participant, author, self.cleaned_data["until"], **picks)


class TacticsForm(FightForm):
    action = "tactics"

    strength = term_field(StrengthHabit, label="Strength checks")
    defence = term_field(DefenceHabit, label="When I am attacked")
    further = term_field(FurtherHabit, label="Further attacks")

    def prepare(self) -> None:
        for name, habit in asdict(self.participant.tactics).items():
            self.initial[name] = habit.value
            if name not in self.participant.fight.state.HABITS:
                del self.fields[name]

    def perform(self, author: Author) -> str:
        habits = {name: self.cleaned_data[name] for name in self.participant.fight.state.HABITS}
        fights.set_tactics(self.participant, author, replace(self.participant.tactics, **habits))
        return "Your standing choices are set."


class LeaveForm(FightForm):
    action = "leave"

    outcome = term_field(Outcome)

    def perform(self, author: Author) -> None:
        fights.leave_fight(self.participant, author, self.cleaned_data["outcome"])


class UndoInFightForm(UndoForm):
    """It carries the character's version, and may undo the fight's very start."""

    def perform(self, author: Author) -> str:
        report, fight = super().perform(author), self.scene["participant"].fight
        if Fight.objects.filter(pk=fight.pk).exists():
            fight.refresh_from_db()
        else:
            self.next_url = reverse("combat:arena", args=[self.character.pk])
        return report
