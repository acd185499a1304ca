"""Prepared encounters: who is met, and for the Gamebook their bands and special results."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models

from combat.models.foes import CrusadersFoe, GamebookFoe
from rules.engine import encounters as engine
from rules.engine.errors import RuleError
from rules.engine.fight.all_systems import gamebook_system_choices
from rules.engine.fight.fighter import Side
from rules.engine.names import find_name
from rules.engine.terms import Game, SystemName
from rules.engine.words import NAME_LENGTH, listed
from rules.models.rulebook import NamedRow

SURPRISED = [(Side.FOES.value, "The foes"), (Side.HEROES.value, "The characters")]


class Member(models.Model):
    """One kind of foe in an encounter, and how many of it there are."""

    count = models.PositiveSmallIntegerField(
        default=1, validators=[MinValueValidator(1), MaxValueValidator(engine.MAX_FOES)]
    )
    name = models.CharField(
        "called", max_length=NAME_LENGTH, blank=True, help_text="Blank for the foe's own name."
    )

    class Meta:
        abstract = True
        ordering = ["pk"]
        verbose_name = "foe"

    def __str__(self) -> str:
        return str(self.name or self.foe)  # type: ignore[attr-defined]

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.tidy()
        super().save(*args, **kwargs)

    def tidy(self) -> None:
        """Make the row ready to store. An import calls this too, as it saves in bulk."""
        # A copy of the foe's name would stay behind when the foe is renamed or swapped.
        if self.name == self.foe.name:  # type: ignore[attr-defined]
            self.name = ""


def foes_of(members: Iterable[Any]) -> tuple[Any, ...]:
    return tuple(m.foe.spec(m.name) for m in members for _ in range(m.count))


class BandNames(list[str]):
    """The numbered names of an encounter's foes.

    `earlier` holds the names that they had when the bands were written.
    """

    def __init__(self, members: Sequence["GamebookMember"]) -> None:
        each = [member for member in members for _ in range(member.count)]
        super().__init__(engine.numbered([str(member) for member in each]))
        self.earlier = engine.numbered([member.known_as or str(member) for member in each])


class CrusadersEncounter(NamedRow):
    surprised = models.CharField(
        max_length=10,
        blank=True,
        choices=SURPRISED,
    )

    class Meta(NamedRow.Meta):
        verbose_name = "C&K encounter"

    def spec(self) -> engine.CrusaderEncounter:
        return self.spec_with(self.members.all())

    def spec_with(self, members: Iterable["CrusadersMember"]) -> engine.CrusaderEncounter:
        surprised = Side(self.surprised) if self.surprised else None
        return engine.CrusaderEncounter(name=self.name, foes=foes_of(members), surprised=surprised)


class CrusadersMember(Member):
    encounter = models.ForeignKey(CrusadersEncounter, models.CASCADE, related_name="members")
    foe = models.ForeignKey(CrusadersFoe, models.RESTRICT)


class GamebookEncounter(NamedRow):
    GAME = Game.GAMEBOOK

    system = models.CharField(
        max_length=20,
        blank=True,
        choices=gamebook_system_choices,
        help_text="Blank for the campaign's.",
    )
    group_skills = models.CharField(
        "group Skills",
        max_length=100,
        blank=True,
        validators=[
            RegexValidator(
                r"\A[0-9]{1,3}(\s*/\s*[0-9]{1,3})*\Z", "Write whole numbers, like 14/12/11."
            )
        ],
        help_text="For Hybrid, like 14/12/11: with all foes standing, then one fewer, and so on. "
        "Blank for the best Skill, +1 for a second foe, a further +2 for a third.",
    )

    class Meta(NamedRow.Meta):
        verbose_name = "Gamebook encounter"

    def spec(self) -> engine.GamebookEncounter:
        return self.spec_with(self.members.all(), self.bands.all(), self.specials.all())

    def spec_with(
        self,
        members: Iterable["GamebookMember"],
        bands: Iterable["Band"],
        specials: Iterable["SpecialResult"] = (),
    ) -> engine.GamebookEncounter:
        """Build the engine's encounter from the given rows, so admin can check unsaved ones."""
        members = list(members)
        foes, names = foes_of(members), BandNames(members)
        stages: dict[frozenset[int], list[engine.Band]] = {}
        for band in sorted(bands, key=lambda band: band.low):
            stages.setdefault(band.places(names), []).append(band.spec(names))
        return engine.GamebookEncounter(
            name=self.name,
            foes=foes,
            system=SystemName(self.system) if self.system else None,
            stages=tuple(engine.Stage(who, tuple(rows)) for who, rows in stages.items()),
            group_skills=tuple(map(int, re.findall("[0-9]+", self.group_skills))),
            specials=tuple(special.spec() for special in specials),
        )

    def rename_in_bands(self) -> None:
        """Write the foes' present names into the bands, after one was renamed or swapped."""
        members = list(GamebookMember.objects.filter(encounter=self).select_related("foe"))
        names, bands = BandNames(members), list(Band.objects.filter(encounter=self))
        if names == names.earlier:
            return
        for band in bands:
            # A name that fits nobody is left for the encounter's check to report.
            with suppress(RuleError):
                if band.standing.strip():
                    band.standing = "; ".join(names[place] for place in sorted(band.places(names)))
                if band.target:
                    band.target = names[_place(band.target, names)]
        Band.objects.bulk_update(bands, ["standing", "target"])
        for member in members:
            member.known_as = str(member)
        GamebookMember.objects.bulk_update(members, ["known_as"])


class GamebookMember(Member):
    encounter = models.ForeignKey(GamebookEncounter, models.CASCADE, related_name="members")
    foe = models.ForeignKey(GamebookFoe, models.RESTRICT)

    known_as = models.CharField(
        max_length=NAME_LENGTH, blank=True, editable=False, help_text="What the bands call it."
    )

    def tidy(self) -> None:
        super().tidy()
        self.known_as = self.known_as or str(self)


class Band(models.Model):
    encounter = models.ForeignKey(GamebookEncounter, models.CASCADE, related_name="bands")
    standing = models.CharField(
        "stage",
        max_length=2000,
        blank=True,
        help_text="The foes still standing, by name and separated by “;”. Blank for all of them.",
    )
    low = models.PositiveSmallIntegerField("from")
    high = models.PositiveSmallIntegerField("to")
    hero_loses = models.PositiveSmallIntegerField(default=0)
    hits = models.PositiveSmallIntegerField(
        "in hits", default=1, validators=[MinValueValidator(1)], help_text="Armour counts for each."
    )
    target = models.CharField("hero hits", max_length=100, blank=True, help_text="A foe's name.")
    modifier = models.SmallIntegerField(default=0, help_text="Added to weapon damage.")
    foe_loses = models.PositiveSmallIntegerField(
        "fixed damage", null=True, blank=True, help_text="In place of weapon damage."
    )
    scale = models.CharField(
        max_length=10, blank=True, choices=engine.Scale.choices(), help_text="Of weapon damage."
    )

    class Meta:
        ordering = ["standing", "low"]

    def __str__(self) -> str:
        return f"{self.low} to {self.high}"

    def clean(self) -> None:
        if not self.target and (self.modifier or self.foe_loses or self.scale):
            raise ValidationError({"target": "Name the foe that is hit."})
        if self.scale and self.foe_loses is not None:
            raise ValidationError({"scale": "Fixed damage is not scaled. Leave one of them blank."})

    def places(self, names: Sequence[str]) -> frozenset[int]:
        """The indexes in `names` of the foes that stand in this band's stage."""
        standing = [name for name in self.standing.split(";") if name.strip()]
        return frozenset(_place(name, names) for name in standing or names)

    def spec(self, names: Sequence[str]) -> engine.Band:
        return engine.Band(
            low=self.low,
            high=self.high,
            hero_loses=self.hero_loses,
            hits=self.hits,
            target=_place(self.target, names) if self.target else None,
            modifier=self.modifier,
            foe_loses=self.foe_loses,
            scale=engine.Scale(self.scale) if self.scale else None,
        )


def _place(name: str, names: Sequence[str]) -> int:
    """The index of the foe that has this name, or had it when the bands were written."""
    everyone = [*names, *getattr(names, "earlier", ())]
    if known := find_name(name, everyone):
        return everyone.index(known) % len(names)
    raise RuleError(f"A band names “{name.strip()}”, but the foes are {listed(names)}.")


class SpecialResult(models.Model):
    encounter = models.ForeignKey(GamebookEncounter, models.CASCADE, related_name="specials")
    comparison = models.CharField("on a result", max_length=10, choices=engine.Comparison.choices())
    result = models.SmallIntegerField("of")
    hero_loses = models.PositiveSmallIntegerField("hero also loses", default=0)
    foe_loses = models.PositiveSmallIntegerField("foe also loses", default=0)
    foe_dies = models.BooleanField(default=False)
    condition = models.CharField(max_length=NAME_LENGTH, blank=True, help_text="Such as Poisoned.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.get_comparison_display()} {self.result}"

    def spec(self) -> engine.Special:
        return engine.Special(
            comparison=engine.Comparison(self.comparison),
            result=self.result,
            hero_loses=self.hero_loses,
            foe_loses=self.foe_loses,
            foe_dies=self.foe_dies,
            condition=self.condition,
        )
