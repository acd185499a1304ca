"""The form that copies a C&K character's numbers from paper."""

from django import forms

from characters.forms.fields import number_field, statistic_field
from characters.pages.forms import ActionForm
from characters.services.creation import paper
from characters.services.crusaders.sheet import CrusaderSheet
from characters.services.journal import Author
from rules.engine.codes import parse_pips
from rules.engine.limits import MAX_LEVEL, MAX_MONEY, MAX_SCORE
from rules.engine.terms import Attribute, Statistic
from rules.services import tables


class PaperForm(ActionForm):
    """Takes the numbers on a paper sheet. A statistic left blank is worked out by the rules."""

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
