"""The chance to win when each Strength check is made only if it helps (G19, G27).

It works back from the fight's endings. Each node has a chance to win for every Life total that the
hero can have.
"""

from rules.engine.fight.events import Outcome
from rules.engine.odds.chain import Losses, Situation, apply_losses, with_zero_at
from rules.engine.odds.gamebook import GamebookChain, HeroOption, RoundResult

Node = tuple[Situation, Losses, int]
"""A situation, the foes' lives and the hero's Strength."""
Values = list[float]
Link = list[tuple[float, Node]]
Loop = tuple[float, int, Values]
"""A round result that may lead back to the same node.

It holds its chance, the hero's loss, and the values of the hero's best option that leaves.
"""


class BestPlay:
    def __init__(self, chain: GamebookChain, hero: int, lives: Losses) -> None:
        self.chain, self.hero, self.lives = chain, hero, lives
        self.size = lives[hero] + 1
        self.values: dict[Node, Values] = {}
        self._plans: dict[tuple[Situation, int], list[list[RoundResult]]] = {}

    def chance(self, strength: int) -> float:
        start = (self.chain.start(), with_zero_at(self.lives, self.hero), strength)
        # An explicit stack, because a long fight would exceed Python's recursion limit.
        stack: list[tuple[Node, dict[HeroOption, Link] | None]] = [(start, None)]
        while stack:
            node, links = stack.pop()
            if node in self.values:
                continue
            if node[0].outcome:
                won = 1.0 if node[0].outcome == Outcome.WON else 0.0
                self.values[node] = [0.0] + [won] * (self.size - 1)
            elif links is None:
                links = self._links(node)
                stack.append((node, links))
                stack += [(n, None) for link in links.values() for _, n in link if n != node]
            else:
                self.values[node] = self._solve(node, links)
        return min(1.0, self.values[start][-1])

    def _plans_at(self, node: Node) -> list[list[RoundResult]]:
        situation, _, strength = node
        if (situation, strength) not in self._plans:
            self._plans[situation, strength] = self.chain.plans(situation, self.hero, strength)
        return self._plans[situation, strength]

    def _links(self, node: Node) -> dict[HeroOption, Link]:
        _, foes, strength = node
        results = [result for plan in self._plans_at(node) for result in plan]
        self.chain.budget.spend(5 * len(results) * (self.size + 40))
        links: dict[HeroOption, Link] = {}
        for option in {option for result in results for option in result.replies}:
            links[option] = []
            for chance, losses, then in option.results:
                left, fallen = apply_losses(foes, losses)
                then = then.without(fallen) if fallen else then
                links[option].append((chance, (then, left, strength - option.cost)))
        return links

    def _solve(self, node: Node, links: dict[HeroOption, Link]) -> Values:
        loops = {option for option, link in links.items() if link[0][1] == node}
        worth = {option: self._mixed(link) for option, link in links.items() if option not in loops}
        values, nothing = [0.0] * self.size, [0.0] * self.size
        best: dict[tuple[HeroOption, ...], Values] = {}
        plans = []
        for plan in self._plans_at(node):
            onward, again, quiet = nothing[:], list[Loop](), list[Loop]()
            for chance, loss, options in plan:
                if options not in best:
                    others = (worth[option] for option in options if option not in loops)
                    best[options] = list(map(max, nothing, nothing, *others))
                if loops.isdisjoint(options):
                    pairs = zip(onward[loss:], best[options], strict=False)
                    onward[loss:] = [so_far + chance * value for so_far, value in pairs]
                else:
                    (again if loss else quiet).append((chance, loss, best[options]))
            plans.append((onward, again, quiet))
        for life in range(1, self.size):
            values[life] = max([_worth(life, values, *plan) for plan in plans])
        return values

    def _mixed(self, link: Link) -> Values:
        mixed = [0.0] * self.size
        for chance, node in link:
            mixed = [a + chance * b for a, b in zip(mixed, self.values[node], strict=True)]
        return mixed


def _worth(
    life: int, values: Values, onward: Values, again: list[Loop], quiet: list[Loop]
) -> float:
    """The chance to win with one plan at one Life total.

    Where a round can change nothing, the hero leaves that loop by the other options, best first,
    for as long as they raise the chance.
    """
    gain = onward[life]
    for chance, loss, other in again:
        if life > loss:
            gain += chance * max(values[life - loss], other[life - loss])
    leaves = 1 - sum([chance for chance, _, _ in quiet])
    worth = gain / leaves if leaves > 1e-12 else 0.0
    for value, chance in sorted(
        [(other[life], chance) for chance, _, other in quiet], reverse=True
    ):
        if value > worth:
            gain, leaves = gain + chance * value, leaves + chance
            worth = gain / leaves
    return worth
