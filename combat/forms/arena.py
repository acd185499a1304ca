"""The forms that start a fight or bring more foes into one."""

from abc import abstractmethod
from functools import cached_property
from typing import Any

from django import forms

from characters.forms.fields import CodeField, name_field, number_field, statistic_field
from characters.pages.context import PageContext
from characters.pages.forms import ActionForm, VersionOf
from characters.services.journal import Author
from combat.forms.contexts import SetupContext
from combat.models.encounters import SURPRISED
from combat.models.foes import MAX_NUMBER
from combat.services import bands, bestiary, fights, refereeing
from rules.engine import encounters, rulings
from rules.engine.codes import parse_modifier
from rules.engine.encounters import MAX_FOES, Encounter
from rules.engine.errors import RuleError, UnconfirmedError
from rules.engine.fight.all_systems import gamebook_system_choices
from rules.engine.fight.fighter import Side
from rules.engine.fight.registry import get_system
from rules.engine.terms import Statistic, SystemName
from rules.models.items import ATTACK_CHOICES
from rules.services.campaigns import change_campaign


def surprise_field() -> forms.Field:
    choices = [("", "Nobody"), *SURPRISED]
    return forms.TypedChoiceField(
        label="Who is surprised?", choices=choices, coerce=Side, empty_value=None, required=False
    )


class SetupForm(ActionForm):
    """A form on a page for choosing foes, which a lone player and a group's referee share."""

    page_context: SetupContext

    @classmethod
    def whose_version(cls, page_context: PageContext) -> VersionOf:
        if page_context.member:
            return VersionOf.MEMBER
        return VersionOf.CHARACTER if page_context.character else VersionOf.NOBODY


class SystemForm(SetupForm):
    action = "system"

    system = forms.TypedChoiceField(choices=gamebook_system_choices, coerce=SystemName)

    def perform(self, author: Author) -> None:
        system = self.cleaned_data["system"]
        if self.campaign.is_solo:
            fights.choose_system(self.character, author, system)
        else:
            change_campaign(self.campaign, author.user, combat_system=system.value)


class StartForm(SetupForm):
    """Starts a fight for the page's `party`, or adds foes to its `reinforced` fight."""

    @property
    def system(self) -> SystemName:
        fight = self.page_context.reinforced
        return fight.state.system if fight else self.campaign.fight_system

    @abstractmethod
    def encounter(self) -> Encounter: ...

    def perform(self, author: Author) -> None:
        if fight := self.page_context.reinforced:
            refereeing.apply_ruling(fight, author, rulings.bring_in_foes, self.encounter())
        else:
            party, allies = self.page_context.party, [a.spec() for a in self.page_context.allies]
            fight = fights.start_fight(self.campaign, party, author, self.encounter(), allies)
        self.next_url = fight.get_absolute_url()


class PreparedForm(StartForm):
    action = "encounter"

    chosen = forms.IntegerField(widget=forms.HiddenInput)

    def encounter(self) -> Encounter:
        for row in bestiary.encounters_for(self.campaign):
            if row.pk == self.cleaned_data["chosen"]:
                return row.spec()
        raise RuleError("That encounter is no longer on offer.")


class BestiaryForm(StartForm):
    """Picks foes from the bestiary: each one with a count, and the one whose button was pressed."""

    action = "bestiary"

    foe = forms.IntegerField(required=False, widget=forms.HiddenInput)
    surprised = surprise_field()

    def prepare(self) -> None:
        on_offer = bestiary.foes_for(self.campaign)
        listed = set(bestiary.shortlist(on_offer, self.page_context.search))
        # The table may have changed since the page was drawn.
        self.foes = [
            foe
            for foe in on_offer
            if foe in listed or f"count{foe.pk}" in self.data or self.data.get("foe") == str(foe.pk)
        ]
        self.left_out = len(on_offer) - len(self.foes)
        for foe in self.foes:
            self.fields[f"count{foe.pk}"] = number_field(foe.name, 0, MAX_FOES, required=False)

    @property
    def lines(self) -> list[tuple[Any, forms.BoundField]]:
        return [(foe, self[f"count{foe.pk}"]) for foe in self.foes]

    def encounter(self) -> Encounter:
        data, foes = self.cleaned_data, []
        for foe in self.foes:
            count = data[f"count{foe.pk}"] or 0
            if not count and foe.pk == data["foe"]:
                count = 1
            foes += [foe.spec()] * count
        encounter = bestiary.encounter_of(self.campaign, foes, data["surprised"], self.system)
        if self._changes_system_unannounced(encounter) and not self.is_confirmed:
            warning = f"There are no bands for {encounter.name}, so this would be a Standard fight."
            raise UnconfirmedError(warning, "Fight it in Standard")
        return encounter

    @cached_property
    def without_bands(self) -> list[Any]:
        """The foes that the list marks as fought in Standard, because they have no bands."""
        if not get_system(self.system).needs_bands:
            return []
        return bands.foes_without_bands(self.foes, bestiary.encounters_for(self.campaign))

    def _changes_system_unannounced(self, encounter: Encounter) -> bool:
        if self.page_context.reinforced:
            return False
        was_warned = any(foe.spec() in encounter.foes for foe in self.without_bands)
        return encounter.system_for(self.system) != self.system and not was_warned


class TypedFoeForm(StartForm):
    action = "typed"

    name = name_field(label="Foe's name")
    count = number_field("How many", 1, MAX_FOES, initial=1)

    @property
    def title(self) -> str:
        return encounters.title_for([self.cleaned_data["name"]] * self.cleaned_data["count"])


class TypedGamebookFoeForm(TypedFoeForm):
    """A Gamebook foe typed in by hand. It asks only for what the chosen system needs."""

    FOE_FIELDS = ("skill", "damage", "reduction")
    BAND_FIELDS = ("hit_up_to", "hero_loses", "modifier")

    skill = number_field("Skill")
    life_points = number_field("Life Points", 1)
    damage = number_field("Damage")
    reduction = number_field("Armour", required=False)
    hit_up_to = number_field("The hero is hit on 2 to", 2, 11, initial=6)
    hero_loses = number_field("and loses")
    modifier = number_field("Hero's damage ±", -MAX_NUMBER, required=False)

    def prepare(self) -> None:
        system = get_system(self.system)
        for name in self.FOE_FIELDS:
            if name not in (*system.foe_needs, *system.foe_may_have):
                del self.fields[name]
        if not system.needs_bands:
            for name in self.BAND_FIELDS:
                del self.fields[name]

    def encounter(self) -> Encounter:
        data = self.cleaned_data
        foe = encounters.GamebookFoe(
            name=data["name"],
            life_points=data["life_points"],
            skill=data.get("skill"),
            damage=data.get("damage"),
            reduction=data.get("reduction") or 0,
        )
        stages: tuple[encounters.Stage, ...] = ()
        if "hit_up_to" in data:
            bands = {name: data[name] or 0 for name in self.BAND_FIELDS}
            stages = encounters.one_by_one(data["count"], **bands)
        foes = (foe,) * data["count"]
        return encounters.GamebookEncounter(name=self.title, foes=foes, stages=stages)


class TypedCrusadersFoeForm(TypedFoeForm):
    hit_points = number_field("Hit Points", 1)
    armour_class = number_field("Armour Class", required=False)
    attack = forms.TypedChoiceField(label="Attacks with", choices=ATTACK_CHOICES, coerce=Statistic)
    attack_dice = statistic_field("Attack dice")
    damage = CodeField()
    proficiency = number_field("Proficiency", required=False)
    dodge = statistic_field("Dodge", required=False)
    parry = statistic_field("Parry", required=False)
    run = statistic_field("Run/Flee", required=False)
    surprised = surprise_field()
    iron = forms.BooleanField(label="Iron or steel weapon", required=False)

    def encounter(self) -> Encounter:
        data = self.cleaned_data
        given = {key: data.get(key) for key in Statistic} | {data["attack"]: data["attack_dice"]}
        foe = encounters.CrusaderFoe(
            name=data["name"],
            hit_points=data["hit_points"],
            armour_class=data["armour_class"] or 0,
            statistics={key: parse_modifier(text) for key, text in given.items() if text},
            attack=data["attack"],
            damage=data["damage"],
            proficiency=data["proficiency"] or 0,
            iron=data["iron"],
        )
        foes = (foe,) * data["count"]
        return encounters.CrusaderEncounter(name=self.title, foes=foes, surprised=data["surprised"])
