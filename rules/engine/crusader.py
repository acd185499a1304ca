"""Every number on a C&K sheet, derived from what the character is and carries."""

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.abilities import Condition, CounterRoll
from rules.engine.background import Age, Profession, Race, TraitEffect
from rules.engine.codes import HALF_DIE, PIPS_PER_DIE, DieCode, parse_modifier, whole_dice
from rules.engine.derived import Derived, Part, number, rating
from rules.engine.errors import RuleError
from rules.engine.items import BARE_HANDS, Armour, Kit, Owned, Slot, Weapon, make_bonus, usable_of
from rules.engine.names import find_name, same_name
from rules.engine.skills import Picks, Skill
from rules.engine.terms import Attribute, Statistic

COMMON = "Common"
POUNDS_PER_PIP = 10


class Attack(Struct, frozen=True, kw_only=True):
    """One way to attack, with its final dice."""

    key: str
    name: str
    style: Statistic
    roll: DieCode
    roll_parts: Derived = Derived()
    proficiency: int = 0
    damage: DieCode
    damage_bonus: Derived = Derived()
    hands: int = 1
    iron: bool = False
    breakable: bool = False
    count: int = 1
    ammunition: str = ""
    shots: int | None = None
    """None where no ammunition is counted."""
    on_all: bool = False
    counter: CounterRoll | None = None
    condition: Condition | None = None
    """What whoever is hit takes, if they fail the `counter` or there is none (C37)."""

    @property
    def close(self) -> bool:
        return self.style != Statistic.AIM

    @property
    def to_hit(self) -> str:
        return f"{self.roll} + {self.proficiency}" if self.proficiency else str(self.roll)

    @property
    def final_damage(self) -> DieCode:
        """The damage roll with its bonuses, which are flat and never carry into dice (C3)."""
        return replace(self.damage, pips=self.damage.pips + self.damage_bonus.value)


class Crusader(Struct, frozen=True, kw_only=True):
    profession: Profession
    race: Race
    age: Age
    level: int = 1
    skills: tuple[Skill, ...] = ()
    kit: Kit = ()
    adjustments: dict[str, int] = {}
    """Corrections from a paper sheet or the referee.

    Each key is an attribute, a statistic, `hit_points` or `picks`.
    """

    def attribute(self, attribute: Attribute) -> Derived:
        """An attribute: the sum of race, profession and age, and at least 1D (C2, C5)."""
        others = (Part(row.name, row.attributes[attribute]) for row in (self.profession, self.age))
        summed = rating(self.race.name, self.race.attributes[attribute]).plus(
            *others, self._adjustment(attribute)
        )
        return summed.at_least(PIPS_PER_DIE)

    def statistic(self, statistic: Statistic) -> Derived:
        """A combat statistic: Dexterity plus the profession's and race's bonuses (C6, C30)."""
        dexterity = rating("Dexterity", self.attribute(Attribute.DEXTERITY).value)
        return dexterity.plus(
            Part(self.profession.name, self.profession.statistics[statistic]),
            *self._racial(TraitEffect.STATISTIC, statistic),
            self._adjustment(statistic),
        ).at_least(PIPS_PER_DIE)

    @property
    def attributes(self) -> list[tuple[Attribute, Derived]]:
        return [(attribute, self.attribute(attribute)) for attribute in Attribute]

    @property
    def statistics(self) -> list[tuple[Statistic, Derived]]:
        return [(statistic, self.statistic(statistic)) for statistic in Statistic]

    @property
    def hit_points(self) -> Derived:
        """Full Hit Points: the sum of race, profession, age and levels gained (C5, C20)."""
        levels = (self.level - 1) * self.recovery
        rows = (Part(row.name, row.hit_points) for row in (self.profession, self.age))
        summed = number(self.race.name, self.race.hit_points).plus(
            *rows, Part("Levels", levels), self._adjustment("hit_points")
        )
        return summed.at_least(1)

    @property
    def recovery(self) -> int:
        """The Hit Points that a night's rest heals, and that a level brings (C13 B, C20)."""
        return self._dice_of(Attribute.CONSTITUTION)

    @property
    def picks(self) -> Picks:
        """The skill picks that profession, race, age and level give (C8, C20)."""
        extra = self.race.extra_skills + self.age.extra_skills + self.level - 1
        extra += self._adjustment("picks").value
        return Picks(self.profession.picks, extra, top_rank=self.level + 1)

    @property
    def picks_left(self) -> Picks:
        return self.picks.left_after(self.skills)

    def skill_roll(self, skill: Skill) -> Derived | None:
        """A skill's roll: its attribute plus 1D for each rank (C18).

        None for a combat skill, whose rank is a proficiency bonus instead.
        """
        if skill.attribute is None:
            return None
        base = rating(skill.attribute.label, self.attribute(skill.attribute).value)
        return base.plus(Part(f"Rank {skill.rank}", skill.rank * PIPS_PER_DIE))

    @property
    def skill_rolls(self) -> list[tuple[Skill, Derived | None]]:
        return [(skill, self.skill_roll(skill)) for skill in self.skills]

    @property
    def carrying_limit(self) -> Derived:
        """The pounds that the character can carry, which depend on Strength (C13 A)."""
        strength = self.attribute(Attribute.STRENGTH)
        label = f"{POUNDS_PER_PIP} lb for each of the {strength.value} pips in Strength {strength}"
        return number(label, strength.value * POUNDS_PER_PIP)

    @property
    def native_languages(self) -> list[str]:
        return list(dict.fromkeys([COMMON, self.race.language or COMMON]))

    @property
    def extra_languages(self) -> int:
        """How many languages can be chosen: one for each die of Intelligence above two (C13 C)."""
        return max(0, self._dice_of(Attribute.INTELLIGENCE) - 2)

    @property
    def illusion(self) -> int:
        """The square feet of illusion a day, which is also the number of senses fooled (C31)."""
        return sum(part.value for part in self._racial(TraitEffect.ILLUSION))

    def resistance(self, against: str) -> list[Part]:
        """The race's bonuses to counter-rolls against one kind of effect (C32)."""
        return self._racial(TraitEffect.RESISTANCE, against)

    @property
    def iron_harm(self) -> tuple[DieCode, ...]:
        """The extra damage that iron and steel do to the character (C29)."""
        harms = []
        for trait in self.race.traits_with(TraitEffect.EXTRA_DAMAGE, "iron"):
            harms += [parse_modifier(trait.amount)] * (self.level if trait.per_level else 1)
        return tuple(harms)

    def armour(self, *, shield: bool) -> Derived:
        """Armour Class with or without a hand free for the shield (C22, C23, C33)."""
        total = Derived()
        for own, piece in usable_of(self.kit, Armour):
            if own.equipped and (shield or piece.slot != Slot.SHIELD):
                total = total.plus(Part(piece.name, piece.armour_class), make_bonus(piece))
        return total

    @property
    def armour_class(self) -> Derived:
        held = self._held_weapon()
        return self.armour(shield=held is None or held[1].hands < 2)

    @property
    def attacks(self) -> tuple[Attack, ...]:
        armed = (self._armed(own, weapon) for own, weapon in usable_of(self.kit, Weapon))
        return (*armed, self._unarmed())

    @property
    def in_hand(self) -> Attack:
        held = self._held_weapon()
        return self._armed(*held) if held else self._unarmed()

    def _held_weapon(self) -> tuple[Owned, Weapon] | None:
        weapons = usable_of(self.kit, Weapon)
        return next(((own, weapon) for own, weapon in weapons if own.equipped), None)

    def _armed(self, own: Owned, weapon: Weapon) -> Attack:
        """The attack made with a weapon, with all of its bonuses (C22, C24, C30, C33)."""
        roll = self.statistic(weapon.attack)
        if weapon.make:
            roll = roll.plus(
                *self._racial(TraitEffect.ATTACK_WITH_MAKE, weapon.make, by_trait=True)
            )
        own_skill = find_name(weapon.skill, (skill.name for skill in self.skills))
        rank = sum(skill.rank for skill in self.skills if skill.name == own_skill)
        stock = self._ammunition(weapon)
        return Attack(
            key=own.key,
            name=weapon.name,
            style=weapon.attack,
            roll=roll.at_least(PIPS_PER_DIE).code,
            roll_parts=roll.at_least(PIPS_PER_DIE),
            proficiency=rank,
            damage=weapon.damage,
            damage_bonus=Derived().plus(Part("Proficiency", rank), make_bonus(weapon)),
            hands=weapon.hands,
            iron=weapon.iron,
            breakable=True,
            count=own.quantity,
            # Use the stock's spelling, so that weapons that spell it differently share it.
            ammunition=stock[0].item.name if stock else weapon.ammunition,
            shots=sum(own.quantity for own in stock) if weapon.ammunition else None,
        )

    def _ammunition(self, weapon: Weapon) -> list[Owned]:
        if not weapon.ammunition:
            return []
        return [o for o in self.kit if o.item.usable and same_name(o.item.name, weapon.ammunition)]

    def _unarmed(self) -> Attack:
        """The attack made with bare hands (C22)."""
        roll = self.statistic(Statistic.HAND_TO_HAND)
        rank = max((skill.rank for skill in self.skills if skill.unarmed), default=0)
        might = max(0, self._dice_of(Attribute.STRENGTH) - 2)
        return Attack(
            key=BARE_HANDS,
            name="Bare hands",
            style=Statistic.HAND_TO_HAND,
            roll=roll.code,
            roll_parts=roll,
            proficiency=rank,
            damage=HALF_DIE,
            damage_bonus=Derived().plus(Part("Strength", might), Part("Proficiency", rank)),
        )

    def adjusted_to(self, wanted: dict[str, int]) -> dict[str, int]:
        """The `adjustments` that give the character the wanted numbers.

        Attributes are set first, because statistics and Hit Points depend on them.
        """
        if any(
            pips < (1 if name == "hit_points" else PIPS_PER_DIE) for name, pips in wanted.items()
        ):
            raise RuleError("No attribute or statistic is below 1D, nor Hit Points below 1.")
        build = self
        for name in (*Attribute, *Statistic, "hit_points"):
            while gap := wanted.get(name, build.number(name).value) - build.number(name).value:
                more = {str(name): build.adjustments.get(name, 0) + gap}
                build = replace(build, adjustments=build.adjustments | more)
        return {name: value for name, value in build.adjustments.items() if value}

    def number(self, name: str) -> Derived:
        """Look up an attribute, a statistic or `hit_points` by name."""
        if name == "hit_points":
            return self.hit_points
        if name in list(Attribute):
            return self.attribute(Attribute(name))
        return self.statistic(Statistic(name))

    def _adjustment(self, name: str) -> Part:
        return Part("Adjusted", self.adjustments.get(name, 0))

    def _dice_of(self, attribute: Attribute) -> int:
        return whole_dice(self.attribute(attribute).value)

    def _racial(
        self, effect: TraitEffect, to: str | None = None, by_trait: bool = False
    ) -> list[Part]:
        return [
            Part(trait.name if by_trait else self.race.name, trait.pips_at(self.level))
            for trait in self.race.traits_with(effect, to)
        ]
