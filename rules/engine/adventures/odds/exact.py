"""Works out the exact chance to win from every node that a reader can reach."""

from collections.abc import Callable, Iterable

from rules.engine import graphs
from rules.engine.adventures.odds.world import Act, Fate, Node, World
from rules.engine.odds.branching import TooMuchWorkError

SETTLED = 1e-13
MOST_LOOP_WORK = 30_000_000
"""The most nodes that are gone over, in all, while the loops settle."""


class Solution:
    """Nodes are taken from the endings back. In a loop, the chances rise until they stop moving.

    Raises `TooMuchWorkError` past `most_nodes`, or at an act whose outcomes cannot be listed.
    """

    def __init__(
        self,
        world: World,
        starts: Iterable[Node],
        most_nodes: int,
        *,
        is_blind: bool,
        on_progress: Callable[[float], None] = lambda share: None,
    ) -> None:
        self.world, self.is_blind, self._nodes_left = world, is_blind, most_nodes
        self._tick: Callable[[], None] = lambda: on_progress(1 - self._nodes_left / most_nodes)
        self.chance: dict[Node, float] = {}
        self.best: dict[Node, Act] = {}
        """An act is kept only when it beats all before it, so these never go round for ever."""
        work = 0
        # Breadth first, so that what cannot be listed is met before much is spent.
        for component in graphs.components(
            graphs.reachable(starts, self._explore), self._successors
        ):
            self.chance |= dict.fromkeys(component, 0.0)
            is_loop = len(component) > 1 or component[0] in self._successors(component[0])
            while max(map(self._improve, reversed(component))) > SETTLED and is_loop:
                work += len(component)
                self._tick()
                if work > MOST_LOOP_WORK:
                    raise TooMuchWorkError

    def _explore(self, node: Node) -> list[Node]:
        self._nodes_left -= 1
        self._tick()
        if self._nodes_left < 0 or self.world.is_full:
            raise TooMuchWorkError
        return self._successors(node)

    def _acts(self, node: Node) -> tuple[Act, ...]:
        return () if node.fate else self.world.acts(node, is_blind=self.is_blind)

    def _successors(self, node: Node) -> list[Node]:
        return [each for act in self._acts(node) for each in self.world.outcomes(node, act).nodes]

    def _improve(self, node: Node) -> float:
        """Work a node's chance out again from those after it, and return how much it has risen."""
        before, acts, chance = self.chance[node], self._acts(node), self.chance
        values = []
        for act in acts:
            nodes, shares, *_ = self.world.outcomes(node, act)
            values.append(
                sum([chance[each] * share for each, share in zip(nodes, shares, strict=True)])
            )
        if not values:
            after = float(node.fate == Fate.WON)
        elif self.is_blind:
            after = sum(values) / len(values)
        else:
            after = max(values)
            if after > before + SETTLED or node not in self.best:
                self.best[node] = acts[values.index(after)]
        chance[node] = after
        return after - before
