"""Applies an adventure's rules to a fight: at its start, and after each move."""

from typing import Any

from msgspec.structs import replace

from rules.engine.derived import Derived, Part
from rules.engine.fight.events import Notice, Outcome
from rules.engine.fight.fighter import Side
from rules.engine.fight.registry import get_system
from rules.engine.fight.state import FightState, Play
from rules.engine.fight.story_rules import FOES_SURPRISED, SURPRISED, StoryRules


def under_rules(state: FightState[Any], rules: StoryRules) -> FightState[Any]:
    """A fight that has not begun, set up as the rules say."""
    parts = Derived().plus(Part("The story", rules.skill)).parts
    fighters = [
        replace(each.bare_handed() if rules.unarmed else each, story_parts=parts)
        if each.is_player
        else each
        for each in state.fighters
    ]
    # Bands already say which foe is fought when.
    in_turn = rules.one_at_a_time and not get_system(state.system).needs_bands
    waiting = tuple(state.standing(Side.FOES)[1:]) if in_turn else ()
    present = tuple(each for each in fighters if each not in waiting)
    state = replace(state, story=rules, fighters=present, waiting=waiting)
    if rules.surprised != rules.foes_surprised:
        return state.with_surprise(Side.HEROES if rules.surprised else Side.FOES)
    return state


def after_move(play: Play[Any]) -> None:
    """End surprise, bring on the next foe, and break the fight off if its time has come."""
    rules: StoryRules | None = play.state.story
    if rules is None or play.state.ending:
        return
    for fighter in play.state.fighters if play.state.round else ():
        parts = (part for part in fighter.story_parts if part not in (SURPRISED, FOES_SURPRISED))
        play.update_fighter(fighter.id, story_parts=tuple(parts))
    while play.state.waiting and play.state.outcome() in (Outcome.WON, Outcome.FLED):
        foe, *later = play.state.waiting
        play.set(fighters=(*play.state.fighters, foe), waiting=tuple(later))
        play.add_event(Notice("joins", foe.name))
        play.state.resume_after_ruling(play)
    if not play.state.outcome() and _is_broken_off(play.state, rules):
        play.state.prepare_to_end(play)
        play.set(ending=Outcome.BROKEN_OFF)


def have_foes_had_enough(state: FightState[Any]) -> bool:
    """Whether they are down to the Life at which the story ends the fight."""
    life = sum(foe.life for foe in (*state.standing(Side.FOES), *state.waiting))
    return life <= ((state.story and state.story.ends_at) or 0)


def _is_broken_off(state: FightState[Any], rules: StoryRules) -> bool:
    is_time = rules.ends_after is not None and state.rounds_done >= rules.ends_after
    return is_time or (have_foes_had_enough(state) and not state.is_mid_blow)
