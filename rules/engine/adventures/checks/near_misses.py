"""Finds the things whose names look like slips for a score or for another thing."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches

from rules.engine.adventures.amounts import Amount
from rules.engine.adventures.book import Problem, ProblemKind, conditions_of
from rules.engine.adventures.conditions import Has
from rules.engine.adventures.routes import Routes
from rules.engine.names import name_words
from rules.engine.words import folded

_SCORES = ("Life Points", "Hit Points", "Skill", "Strength", "Stamina", "Faith", "gold pieces")
SCORES = {folded(name): name for name in _SCORES}
LIKE_A_SCORE = 0.8
SHORTEST = 5
"""Shorter names are too often a letter apart, as are Rope and Robe."""


def near_misses(routes: Routes) -> Iterator[Problem]:
    """Of two names a slip apart, the one that is defined or more used is taken as right."""
    uses = Counter[str]()
    first_use: dict[str, tuple[str, str, int]] = {}
    for section, line, amount in sorted(_things(routes), key=lambda use: use[1]):
        uses[_key(amount.name)] += 1
        first_use.setdefault(_key(amount.name), (amount.name, section, line))
    defined = {_key(each.item.name): each.item.name for each in routes.book.goods}
    names = {key: name for key, (name, _, _) in first_use.items()} | defined
    rank = {key: (key in defined, uses[key], -place) for place, key in enumerate(names)}
    slips = {key: _slips(key) | _slips(folded(name)) for key, name in names.items()}
    best_with: dict[str, str] = {}
    for key in sorted(names, key=rank.__getitem__):
        best_with |= dict.fromkeys(slips[key], key)
    for key, (name, section, line) in first_use.items():
        nearest = max((best_with[each] for each in slips[key]), key=rank.__getitem__, default=key)
        score = get_close_matches(folded(name), SCORES, n=1, cutoff=LIKE_A_SCORE)
        if key not in defined and (score or nearest != key):
            meant = SCORES[score[0]] if score else names[nearest]
            message = f"“{name}” is read as a thing of its own. Did you mean {meant}?"
            yield Problem(ProblemKind.NEAR_MISS, section, line, message)


def _things(routes: Routes) -> Iterator[tuple[str, int, Amount]]:
    """Each mention of a thing, with its section and line."""
    for name, section in routes.book.sections.items():
        line = section.line
        # A guard has no line of its own, and so takes that of the next step that has.
        for step in reversed(section.steps):
            line = step.line or line
            leaves = (leaf for each in conditions_of(step) for leaf in each.leaves())
            amounts = [leaf.amount for leaf in leaves if isinstance(leaf, Has)]
            for amount in filter(None, [*amounts, getattr(step, "amount", None)]):
                if amount.item:
                    yield name, line, amount


def _key(name: str) -> str:
    return " ".join(name_words(name))


def _slips(key: str) -> set[str]:
    """The name, and the name without each of its letters. Names a slip apart share one of these.

    Keys that differ in a number or a lone letter are meant to, so those are never left out.
    """
    if len(key) < SHORTEST:
        return set()
    letters = (found.start() for found in re.finditer(r"\B[^\W\d]|[^\W\d]\B| ", key))
    return {key, *(key[:at] + key[at + 1 :] for at in letters)}
