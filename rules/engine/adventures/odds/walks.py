"""Plays a book many times over its world, and counts what happens."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from rules.engine.adventures.odds.world import Act, Fate, Node, World

MOST_SECTIONS = 2000
MOST_ACTS = 10 * MOST_SECTIONS

Policy = Callable[[Node, tuple[Act, ...], Random], Act]
"""Chooses among several acts."""


def blind_policy(node: Node, acts: tuple[Act, ...], random: Random) -> Act:
    return acts[int(random.random() * len(acts))]


@dataclass
class Tally:
    plays: int = 0
    wins: int = 0
    acts: int = 0
    reached: Counter[str] = field(default_factory=Counter)
    """How many plays entered each section."""
    fates: Counter[tuple[str, Fate]] = field(default_factory=Counter)
    life_lost: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    """In each section, over all plays."""
    winning_routes: Counter[tuple[str, ...]] = field(default_factory=Counter)


def walk(world: World, node: Node, policy: Policy, random: Random, tally: Tally) -> bool:
    """Play once, and return whether that won. A play that sticks, or goes on too long, is lost."""
    route: list[str] = []
    is_blind = policy is blind_policy
    for _ in range(MOST_ACTS):
        if node.fate or len(route) > MOST_SECTIONS:
            break
        if node.page is None:
            route.append(node.section)
        acts = world.acts(node, is_blind=is_blind)
        if not acts:
            break
        section, tally.acts = node.section, tally.acts + 1
        node, lost = world.draw(node, policy(node, acts, random) if acts[1:] else acts[0], random)
        if lost:
            tally.life_lost[section] += lost
    is_won = node.fate == Fate.WON
    tally.plays, tally.wins = tally.plays + 1, tally.wins + is_won
    tally.reached.update(set(route))
    tally.fates[node.section, node.fate or Fate.STUCK] += 1
    if is_won and not is_blind:
        tally.winning_routes[tuple(route)] += 1
    return is_won
