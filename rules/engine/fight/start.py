"""Starts a fight in the right system."""

from collections.abc import Sequence
from typing import Any

from rules.engine.dice import Dice, GivenDice
from rules.engine.encounters import Column, Encounter
from rules.engine.fight import driver
from rules.engine.fight.allies import Ally, with_allies
from rules.engine.fight.events import Notice
from rules.engine.fight.registry import get_system
from rules.engine.fight.state import FightState, Play
from rules.engine.fight.story import under_rules
from rules.engine.fight.story_rules import StoryRules
from rules.engine.options import Options
from rules.engine.terms import SystemName


def begin_fight(
    heroes: Sequence[Any],
    encounter: Encounter,
    preferred: SystemName,
    table: Sequence[Column],
    options: Options,
    dice: Dice,
    allies: Sequence[Ally] = (),
    story: StoryRules | None = None,
) -> Play[Any]:
    """Begin a fight in the encounter's own system, or else the preferred one."""
    play = Play(_first_state(heroes, encounter, preferred, table, options, allies, story), dice)
    if play.state.system != (encounter.system or preferred):
        play.add_event(Notice("no_bands"))
    play.state.begin(play)
    driver.end_if_over(play)
    return play


def unrolled_fight(
    heroes: Sequence[Any],
    encounter: Encounter,
    preferred: SystemName,
    table: Sequence[Column],
    options: Options,
    allies: Sequence[Ally] = (),
    story: StoryRules | None = None,
) -> FightState[Any]:
    """A fight in which nothing has been rolled yet, not even initiative, for its odds."""
    play = Play(
        _first_state(heroes, encounter, preferred, table, options, allies, story), GivenDice(())
    )
    driver.end_if_over(play)
    return play.state


def _first_state(
    heroes: Sequence[Any],
    encounter: Encounter,
    preferred: SystemName,
    table: Sequence[Column],
    options: Options,
    allies: Sequence[Ally],
    story: StoryRules | None,
) -> FightState[Any]:
    system = encounter.system_for(preferred)
    party = with_allies(heroes, allies, system)
    state = get_system(system).state.without_foes(party, options, table).with_foes(encounter)
    return under_rules(state, story) if story else state
