"""Starts a fight in the right system, and names the types in which one is stored."""

from collections.abc import Sequence
from typing import Any

from rules.engine.dice import Dice, GivenDice
from rules.engine.encounters import Column, CrusaderEncounter, Encounter, GamebookEncounter
from rules.engine.errors import RuleError
from rules.engine.fight import driver
from rules.engine.fight.events import Notice, SharedEvent
from rules.engine.fight.gamebook import GamebookFighter, StrengthCheck
from rules.engine.fight.state import FightState, Play
from rules.engine.options import Options
from rules.engine.systems.alternative import AlternativeFight, BandRolled
from rules.engine.systems.crusaders import turns
from rules.engine.systems.crusaders.events import CrusaderEvent
from rules.engine.systems.crusaders.fight import CrusadersFight
from rules.engine.systems.crusaders.fighters import CrusaderFighter
from rules.engine.systems.hybrid import HybridFight, TableRead
from rules.engine.systems.standard import StandardFight, Swing
from rules.engine.terms import SystemName

AnyFight = StandardFight | AlternativeFight | HybridFight | CrusadersFight
AnyEvent = SharedEvent | StrengthCheck | Swing | BandRolled | TableRead | CrusaderEvent


def start_gamebook(
    heroes: Sequence[GamebookFighter],
    encounter: GamebookEncounter,
    preferred: SystemName,
    table: Sequence[Column],
    options: Options,
    dice: Dice,
) -> Play[Any]:
    system = encounter.system_for(preferred)
    state: AnyFight
    if system == SystemName.HYBRID:
        if not table:
            raise RuleError("The Combat Results Table is empty. Ask the referee to fill it in.")
        columns = tuple(sorted(table, key=lambda column: column.result))
        state = HybridFight(fighters=tuple(heroes), options=options, table=columns)
    elif system == SystemName.ALTERNATIVE:
        state = AlternativeFight(fighters=tuple(heroes), options=options)
    else:
        state = StandardFight(fighters=tuple(heroes), options=options)
    play = Play(state.with_foes(encounter), dice)
    if system != (encounter.system or preferred):
        play.add_event(Notice("no_bands"))
    driver.end_if_over(play)
    return play


def line_up(
    heroes: Sequence[CrusaderFighter], encounter: CrusaderEncounter, options: Options
) -> CrusadersFight:
    """A C&K fight before initiative is rolled."""
    return CrusadersFight(fighters=tuple(heroes), options=options).with_foes(encounter)


def before_the_dice(
    heroes: Sequence[Any],
    encounter: Encounter,
    preferred: SystemName,
    table: Sequence[Column],
    options: Options,
) -> FightState[Any]:
    """A fight in which nothing has been rolled yet, for its odds."""
    if isinstance(encounter, CrusaderEncounter):
        return line_up(heroes, encounter, options)
    state: FightState[Any] = start_gamebook(
        heroes, encounter, preferred, table, options, GivenDice(())
    ).state
    return state


def start_crusaders(
    heroes: Sequence[CrusaderFighter], encounter: CrusaderEncounter, options: Options, dice: Dice
) -> Play[Any]:
    play = Play(line_up(heroes, encounter, options), dice)
    turns.begin(play)
    driver.end_if_over(play)
    return play
