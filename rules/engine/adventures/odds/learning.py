"""Finds a good way through a book that is too large to solve, by playing it and keeping score."""

from collections.abc import Hashable
from random import Random

from rules.engine.adventures import steps
from rules.engine.adventures.odds.walks import Tally, walk
from rules.engine.adventures.odds.world import Act, Node, World
from rules.engine.adventures.progress import Ending

TRIES_AT_FIRST = 0.3
"""The share of choices that are made at random at first. It falls to none."""
SLOWEST = 0.01
"""The least weight of one play in a score, so that early plays are forgotten."""
TRUST_AFTER = 10
"""The plays after which a score for this very situation counts as much as its section's."""
DISCOUNT = 0.998
"""A win that is further off is worth a little less, so that no loop looks as good as going on."""


class LearnedPolicy:
    """Scores each act by the wins that followed it: in its section, and with what the reader has.

    An act that has not been tried is scored by how near it leads to a win.
    """

    def __init__(self, world: World) -> None:
        self.world, self.distances = world, world.routes.distances_to(Ending.WON)
        self.scores: dict[Hashable, tuple[float, int]] = {}
        self._tries = 0.0
        self._taken: list[tuple[Hashable, Hashable]] = []
        self._seen: set[Hashable] = set()

    def learn(self, start: Node, random: Random, progress: float) -> None:
        """Play once and learn from it. `progress` runs from 0 to 1 over all such plays."""
        self.forget_play()
        self._tries = TRIES_AT_FIRST * (1 - progress) ** 2
        worth = float(walk(self.world, start, self, random, Tally()))
        self._tries = 0
        for keys in reversed(self._taken):
            for key in keys:
                score, plays = self.scores.get(key, (0.0, 0))
                self.scores[key] = (
                    score + (worth - score) * max(SLOWEST, 1 / (plays + 1)),
                    plays + 1,
                )
            worth *= DISCOUNT

    def forget_play(self) -> None:
        self._taken, self._seen = [], set()

    def __call__(self, node: Node, acts: tuple[Act, ...], random: Random) -> Act:
        assert node.sheet
        place = (node.section, acts)
        situation = (place, node.memory, tuple(number for number, _ in node.sheet.pack))
        is_repeat = (situation, node.sheet) in self._seen
        self._seen.add((situation, node.sheet))
        if random.random() < (0.5 if is_repeat else self._tries):
            act = random.choice(acts)
        else:
            act = max(acts, key=lambda act: self._score(node, act, place, situation))
        self._taken.append(((place, act), (situation, act)))
        return act

    def _score(self, node: Node, act: Act, place: Hashable, situation: Hashable) -> float:
        usual, plays = self.scores.get((place, act), (0.0, 0))
        usual = (usual * plays + self._promise(node, act)) / (plays + 1)
        own, plays = self.scores.get((situation, act), (0.0, 0))
        return (own * plays + usual * TRUST_AFTER) / (plays + TRUST_AFTER)

    def _promise(self, node: Node, act: Act) -> float:
        target = node.section
        if act.verb == "choose":
            section, index = self.world.book.sections[node.section], int(act.what)
            turn = section.steps[index + getattr(section.steps[index], "span", 0)]
            target = turn.target if isinstance(turn, steps.Turn) else target
        return DISCOUNT ** self.distances[target] if target in self.distances else 0
