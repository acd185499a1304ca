"""Makes allies, who have a foe's statistics and fight on the party's side (C40, G32)."""

from collections.abc import Sequence
from itertools import chain, count

from msgspec.structs import replace

from rules.engine.abilities import Abilities
from rules.engine.encounters import MAX_FOES, CrusaderFoe, GamebookFoe
from rules.engine.errors import RuleError
from rules.engine.fight import gamebook
from rules.engine.fight.choices import Controller
from rules.engine.fight.fighter import Fighter, Side
from rules.engine.fight.registry import get_system
from rules.engine.systems.crusaders.fighters import fighter_from_foe
from rules.engine.terms import SystemName

Ally = CrusaderFoe | GamebookFoe


def make_ally(foe: Ally, others: Sequence[Fighter], system: SystemName) -> Fighter:
    """An ally whom Haven plays, with an id and a name that none of the `others` has."""
    number = sum(fighter.is_ally for fighter in others)
    if number >= MAX_FOES:
        raise RuleError(f"A fight has at most {MAX_FOES} allies.")
    taken = {fighter.name for fighter in others}
    names = chain([foe.name], (f"{foe.name} {place}" for place in count(2)))
    key, name = f"ally{number}", next(name for name in names if name not in taken)
    fighter: Fighter
    if isinstance(foe, CrusaderFoe):
        fighter = fighter_from_foe(foe, fighter_id=key, name=name)
    else:
        fighter = _gamebook_ally(foe, key, name, system)
    return replace(fighter, side=Side.HEROES, is_ally=True, played_by=Controller.HAVEN.value)


def with_allies(
    heroes: Sequence[Fighter], allies: Sequence[Ally], system: SystemName
) -> list[Fighter]:
    party = list(heroes)
    for ally in allies:
        party.append(make_ally(ally, party, system))
    return party


def _gamebook_ally(foe: GamebookFoe, key: str, name: str, system: SystemName) -> Fighter:
    """It takes part as a further hero, who makes no Strength checks and drains nothing."""
    for need in get_system(system).hero_needs:
        if getattr(foe, need) is None:
            lacking = need.replace("skill", "Skill")
            raise RuleError(f"{foe.name} has no {lacking}, which an ally needs in {system.label}.")
    fighter = gamebook.fighter_from_foe(foe, key, name)
    return replace(
        fighter,
        strength=0,
        alternative_reduction=fighter.reduction,
        abilities=Abilities(regains=foe.abilities.regains),
    )
