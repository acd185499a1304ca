"""Reads a hero from one line of numbers, in the same way as a foe."""

from typing import Any

from msgspec.structs import replace

from rules.engine.errors import RuleError
from rules.engine.fight import gamebook
from rules.engine.fight.fighter import Fighter, Side
from rules.engine.fight.registry import get_system
from rules.engine.hero import Hero
from rules.engine.items import Gear, Owned, Slot
from rules.engine.stat_blocks.reader import read_stat_blocks
from rules.engine.stat_blocks.reading import Reading, label_of
from rules.engine.systems.crusaders.fighters import fighter_from_foe
from rules.engine.terms import Game, SystemName


def read_numbers(text: str, game: Game) -> Reading:
    """Read a line that has one hero's numbers in this game, and nothing else."""
    reading = read_stat_blocks(f"Hero: {text}")
    if len(reading.foes) != 1 or reading.notes:
        raise RuleError(" ".join(reading.notes) or "Give the numbers of one hero.")
    if reading.game != game:
        raise RuleError(f"Those are {reading.game.label} numbers, and the file's are not.")
    if reading.foes[0].abilities:
        raise RuleError("Only a foe has powers and other abilities.")
    return reading


def read_hero(text: str, system: SystemName) -> Fighter:
    """Make a fighter from a line of numbers. Skill includes gear, and Armour always counts."""
    reading = read_numbers(text, get_system(system).game)
    stats: dict[str, Any] = reading.foes[0].stats
    lacks = (
        [need for _, need in reading.lacks(system)]
        if system == SystemName.CRUSADERS
        else get_system(system).hero_needs
    )
    for need in lacks:
        if need not in stats:
            raise RuleError(f"The hero has no {label_of(need)}, which {system.label} combat needs.")
    if system == SystemName.CRUSADERS:
        foe: Any = reading.encounter().foes[0]
        return replace(fighter_from_foe(foe, fighter_id="hero", name="Hero"), side=Side.HEROES)
    armour = stats.get("reduction", 0)
    worn = Gear(name="Armour", slot=Slot.BODY, reduction=armour, alternative_reduction=armour)
    hero = Hero(
        skill=stats.get("skill", 0),
        unarmed_damage=stats.get("damage", 0),
        kit=(Owned("armour", worn, equipped=True),),
    )
    life, strength = stats["life_points"], stats.get("strength", 0)
    return gamebook.fighter_from_hero(
        hero, id="hero", name="Hero", life=life, max_life=life, strength=strength
    )
