"""The forms of the wizard's steps."""

from typing import Any

from django import forms

from characters.forms.base import ActionForm
from characters.forms.fields import name_field, number_field, statistic_field
from characters.models.character import MAX_LEVEL, MAX_MONEY, MAX_SCORE
from characters.services import details
from characters.services.creation import background, drafts, gifts, paper
from characters.services.creation.scores import roll_scores, type_scores
from characters.services.crusaders.sheet import CrusaderSheet
from characters.services.journal import Author
from rules.engine.codes import parse_pips
from rules.engine.crusader import Crusader
from rules.engine.errors import RuleError
from rules.engine.terms import Attribute, Era, Score, Statistic
from rules.engine.words import listed
from rules.services import tables

IDENTITY = ("name", "gender", "player")


class RollScoresForm(ActionForm):
    action = "roll"

    name = name_field(label="Your hero's name")

    def perform(self, author: Author) -> None:
        roll_scores(self.character, author, self.cleaned_data["name"])


class TypeScoresForm(ActionForm):
    action = "type"

    name = name_field(label="Name on the sheet")

    def prepare(self) -> None:
        self.initial["name"] = self.character.name
        for score in Score:
            self.fields[score.value] = forms.IntegerField(
                label=score.label,
                min_value=1,
                max_value=MAX_SCORE,
                initial=getattr(self.character.hero, score) or None,
            )

    def perform(self, author: Author) -> None:
        scores = {score: self.cleaned_data[score] for score in Score}
        type_scores(self.character, author, self.cleaned_data["name"], scores)


class VoidingForm(ActionForm):
    """Before it voids later choices, it lists them and asks."""

    agreed = forms.BooleanField(required=False, widget=forms.HiddenInput)
    keep = forms.BooleanField(required=False, widget=forms.HiddenInput)
    """Declines the change, and saves the rest of the form."""
    warning: background.WouldVoidError | None = None

    @property
    def consent(self) -> background.Consent:
        """Agreeing covers only what the warning listed."""
        return self.cleaned_data["agreed"] and (self.posted("warned") or True)

    def refuse(self, error: RuleError) -> None:
        if isinstance(error, background.WouldVoidError):
            self.warning = error
        else:
            super().refuse(error)

    @staticmethod
    def told(lost: list[str]) -> str:
        return f"That took away {listed(lost)}." if lost else ""


class EraForm(VoidingForm):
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


class BackgroundForm(VoidingForm):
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
            # What he has chosen keeps the values that it had, even if the table has moved on.
            if held := getattr(character.crusader, table):
                rows[held.name] = held
            self.rows[table] = rows
            self.fields[table] = forms.ChoiceField(
                choices=[(name, name) for name in rows],
                widget=forms.RadioSelect,
                initial=held.name if held else "Adult" if "Adult" in rows else next(iter(rows), ""),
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


class PaperForm(ActionForm):
    """A blank statistic is worked out by the rules."""

    action = "paper"

    def prepare(self) -> None:
        character, stats = self.character, self.character.crusader
        sheet = CrusaderSheet(character)
        for attribute, value in sheet.build.attributes:
            self.fields[attribute.value] = statistic_field(attribute.label, initial=str(value))
        for statistic, value in sheet.build.statistics:
            initial = str(value) if statistic in stats.adjustments else ""
            self.fields[statistic.value] = statistic_field(
                statistic.label, initial=initial, required=False
            )
            self.fields[statistic.value].widget.attrs["placeholder"] = "By the rules"
        self.gifts = {
            gift.name: gift for gift in tables.gifts(character.campaign) if not gift.more_rolls
        }
        self.fields.update(
            hit_points=number_field("Hit Points", 1, initial=sheet.max_life),
            wounds=number_field("Hit Points lost", initial=stats.wounds),
            level=number_field("Level", 1, MAX_LEVEL, initial=stats.level),
            faith=number_field("Faith", -MAX_SCORE, initial=stats.faith),
            money=number_field("Money, ¥", 0, MAX_MONEY, initial=character.money),
            gifts=forms.MultipleChoiceField(
                choices=[(name, name) for name in self.gifts],
                initial=[gift.name for gift in sheet.gifts],
                widget=forms.CheckboxSelectMultiple,
                required=False,
            ),
        )

    def perform(self, author: Author) -> None:
        data = self.cleaned_data
        numbers = {
            name.value: parse_pips(data[name]) for name in (*Attribute, *Statistic) if data[name]
        }
        sheet = paper.PaperSheet(
            numbers=numbers | {"hit_points": data["hit_points"]},
            gifts=[self.gifts[name] for name in dict.fromkeys(data["gifts"])],
            **{name: data[name] for name in ("wounds", "level", "faith", "money")},
        )
        paper.copy_paper_sheet(self.character, author, sheet)


class RollGiftsForm(ActionForm):
    action = "gifts"

    def perform(self, author: Author) -> None:
        gifts.roll_gifts(self.character, author)


class FinishForm(ActionForm):
    action = "finish"

    def perform(self, author: Author) -> str:
        drafts.finish_character(self.character, author)
        self.next_url = self.character.get_absolute_url()
        return f"{self.character} is ready to play."
