"""The forms for pasted foes, which first show what was understood and ask for what is missing."""

from typing import Any

from django import forms

from characters.forms.fields import (
    CodeField,
    ProseField,
    hidden_field,
    number_field,
    statistic_field,
)
from characters.services.details import fingerprint
from combat.forms.arena import StartForm
from haven.accounts.models import User
from rules.engine.encounters import Encounter
from rules.engine.errors import RuleError
from rules.engine.fight.all_systems import GAMEBOOK_SYSTEMS
from rules.engine.fight.registry import get_system, systems_of
from rules.engine.stat_blocks.page import decode_file
from rules.engine.stat_blocks.reader import read_stat_blocks
from rules.engine.stat_blocks.reading import Reading, label_of
from rules.engine.terms import Game, SystemName
from rules.engine.text import Decoded

EXAMPLES = {
    Game.GAMEBOOK: "Marsh Ogre: Skill 11, Life Points 18, Damage 4",
    Game.CRUSADERS: "Road Bandit: HP 16, AC 2, Melee 3D+2, Dodge 3D, Damage 1D+2",
}


class PastingForm(forms.Form):
    text = ProseField(label="The foes, as the book prints them", required=False, strip=False)
    file = forms.FileField(label="Or a text file", required=False)
    seen = hidden_field(required=False)

    reading: Reading | None = None
    confirmed = False
    """Whether the user has already been shown how this exact text was read."""

    def read(self, game: str, system: SystemName | None = None) -> None:
        """Read what was posted, and add a field for each number that the system still needs.

        Without a system, it is the one that the form's own field names.
        """
        named = (each for each in GAMEBOOK_SYSTEMS if each == self.data.get("system"))
        posted = next(named, SystemName.STANDARD)
        self.fault, self.questions = "", {}
        self.fields["text"].widget.attrs["placeholder"] = EXAMPLES[Game(game)]
        if not self.is_bound:
            return
        data: Any = self.data
        self.data = data = data.copy()
        try:
            text, notes = self._text()
            data["text"] = text
            reading = read_stat_blocks(text, notes)
            if reading.game != game:
                raise RuleError(f"Those are {reading.game.label} foes, and the games never meet.")
        except RuleError as error:
            self.fault = str(error)
            return
        self.reading, self.confirmed = reading, data.get("seen") == fingerprint(text)
        data["seen"] = fingerprint(text)
        for place, need in reading.lacks(system or posted):
            field = _question(reading, place, need)
            field.required = self.confirmed
            self.fields[f"{need}{place}"] = field
            self.questions[f"{need}{place}"] = (place, need)

    def clean(self) -> None:
        if self.fault:
            self.add_error("text", self.fault)

    @property
    def asked(self) -> list[forms.BoundField]:
        return [self[name] for name in self.questions]

    def completed(self) -> Reading:
        assert self.reading
        given = ((key, self.cleaned_data[name]) for name, key in self.questions.items())
        return self.reading.completed({k: v if isinstance(v, int) else str(v) for k, v in given})

    def _text(self) -> Decoded:
        upload: Any = self.files.get("file")
        text, notes = decode_file(upload) if upload else (self.data.get("text", ""), ())
        return Decoded("\n".join(text.splitlines()), notes)


def _question(reading: Reading, place: int, need: str) -> forms.Field:
    label = f"{reading.names[place]}: {label_of(need)}"
    if reading.game == Game.GAMEBOOK:
        return number_field(label)
    return CodeField(label=label) if need == "damage" else statistic_field(label)


class PasteForm(PastingForm, StartForm):
    action = "paste"

    def prepare(self) -> None:
        self.fields["text"].label = "Type or paste a foe, as the book prints it"
        self.fields["text"].widget.attrs["rows"] = 5 if self.is_bound else 2
        self.read(self.campaign.game, self.system)
        self.confirmed = self.confirmed or self._is_one_clear_line()

    def _is_one_clear_line(self) -> bool:
        """Whether there is nothing to ask or to warn of, so that the fight can simply start."""
        reading = self.reading
        if not reading or reading.notes or self.questions or "\n" in self.data["text"].strip():
            return False
        return reading.encounter().system_for(self.system) == self.system

    def attempt(self, user: User) -> bool:
        return self.is_valid() and self.confirmed and super().attempt(user)

    def encounter(self) -> Encounter:
        return self.completed().encounter()


class BestiaryPasteForm(PastingForm):
    system = forms.ChoiceField(
        label="They are for",
        choices=[
            (system.value, system.label)
            for system in GAMEBOOK_SYSTEMS
            if not get_system(system).needs_bands
        ],
        help_text="Unless the text has bands or group Skills.",
    )

    def __init__(self, game: str, *args: Any) -> None:
        super().__init__(*args)
        if len(systems_of(game)) == 1:
            del self.fields["system"]
        self.read(game)
