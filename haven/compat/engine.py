"""The engine's functions that Haven no longer uses, each a thin call to its successor."""

from collections.abc import Sequence
from pkgutil import resolve_name
from typing import IO, Any

from rules.engine.dice import Dice
from rules.engine.encounters import Column, CrusaderEncounter, GamebookEncounter
from rules.engine.fight.all_systems import GAMEBOOK_SYSTEMS
from rules.engine.fight.choices import Controller
from rules.engine.fight.driver import Standing, play_automatic_choices
from rules.engine.fight.registry import get_system
from rules.engine.fight.start import begin_fight
from rules.engine.fight.state import Play
from rules.engine.odds.crusaders_party import SimulatedFighter
from rules.engine.options import Options
from rules.engine.stat_blocks.page import decode_file
from rules.engine.systems.crusaders.fight import CrusadersFight
from rules.engine.terms import SystemName


def text_in(file: IO[bytes]) -> str:
    """Use `decode_file`, which also has notes on the encoding."""
    return decode_file(file).text


class Runner(SimulatedFighter):
    """Use `SimulatedFighter`, whose second field is called `on_party_side`."""

    def __init__(self, id: str, is_hero: bool, *args: Any, **kwargs: Any) -> None:
        super().__init__(id, is_hero, *args, **kwargs)


def start_gamebook(
    heroes: Sequence[Any],
    encounter: GamebookEncounter,
    preferred: SystemName,
    table: Sequence[Column],
    options: Options,
    dice: Dice,
) -> Play[Any]:
    """Use `begin_fight`."""
    return begin_fight(heroes, encounter, preferred, table, options, dice)


def start_crusaders(
    heroes: Sequence[Any], encounter: CrusaderEncounter, options: Options, dice: Dice
) -> Play[Any]:
    """Use `begin_fight`."""
    return begin_fight(heroes, encounter, encounter.system, (), options, dice)


def line_up(
    heroes: Sequence[Any], encounter: CrusaderEncounter, options: Options
) -> CrusadersFight:
    """Use `unrolled_fight`."""
    return CrusadersFight.without_foes(heroes, options, ()).with_foes(encounter)


def carry_on(play: Play[Any], standing: Standing, *, foes: bool = True) -> None:
    """Use `play_automatic_choices`."""
    plays_foes = Controller.HAVEN if foes else Controller.REFEREE
    play_automatic_choices(
        play, standing, lambda fighter: Controller.PLAYER if fighter.on_party_side else plays_foes
    )


# Each of these is now a field of the systems in the registry.
FOE_NEEDS = {name: get_system(name).foe_needs for name in GAMEBOOK_SYSTEMS}
NEEDS = {name: get_system(name).hero_needs for name in GAMEBOOK_SYSTEMS}
CHAINS = {name: resolve_name(get_system(name).odds_chain) for name in SystemName}
TACTICS = {name: get_system(name).odds_tactics for name in SystemName}
