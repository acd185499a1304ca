"""Works out exactly how any fight can end, with allies, powers and an adventure's rules.

It is far slower than `exact.py`, which follows only a lone hero's plain fight.
"""

from collections import defaultdict
from collections.abc import Hashable
from functools import cached_property
from typing import Any

import msgspec
from msgspec.structs import replace

from rules.engine import graphs
from rules.engine.dice import GivenDice
from rules.engine.fight import driver
from rules.engine.fight.state import FightState, Play
from rules.engine.odds.branching import Budget, Path, all_outcomes
from rules.engine.odds.chain import UNHURT
from rules.engine.odds.moves import LifeChange, everyone, play_move, simplified

Lives = tuple[int, ...]
Node = tuple["_Position", Lives]
Row = dict[Any, float]


class _Position:
    """A fight's state without the Life totals."""

    def __init__(self, solver: "EndingSolver", state: FightState[Any], *, is_first: bool) -> None:
        self.solver, self.state, self.is_first = solver, state, is_first
        self.is_over = bool(state.outcome())
        self.ends_at = state.story and state.story.ends_at

    @cached_property
    def moves(self) -> list[tuple[tuple[LifeChange, ...], "_Position", float]]:
        def run(path: Path) -> tuple[tuple[LifeChange, ...], _Position]:
            changes, after = play_move(self.state, path, is_first=self.is_first)
            return changes, self.solver.position(after)

        found: Row = defaultdict(float)
        for chance, move in all_outcomes(run, self.solver.replays):
            found[move] += chance
        return [(changes, then, chance) for (changes, then), chance in found.items()]

    @cached_property
    def foes(self) -> list[int]:
        fighters = enumerate(everyone(self.state))
        return [place for place, each in fighters if each.standing and not each.on_party_side]

    @cached_property
    def broken_off(self) -> "_Position":
        """What follows here if the foes are down to the Life at which the story ends the fight."""
        assert self.state.story
        story = replace(self.state.story, ends_at=UNHURT * len(self.foes))
        play = Play(replace(self.state, story=story), GivenDice(()))
        driver.end_if_over(play)
        return self.solver.position(play.state)


class EndingSolver:
    """Raises `TooMuchWorkError` once either budget is spent. `states` pays 1 for each."""

    def __init__(self, states: Budget, replays: Budget) -> None:
        self.states, self.replays = states, replays
        self._positions: dict[Hashable, _Position] = {}

    def position(self, state: FightState[Any], *, is_first: bool = False) -> _Position:
        state = simplified(state)
        key = is_first, msgspec.msgpack.encode(state, order="deterministic")
        if key not in self._positions:
            self._positions[key] = _Position(self, state, is_first=is_first)
        return self._positions[key]

    def endings(self, start: FightState[Any]) -> list[tuple[FightState[Any], float]]:
        """Each last state of a fight that has not begun, with its chance.

        Only the players' Life totals are real in it. One with no outcome would go on for ever.
        """
        assert not start.options.morale, "Morale is the one rule that reads a total in mid-move."
        fighters = everyone(start)
        self._most = [each.max_life for each in fighters]
        first = self.position(start, is_first=True), tuple(each.life for each in fighters)
        arrived: Row = defaultdict(float, {first: 1.0})
        players = [place for place, each in enumerate(fighters) if each.is_player]
        ended: Row = defaultdict(float)
        for component in reversed(list(graphs.components([first], self._explore))):
            for (position, lives), chance in self._pass_through(component, arrived).items():
                ended[position, tuple(lives[place] for place in players)] += chance
        return [
            (_with_lives(position.state, dict(zip(players, lives, strict=True))), chance)
            for (position, lives), chance in ended.items()
        ]

    def _explore(self, node: Node) -> Row:
        self.states.spend(1)
        return self._row(node)

    def _row(self, node: Node) -> Row:
        """The chance of each node that can come next."""
        (position, before), most = node, self._most
        row: Row = {}
        for changes, then, chance in () if position.is_over else position.moves:
            lives = list(before)
            for place, points, fells in changes:
                life = lives[place] + points
                if (life <= 0) != fells:
                    break
                lives[place] = 0 if fells else life if life < most[place] else most[place]
            else:
                is_spent = then.ends_at and sum([lives[at] for at in then.foes]) <= then.ends_at
                after = then.broken_off if is_spent else then, tuple(lives)
                row[after] = row.get(after, 0) + chance
        return row

    def _pass_through(self, component: list[Node], arrived: Row) -> Row:
        """Move the chances at these nodes on to later ones, and return those that stay.

        The nodes lead to one another, so they are eliminated one by one.
        """
        inside = {node: arrived.pop(node, 0.0) for node in component}
        rows = {node: self._row(node) for node in component}
        if all(after in rows for row in rows.values() for after in row):
            return {component[0]: sum(inside.values())}
        while rows:
            node, row = rows.popitem()
            row.pop(node, None)
            leaves = sum(row.values())
            for other in [inside, *(each for each in rows.values() if node in each)]:
                self.replays.spend(len(row))
                share = other.pop(node) / leaves
                for after, chance in row.items():
                    other[after] = other.get(after, 0) + share * chance
        for after, chance in inside.items():
            arrived[after] += chance
        return {}


def _with_lives(state: FightState[Any], lives: dict[int, int]) -> FightState[Any]:
    fighters = enumerate(state.fighters)
    return replace(
        state, fighters=tuple(replace(f, life=lives.get(at, f.life)) for at, f in fighters)
    )
