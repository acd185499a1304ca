"""Writes a foe as a stat block that reads back the same, also from a fighter who was one."""

from rules.engine.codes import HALF_DIE, code_of
from rules.engine.encounters import CrusaderFoe, GamebookFoe
from rules.engine.fight.allies import Ally
from rules.engine.fight.fighter import Fighter
from rules.engine.fight.gamebook import GamebookFighter
from rules.engine.items import BARE_HANDS
from rules.engine.systems.crusaders.fighters import CrusaderFighter
from rules.engine.terms import Statistic


def full_life(foe: Ally) -> int:
    return foe.life_points if isinstance(foe, GamebookFoe) else foe.hit_points


def stat_block(foe: Ally) -> str:
    """Its numbers on one line without its name, and each ability on a line below."""
    numbers: dict[str, object]
    if isinstance(foe, GamebookFoe):
        numbers = {"Skill": foe.skill, "Life Points": foe.life_points, "Damage": foe.damage}
        numbers |= {"Armour": foe.reduction or None, "Strength": foe.strength or None}
    else:
        numbers = {"Hit Points": foe.hit_points, "Armour Class": foe.armour_class or None}
        numbers |= {each.label: code for each, code in foe.statistics.items()}
        numbers["Damage"] = foe.damage if foe.attack in foe.statistics else None
        numbers |= {"Proficiency": foe.proficiency or None, "Perception": foe.perception}
    line = ", ".join(f"{label} {value}" for label, value in numbers.items() if value is not None)
    return "\n".join([line, *foe.abilities.lines])


def foe_of(fighter: Fighter) -> Ally:
    """The foe that a fighter without a sheet was made from."""
    if isinstance(fighter, GamebookFighter):
        return GamebookFoe(
            name=fighter.name,
            life_points=fighter.max_life,
            skill=fighter.in_hand.standard_skill.value,
            damage=fighter.in_hand.damage.value,
            reduction=fighter.reduction.value,
            strength=fighter.strength,
            portrait=fighter.portrait,
            abilities=fighter.abilities,
        )
    assert isinstance(fighter, CrusaderFighter)
    plain = [each for each in fighter.attacks if each.key in ("weapon", BARE_HANDS)]
    weapon = next((each for each in plain if each.key == "weapon"), None)
    return CrusaderFoe(
        name=fighter.name,
        hit_points=fighter.max_life,
        armour_class=fighter.armour.value,
        statistics={each.style: each.roll for each in plain} | fighter.defences,
        weapon=weapon.name if weapon and weapon.name != weapon.style.label else "",
        attack=weapon.style if weapon else Statistic.MELEE,
        damage=weapon.damage if weapon else HALF_DIE,
        proficiency=weapon.proficiency if weapon else 0,
        iron=bool(weapon and weapon.iron),
        natural=bool(weapon and not weapon.breakable),
        power=fighter.power,
        perception=code_of(fighter.perception.value),
        portrait=fighter.portrait,
        abilities=fighter.abilities,
    )
