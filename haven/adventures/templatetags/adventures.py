"""Template filters for an adventure's page."""

from typing import Any

from django import template

from characters.models import Bookmark
from haven.adventures.models import Play
from rules.engine.adventures.fights import Setup
from rules.engine.encounters import GamebookFoe
from rules.engine.fight.registry import get_system, systems_of
from rules.engine.stat_blocks.reading import label_of
from rules.engine.terms import SystemName

register = template.Library()


@register.filter
def foe_lines(setup: Setup) -> list[tuple[str, str]]:
    """Each foe's name, with the numbers that count in the fight's system."""
    encounter = setup.encounter
    system = encounter.system_for(SystemName.STANDARD)
    named = zip(encounter.names, encounter.foes, strict=True)
    return [(name, " · ".join(_numbers(foe, system))) for name, foe in named]


@register.filter
def system_label(setup: Setup) -> str:
    """Blank where the fight's game has only one system."""
    system = setup.encounter.system_for(SystemName.STANDARD)
    return system.label if len(systems_of(get_system(system).game)) > 1 else ""


@register.filter
def start_of(bookmarks: list[Bookmark], play: Play) -> Bookmark | None:
    return next((each for each in bookmarks if each.key == play.key), None)


@register.filter
def since_start(bookmarks: list[Bookmark], play: Play) -> list[Bookmark]:
    """The bookmarks that were saved in the course of the play, the latest first."""
    keys = [each.key for each in bookmarks]
    return bookmarks[keys.index(play.key) + 1 if play.key in keys else 0 :][::-1]


def _numbers(foe: Any, system: SystemName) -> list[str]:
    if not isinstance(foe, GamebookFoe):
        armour = [f"Armour Class {foe.armour_class}"] if foe.armour_class else []
        return [f"Hit Points {foe.hit_points}", *armour]
    needs = get_system(system).foe_needs
    numbers = {"skill": foe.skill, "life_points": foe.life_points, "damage": foe.damage}
    counted = (key for key in numbers if key == "life_points" or key in needs)
    return [f"{label_of(key)} {numbers[key]}" for key in counted if numbers[key] is not None]
