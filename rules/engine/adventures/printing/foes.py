"""A fight as a printed gamebook sets it out: a line for each foe, and then its rules."""

from typing import NamedTuple

from rules.engine.adventures import steps
from rules.engine.descriptions import foe_facts, special_facts, stage_facts
from rules.engine.encounters import Encounter, GamebookEncounter, GamebookFoe
from rules.engine.fight.allies import Ally
from rules.engine.fight.fighter import Side
from rules.engine.terms import SystemName

_SURPRISE = {Side.FOES: "You have surprise.", Side.HEROES: "You are surprised."}


class FoeLine(NamedTuple):
    name: str
    numbers: str


def foe_line(name: str, foe: Ally) -> FoeLine:
    if isinstance(foe, GamebookFoe):
        life, power = f"Life Points {foe.life_points}", ""
    else:
        life, power = f"Hit Points {foe.hit_points}", foe.power
    numbers = ", ".join(filter(None, [life, foe_facts(foe)]))
    return FoeLine(name, "; ".join(filter(None, [numbers, power, *foe.abilities.in_words])))


def remarks(encounter: Encounter, system: SystemName) -> list[str]:
    """The sentences that go under the foes."""
    if not isinstance(encounter, GamebookEncounter):
        return [_SURPRISE[encounter.surprised]] if encounter.surprised else []
    said: list[str] = []
    if system == SystemName.ALTERNATIVE:
        said += (stage_facts(stage, encounter.names) for stage in encounter.stages)
    if system == SystemName.HYBRID:
        if skills := "/".join(map(str, encounter.group_skills)):
            said.append(f"Group Skill {skills}")
        said += map(special_facts, encounter.specials)
    return [f"{each}." for each in said]


def combat_rules(combat: steps.Combat) -> str:
    return f"In your next fight: {combat_words(combat)}"


def combat_words(combat: steps.Combat) -> str:
    said = [f"Use {combat.system.label} combat"] if combat.system else []
    said += combat.rules.in_words
    said += (
        f"{ally.name} fights beside you ({foe_line('', ally).numbers})" for ally in combat.allies
    )
    return " ".join(f"{each}." for each in said)
