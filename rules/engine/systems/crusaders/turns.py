"""Initiative, and whose turn comes next (C21, C23, C26)."""

from typing import TypeVar

from rules.engine.codes import DieCode
from rules.engine.fight.events import Notice
from rules.engine.fight.fighter import Side
from rules.engine.fight.state import Play
from rules.engine.systems.crusaders.events import Initiative
from rules.engine.systems.crusaders.fighters import Alertness, CrusaderFighter, Flight
from rules.engine.systems.crusaders.state import CrusadersState

INITIATIVE = DieCode(1)
S = TypeVar("S", bound=CrusadersState)


def begin(play: Play[S]) -> None:
    begin_round(play)
    next_actor(play)


def next_actor(play: Play[S]) -> None:
    """Go on to the next fighter who can act, in a fight without conditions."""
    while (fighter := next_fighter(play)) and loses_turn(play, fighter):
        pass


def next_fighter(play: Play[S]) -> CrusaderFighter | None:
    """Give the turn to the next fighter in order, and return them; None if the fight is over."""
    while not play.state.outcome():
        acted = play.state.acted
        for fighter in play.state.standing(play.state.turn):
            if fighter.id not in acted:
                play.set(actor=fighter.id, acted=acted | {fighter.id}, attacks_made=0, blow=None)
                return fighter
        _change_sides(play)
    play.set(actor="", attacks_made=0, blow=None)
    return None


def loses_turn(play: Play[S], fighter: CrusaderFighter) -> bool:
    """Whether fleeing costs the fighter this turn (C26). If so, that is announced and paid."""
    if not (fighter.loses_attack or fighter.flight):
        return False
    play.update_fighter(fighter.id, loses_attack=False)
    play.add_event(Notice("running" if fighter.flight else "loses_attack", fighter.name))
    return True


def begin_round(play: Play[S]) -> None:
    play.begin_round()
    if play.state.round == 1 or play.state.options.initiative_each_round:
        play.set(first=_roll_initiative(play))
    _begin_turn(play, play.state.first)


def _roll_initiative(play: Play[S]) -> Side:
    while True:
        heroes = play.dice.roll(INITIATIVE, "Initiative for your side")
        foes = play.dice.roll(INITIATIVE, "Initiative for the foes")
        lead = heroes.total - foes.total
        first = Side.HEROES if lead > 0 else Side.FOES
        play.add_event(Initiative(heroes, foes, first if lead else None))
        if lead:
            return first


def _begin_turn(play: Play[S], side: Side) -> None:
    play.set(turn=side, acted=frozenset())
    for fighter in play.state.standing(side.other):
        if fighter.flight:
            play.update_fighter(fighter.id, flight=Flight.HUNTED)


def _change_sides(play: Play[S]) -> None:
    waiting = play.state.turn.other
    for fighter in play.state.standing(waiting):
        if fighter.alertness == Alertness.SURPRISED:
            play.update_fighter(fighter.id, alertness=None)
        if fighter.flight == Flight.HUNTED:
            play.update_fighter(fighter.id, gone=True, flight=None)
            play.add_event(Notice("escapes", fighter.name))
    if play.state.outcome():
        return
    if waiting == play.state.first:
        begin_round(play)
    else:
        _begin_turn(play, waiting)
