"""Every number on a Gamebook sheet, derived from the hero's Skill and gear (G8, G11-G13, G26)."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.derived import Derived, Part, number
from rules.engine.items import BARE_HANDS, Bane, Gear, Kit, Slot, usable_of
from rules.engine.names import has_name
from rules.engine.terms import SystemName

COUNTED_IN = {
    SystemName.STANDARD: {"damage": "damage", "skill": "standard_skill", "reduction": "reduction"},
    SystemName.ALTERNATIVE: {"damage": "damage", "reduction": "alternative_reduction"},
    SystemName.HYBRID: {"skill": "hybrid_skill", "reduction": "reduction"},
}
"""The values of gear that count in each combat system, by the part that they play (G12, G13)."""


class Arms(Struct, frozen=True, kw_only=True):
    """A fighter's numbers with one weapon in hand."""

    key: str
    name: str
    standard_skill: Derived
    hybrid_skill: Derived
    damage: Derived
    banes: tuple[Bane, ...] = ()

    def banes_of(self, foe: str) -> list[Bane]:
        return [bane for bane in self.banes if has_name(foe, bane.foe)]

    def against(self, foe: str) -> "Arms":
        arms = self
        for bane in self.banes and self.banes_of(foe):
            label = f"against {bane.foe}"
            arms = replace(
                arms,
                standard_skill=arms.standard_skill.plus(Part(label, bane.skill)),
                hybrid_skill=arms.hybrid_skill.plus(Part(label, bane.skill)),
                damage=arms.damage.plus(Part(label, bane.damage)),
            )
        return arms


class Hero(Struct, frozen=True, kw_only=True):
    skill: int
    unarmed_damage: int = 1
    kit: Kit = ()

    @property
    def arms(self) -> tuple[Arms, ...]:
        weapons = [(o, gear) for o, gear in usable_of(self.kit, Gear) if gear.slot == Slot.WEAPON]
        dressed = replace(self, kit=tuple(own for own in self.kit if own.equipped))
        return (*(dressed._holding(own.key, gear) for own, gear in weapons), dressed._bare_handed())

    @property
    def in_hand(self) -> Arms:
        for own, gear in usable_of(self.kit, Gear):
            if own.equipped and gear.slot == Slot.WEAPON:
                return self._holding(own.key, gear)
        return self._bare_handed()

    @property
    def reduction(self) -> Derived:
        """The damage that gear takes off each hit in Standard and Hybrid combat (G13, G26)."""
        return self._with_gear(Derived(), lambda gear: gear.reduction)

    @property
    def alternative_reduction(self) -> Derived:
        """The damage that gear takes off each hit in Alternative combat (G22)."""
        return self._with_gear(Derived(), lambda gear: gear.alternative_reduction)

    def numbers_in(self, system: str) -> dict[str, Derived]:
        """The hero's numbers that count in a combat system, by label."""
        arms = self.in_hand
        labels = {"damage": "Damage", "skill": "Fighting Skill", "reduction": "Armour"}
        counted = COUNTED_IN.get(SystemName(system), COUNTED_IN[SystemName.STANDARD])
        return {
            labels[role]: getattr(self if role == "reduction" else arms, name)
            for role, name in counted.items()
        }

    def _bare_handed(self) -> Arms:
        return self._holding(BARE_HANDS, Gear(name="Bare hands", damage=self.unarmed_damage))

    def _holding(self, key: str, weapon: Gear) -> Arms:
        skill = number("Skill", self.skill)
        return Arms(
            key=key,
            name=weapon.name,
            standard_skill=self._with_gear(skill, lambda gear: gear.standard_skill, weapon),
            hybrid_skill=self._with_gear(skill, lambda gear: gear.hybrid_skill, weapon),
            damage=self._with_gear(number(weapon.name, weapon.damage), lambda gear: gear.damage),
            banes=tuple(gear.bane for gear in (weapon, *self._worn()) if gear.bane),
        )

    def _worn(self) -> list[Gear]:
        gear = usable_of(self.kit, Gear)
        return [piece for own, piece in gear if own.equipped and piece.slot != Slot.WEAPON]

    def _with_gear(self, base: Derived, value: Callable[[Gear], int], *held: Gear) -> Derived:
        return base.plus(*(Part(gear.name, value(gear)) for gear in (*held, *self._worn())))
