"""The admin page of each rulebook table."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db import models
from django.http import HttpRequest
from django.utils.html import format_html

from rules.admin.base import NamedRowAdmin, RowAdmin, RowForm, SourcedForm
from rules.admin.outcomes import OutcomesAdmin
from rules.admin.scope import PartInline, open_rulebook
from rules.engine.background import RESISTED, TraitEffect
from rules.engine.items import Make
from rules.engine.names import find_name
from rules.engine.terms import Attribute, Statistic
from rules.engine.words import listed
from rules.models import (
    Age,
    Armour,
    Campaign,
    CombatResult,
    FaithDeed,
    FaithLevel,
    Gear,
    Gift,
    Language,
    Profession,
    Race,
    Skill,
    Supply,
    Trait,
    Weapon,
)
from rules.models.backgrounds import pips_for_dice
from rules.widgets import SuggestingInput

TABLE_I = (*(attribute.value for attribute in Attribute), "hit_points")


class TraitForm(SourcedForm):
    skills: list[str]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        others = (*Statistic, *Make, *RESISTED, "iron")
        self.fields["applies_to"].widget = SuggestingInput([*self.skills, *map(str, others)])

    def clean(self) -> dict[str, Any]:
        """Check that each skill named is in the skills table, and use the table's spelling."""
        data = self.cleaned_data
        if data.get("effect") == TraitEffect.SKILL and {"effect", "applies_to"} & {
            *self.changed_data
        }:
            typed = filter(None, map(str.strip, data.get("applies_to", "").split(";")))
            found = {name: find_name(name, self.skills) for name in typed}
            data["applies_to"] = "; ".join(filter(None, found.values()))
            if missing := [f"“{name}”" for name, known in found.items() if not known]:
                cause = (
                    f"No skill is called {listed(missing, 'or')}. Pick one, or add it to Skills."
                )
                self.add_error("applies_to", cause)
                # Otherwise the model's `clean` would add a second error, that no skill is named.
                self.instance.applies_to = self["applies_to"].value()
        return data


class TraitInline(PartInline):
    model = Trait
    form = TraitForm

    def get_formset(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> Any:
        formset: Any = super().get_formset(request, obj, **kwargs)
        skills = Skill.objects.filter(rulebook=open_rulebook(request, self.game))
        formset.form.skills = list(skills.values_list("name", flat=True))
        return formset


class RaceForm(RowForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for attribute in Attribute:
            field = self.fields[attribute]
            field.help_text = format_html("{}In dice, like 3D or 2D+1.", field.help_text)

    def clean(self) -> dict[str, Any]:
        for attribute in Attribute:
            typed = self.cleaned_data.get(attribute, "")
            if attribute in self.changed_data and (doubt := pips_for_dice(typed)):
                self.add_error(attribute, doubt)
        super().clean()
        return self.cleaned_data


@admin.register(Race)
class RaceAdmin(OutcomesAdmin):
    form = RaceForm
    list_display = TABLE_I
    inlines = (TraitInline,)

    def reasons_not_offered(self, campaign: Campaign, rows: list[Any]) -> dict[Any, str]:
        allowed = [] if campaign.is_solo else campaign.races.filter(retired=False)
        if not allowed:
            return super().reasons_not_offered(campaign, rows)
        reason = "Tick it under “Allowed races” on the campaign's page."
        return {row: reason for row in rows if row not in allowed}


class ModifiersForm(RowForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in self.fields.keys() & {*Attribute, *Statistic}:
            field = self.fields[name]
            field.help_text = format_html("{}+1 is a pip, and +1D a die.", field.help_text)


class KnownByNameAdmin(NamedRowAdmin):
    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Never: characters look these rows up by name, so they can only be retired."""
        return False


@admin.register(Profession)
class ProfessionAdmin(OutcomesAdmin, KnownByNameAdmin):
    form = ModifiersForm
    list_display = TABLE_I


@admin.register(Age)
class AgeAdmin(NamedRowAdmin):
    form = ModifiersForm
    list_display = ("from_percent_of_lifespan", *TABLE_I)


@admin.register(Skill)
class SkillAdmin(KnownByNameAdmin):
    list_display = ("kind", "attribute")
    formfield_overrides = {models.ManyToManyField: {"widget": forms.CheckboxSelectMultiple}}


class RangeForm(RowForm):
    """A form for a row that covers a range of numbers, which must not overlap another row's."""

    def _post_clean(self) -> None:
        super()._post_clean()  # type: ignore[misc]
        if not self.errors and (other := self.instance.overlapping()):
            self.add_error(None, f"This range overlaps that of {other}. Narrow that one first.")


@admin.register(FaithLevel)
class FaithLevelAdmin(NamedRowAdmin):
    form = RangeForm
    list_display = ("low", "high", "gift_modifier", "gift_uses_per_day", "resistance_modifier")


@admin.register(FaithDeed)
class FaithDeedAdmin(NamedRowAdmin):
    list_display = ("change",)


@admin.register(Gift)
class GiftAdmin(NamedRowAdmin):
    form = RangeForm
    list_display = ("low", "high", "attribute", "in_fight")


@admin.register(Language)
class LanguageAdmin(NamedRowAdmin):
    list_display = ()


@admin.register(Weapon)
class WeaponAdmin(NamedRowAdmin):
    list_display = ("price", "attack", "damage", "hands")


@admin.register(Armour)
class ArmourAdmin(NamedRowAdmin):
    list_display = ("price", "slot", "armour_class")


@admin.register(Supply)
class SupplyAdmin(NamedRowAdmin):
    list_display = ("price", "pack_of", "need")


@admin.register(Gear)
class GearAdmin(NamedRowAdmin):
    list_display = ("price", "slot", "damage", "standard_skill", "reduction")


@admin.register(CombatResult)
class CombatResultAdmin(RowAdmin):
    list_display = ("result", "hero_loses", "foe_loses", "whose")
