"""Finds the choices that need a codeword or a thing which no route to them gives."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator

from rules.engine.adventures import steps
from rules.engine.adventures.book import Problem, ProblemKind
from rules.engine.adventures.conditions import (
    COMPARISONS,
    BaseCondition,
    Counts,
    Has,
    Joined,
    settled,
)
from rules.engine.adventures.routes import Placed, Routes
from rules.engine.names import name_words
from rules.engine.words import listed


def never_true(routes: Routes) -> Iterator[Problem]:
    """What can be had on the way to a section is a set of bits, one for each name."""
    bits: dict[Hashable, int] = defaultdict(lambda: 1 << len(bits))

    def given_by(placed: Iterable[Placed]) -> int:
        given: set[int] = {bits[name] for each in placed if (name := _given(each.step))}
        return sum(given)

    sold = sum({bits[name_words(g.item.name)] for g in routes.book.goods if g.price is not None})
    arriving: dict[str, int] = defaultdict(int)
    for component in reversed(routes.components):
        held, members = sold, set(component)
        for name in component:
            held |= arriving.pop(name, 0)
            if routes.is_loop(component):
                leaving = {link.choice for link in routes.links[name] if link.target not in members}
                held |= given_by(s for s in routes.steps[name] if s.choice not in leaving - {None})
        for name in component:
            by_choice = defaultdict(list)
            for each in routes.steps[name]:
                by_choice[each.choice].append(each)
            here = held | given_by(by_choice[None])
            for link in routes.links[name]:
                arriving[link.target] |= here | given_by(by_choice[link.choice])
                if lacking := _lacking(link, here, bits):
                    step = routes.steps[name][
                        link.place if link.choice is None else link.choice
                    ].step
                    message = f"This way on needs {lacking}, and no route to it gives that."
                    yield Problem(ProblemKind.NEVER_TRUE, name, step.line, message)


def _given(step: steps.Step) -> Hashable:
    """The codeword or the name of the thing that a step can give, if any."""
    if isinstance(step, steps.Note) and step.value != 0:
        return step.codeword
    if isinstance(step, steps.Gain | steps.Offer) and step.amount.item:
        return name_words(step.amount.name)
    return None


def _lacking(link: Placed, held: int, bits: dict[Hashable, int]) -> str:
    """The names for want of which a link's guards cannot hold; blank if they can."""
    lacked: dict[str, None] = {}

    def known(leaf: BaseCondition) -> bool | None:
        if isinstance(leaf, Counts) and not held & bits.get(leaf.codeword, 0):
            lacked[leaf.codeword] = None
            return bool(COMPARISONS[leaf.sign][0](0, leaf.value))
        thing = leaf.amount.item if isinstance(leaf, Has) else None
        if thing and not held & bits.get(name_words(thing.name), 0):
            lacked[thing.name] = None
            return False
        return None

    return listed(lacked, "or") if settled(Joined(link.guards), known) is False else ""
