"""The forms that choose a C&K character's era, profession, race and age."""

from typing import Any

from django import forms

from characters.forms.fields import name_field
from characters.pages.forms import ActionForm
from characters.services import details
from characters.services.creation import background
from characters.services.journal import Author
from rules.engine.crusader import Crusader
from rules.engine.errors import RuleError
from rules.engine.terms import Era
from rules.engine.words import listed
from rules.services import tables

IDENTITY = ("name", "gender", "player")


class LosesChoicesForm(ActionForm):
    """A form whose change may cancel later choices. It lists those and asks before it saves."""

    agreed = forms.BooleanField(required=False, widget=forms.HiddenInput)
    keep = forms.BooleanField(required=False, widget=forms.HiddenInput)
    """Set when the player declines the change. The rest of the form is still saved."""
    warning: background.WouldLoseChoicesError | None = None

    @property
    def consent(self) -> background.Consent:
        """What the player has agreed to lose, which is only what the warning listed."""
        if not self.cleaned_data["agreed"]:
            return False
        return self.posted("warned") or True

    def refuse(self, error: RuleError) -> None:
        if isinstance(error, background.WouldLoseChoicesError):
            self.warning = error
        else:
            super().refuse(error)

    @staticmethod
    def told(lost: list[str]) -> str:
        return f"That took away {listed(lost)}." if lost else ""


class EraForm(LosesChoicesForm):
    action = "era"

    era = forms.TypedChoiceField(choices=Era.choices(), coerce=Era, widget=forms.RadioSelect)
    from_paper = forms.BooleanField(label="I am copying a character from paper", required=False)

    def prepare(self) -> None:
        self.initial["from_paper"] = self.character.crusader.from_paper
        self.initial["era"] = self.campaign.era or Era.FANTASY.value

    def perform(self, author: Author) -> str:
        data = self.cleaned_data
        era = Era(self.campaign.era or data["era"]) if data["keep"] else data["era"]
        lost = background.choose_era(
            self.character, author, era, agreed=self.consent, from_paper=data["from_paper"]
        )
        return self.told(lost)


class BackgroundForm(LosesChoicesForm):
    action = "background"

    name = name_field(required=False)
    gender = name_field(required=False)
    player = name_field(required=False, label="Player's name")

    def prepare(self) -> None:
        character, campaign = self.character, self.campaign
        self.initial.update({name: getattr(character, name) for name in IDENTITY})
        self.rows: dict[str, dict[str, Any]] = {}
        for table, offered in (
            ("profession", tables.professions(campaign)),
            ("race", tables.races(campaign)),
            ("age", tables.ages(campaign)),
        ):
            rows = {row.name: row.spec() for row in offered}
            # An earlier choice keeps its values, even if the table has been edited since.
            if held := getattr(character.crusader, table):
                rows[held.name] = held
                initial = held.name
            elif "Adult" in rows:
                initial = "Adult"
            else:
                initial = next(iter(rows), "")
            self.rows[table] = rows
            self.fields[table] = forms.ChoiceField(
                choices=[(name, name) for name in rows],
                widget=forms.RadioSelect,
                initial=initial,
                error_messages={"invalid_choice": "%(value)s cannot be chosen in this era."},
            )

    @property
    def preview(self) -> Crusader | None:
        """The character that the present choices would make."""
        chosen = {table: rows.get(self[table].value()) for table, rows in self.rows.items()}
        return Crusader(**chosen) if all(chosen.values()) else None  # type: ignore[arg-type]

    def perform(self, author: Author) -> str:
        data = self.cleaned_data
        profession, race, age = (rows[data[table]] for table, rows in self.rows.items())
        identity = {name: data[name] for name in IDENTITY}
        if data["keep"]:
            details.edit_details(self.character, author, identity, seen={})
            return ""
        lost = background.choose_background(
            self.character, author, (profession, race, age), identity, agreed=self.consent
        )
        return self.told(lost)
