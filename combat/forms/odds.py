"""The forms of the odds pages."""

from typing import Any

from django import forms

from characters.forms.fields import number_field, term_field
from characters.services.journal import Author
from combat.forms.arena import StartForm
from combat.forms.fight import FightForm
from combat.forms.paste import PastingForm
from haven.accounts.services import choose_odds
from rules.engine.encounters import MAX_FOES, Encounter
from rules.engine.fight.all_systems import GAMEBOOK_SYSTEMS
from rules.engine.items import Kit, Owned, Slot
from rules.engine.odds import variations
from rules.engine.odds.variations import Variation
from rules.engine.terms import Game
from rules.models import Campaign
from rules.services import tables

USUAL_GEAR = {Slot.WEAPON: "Sword", Slot.BODY: "Leather armour"}


class OwnOddsForm(FightForm):
    """Shows or hides the odds for this user."""

    action = "odds"

    on = forms.BooleanField(required=False)

    def perform(self, author: Author) -> None:
        choose_odds(author.user, shown=self.cleaned_data["on"])


class WantedForm(forms.Form):
    """Asks what chance of winning the referee wants the party to have."""

    chance = number_field("Make this a fight that they win, in percent", 1, 99)


class VariedForm(StartForm):
    """Starts the page's encounter with a proposed change. The prepared one stays as it is."""

    action = "varied"
    foes = number_field("More foes", -MAX_FOES, MAX_FOES)
    strength = number_field("Strength", min(variations.STRENGTHS), max(variations.STRENGTHS))
    life = number_field("Life", min(variations.LIVES), max(variations.LIVES))

    def encounter(self) -> Encounter:
        assert self.page_context.encounter
        encounter = self.page_context.encounter.spec()
        system = encounter.system_for(self.system)
        data = self.cleaned_data
        return Variation(data["foes"], data["strength"], data["life"]).of(encounter, system)


class AuthorsForm(PastingForm):
    """An author's pasted encounter, and the gear of the heroes to try it against."""

    system = term_field(GAMEBOOK_SYSTEMS, help_text="Unless the text has bands or group Skills.")

    def __init__(self, campaign: Campaign, *args: Any) -> None:
        super().__init__(*args)
        self.gear = {ware.item.name: ware.item for ware in tables.wares(campaign)}
        for slot, label in (
            (Slot.WEAPON, "Weapon"),
            (Slot.BODY, "Armour"),
            (Slot.SHIELD, "Shield"),
        ):
            names = [(name, name) for name, item in self.gear.items() if item.slot == slot]
            self.fields[slot.value] = forms.ChoiceField(
                label=label,
                choices=[("", "None"), *names],
                required=False,
                initial=USUAL_GEAR.get(slot),
            )
        self.read(Game.GAMEBOOK)

    @property
    def complete(self) -> bool:
        return self.is_valid() and (self.confirmed or not self.questions)

    @property
    def kit(self) -> Kit:
        names = (self.cleaned_data.get(slot) for slot in Slot)
        return tuple(Owned(name, self.gear[name], equipped=True) for name in names if name)
