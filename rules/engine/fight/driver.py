"""Plays any system: applies choices, acts for foes and standing choices, and ends the fight."""

from collections.abc import Callable, Mapping
from itertools import product
from typing import Any

from msgspec.structs import replace

from rules.engine.dice import GivenDice
from rules.engine.errors import RuleError
from rules.engine.fight import story
from rules.engine.fight.choices import Choice, Controller, Prompt, Tactics
from rules.engine.fight.events import Ends, Notice, Outcome
from rules.engine.fight.fighter import Fighter, Side
from rules.engine.fight.state import FightState, Lull, Play

QUIET_ROUNDS = 100
"""A fight left to run this long with nobody brought to a new low is called a stalemate."""
LONGEST_RUN = 2000
"""The work after which a running fight pauses, so that no move holds the database for long."""
FIGHTERS_PER_WORK = 4
DICE_PER_WORK = 10

Standing = Mapping[str, Tactics]


def open_prompts(state: FightState[Any]) -> tuple[Prompt, ...]:
    return state.open_prompts


def prompt_for(state: FightState[Any], actor: str) -> Prompt | None:
    return next((prompt for prompt in open_prompts(state) if prompt.actor == actor), None)


def unbeatable(state: FightState[Any]) -> list[str]:
    """The names of the foes whom no hero can hurt."""
    heroes = state.standing(Side.HEROES)
    foes = [] if state.outcome() else state.standing(Side.FOES)
    return [foe.name for foe in foes if not any(state.can_hurt(hero, foe) for hero in heroes)]


def choose(play: Play[Any], choice: Choice) -> None:
    prompt = prompt_for(play.state, choice.actor)
    if prompt is None:
        raise RuleError("This fight is over." if play.state.outcome() else "It is not your turn.")
    play.state.resolve(play, prompt.complete(choice))
    end_if_over(play)


def allows(state: FightState[Any], choice: Choice) -> bool:
    """Whether a choice is legal.

    It is tried out, because some choices are refused only for their weapon or target.
    """
    try:
        choose(Play(state, GivenDice([3, 4] * 1000)), choice)
    except RuleError:
        return False
    return True


def play_automatic_choices(
    play: Play[Any], standing: Standing, controller_of: Callable[[Fighter], Controller]
) -> None:
    """Answer every prompt that needs no person: Haven's own, or one with a standing choice."""
    while choice := _automatic_choice(play, standing, controller_of):
        choose(play, choice)


def run(play: Play[Any], standing: Standing, actor: str, until_life: int, **picks: str) -> None:
    """Play on without asking until the fight ends or the actor is down to `until_life`.

    `picks` may name the `target` and `weapon` with which the actor starts.
    """
    life = require_open(play).fighter(actor).life
    if life <= until_life:
        raise RuleError(f"You are down to {life} already. Name a lower total to stop at.")
    if waiting := prompt_for(play.state, actor):
        chosen = waiting.complete(Choice(actor, waiting.actions[0], **picks))
        play.update_fighter(actor, **{name: getattr(chosen, name) for name in picks if picks[name]})
    lull = lull_so_far(play.state)
    while prompts := open_prompts(play.state):
        state, prompt = play.state, prompts[0]
        fighter = state.fighter(actor)
        # An actor who is out is never asked again, so then stop at any hero's prompt.
        may_stop = (
            prompt.actor == actor if fighter.standing else state.fighter(prompt.actor).is_player
        )
        if may_stop and until_life and fighter.life <= until_life:
            play.add_event(Notice("stopped", fighter.name, fighter.life))
            return
        if state.round - lull.since >= QUIET_ROUNDS:
            play.add_event(Notice("quiet", number=QUIET_ROUNDS))
            _end(play, Outcome.STALEMATE)
            return
        if _must_pause(play, is_good_place=may_stop):
            play.add_event(Notice("paused"))
            play.set(lull=replace(lull, round=state.round))
            return
        choose(play, state.suggest(prompt, _tactics_for(prompt, standing)))
        lull = lull_after(lull, play.state)


def lull_so_far(state: FightState[Any]) -> Lull:
    """The count of quiet rounds. It starts again unless a run has only just paused."""
    if state.lull and state.round <= state.lull.round + 1:
        return lull_after(state.lull, state)
    return Lull(state.round, state.round, {fighter.id: fighter.life for fighter in state.fighters})


def lull_after(lull: Lull, state: FightState[Any]) -> Lull:
    """The count after a move. Wounds that are only regained again do not end a lull."""
    lows = {f.id: f.life for f in state.fighters if f.life < lull.lowest.get(f.id, f.life + 1)}
    return Lull(state.round, state.round, lull.lowest | lows) if lows else lull


def leave(play: Play[Any], outcome: Outcome) -> None:
    """End the fight as the story allows (G31)."""
    if outcome not in require_open(play).endings:
        raise RuleError(f"This fight cannot be ended as “{outcome.label}”.")
    play.state.prepare_to_end(play)
    _end(play, outcome)


def end_if_over(play: Play[Any]) -> None:
    """Announce the ending, if the fight has come to one."""
    story.after_move(play)
    if outcome := ending_of(play.state):
        if not play.state.outcome():
            play.add_event(Notice("harmless"))
        _end(play, outcome)


def ending_of(state: FightState[Any]) -> Outcome | None:
    """The fight's outcome, which is a stalemate if nobody can be hurt (G15)."""
    return state.outcome() or (None if _anyone_can_be_hurt(state) else Outcome.STALEMATE)


def _end(play: Play[Any], outcome: Outcome) -> None:
    play.set(ending=outcome)
    play.add_event(Ends(outcome))


def require_open(play: Play[Any]) -> FightState[Any]:
    state: FightState[Any] = play.state
    if state.outcome():
        raise RuleError("This fight is over.")
    return state


def _automatic_choice(
    play: Play[Any], standing: Standing, controller_of: Callable[[Fighter], Controller]
) -> Choice | None:
    state: FightState[Any] = play.state
    for prompt in open_prompts(state):
        fighter, tactics = state.fighter(prompt.actor), _tactics_for(prompt, standing)
        if _must_pause(play, is_good_place=fighter.is_player and not prompt.compelled):
            continue
        controller = controller_of(state.standing(Side.FOES)[0] if prompt.compelled else fighter)
        is_settled = controller == Controller.PLAYER and tactics.settles(prompt.question)
        if is_settled or controller == Controller.HAVEN:
            return state.suggest(prompt, tactics)
    return None


def _anyone_can_be_hurt(state: FightState[Any]) -> bool:
    heroes, foes = state.standing(Side.HEROES), state.standing(Side.FOES)
    for hero, foe in product(heroes, foes):
        if state.can_hurt(hero, foe) or state.can_hurt(foe, hero):
            return True
    refereed = any(fighter.modifier or fighter.story_parts for fighter in (*heroes, *foes))
    return refereed or not (heroes and foes)


def _must_pause(play: Play[Any], *, is_good_place: bool) -> bool:
    """Whether the move has done enough work. It goes on for a while to reach a good place.

    An event is one unit of work, or more in a crowd, and so is a handful of dice.
    """
    per_event = max(1, len(play.state.fighters) / FIGHTERS_PER_WORK)
    work = len(play.events) * per_event + play.dice_thrown / DICE_PER_WORK
    return work >= (LONGEST_RUN if is_good_place else 2 * LONGEST_RUN)


def _tactics_for(prompt: Prompt, standing: Standing) -> Tactics:
    return Tactics() if prompt.compelled else standing.get(prompt.actor, Tactics())
