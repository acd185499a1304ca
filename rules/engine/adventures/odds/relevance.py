"""Forgets what no later section can depend on, so that more readers count as one."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from rules.engine.adventures import steps
from rules.engine.adventures.amounts import Amount
from rules.engine.adventures.book import Section, conditions_of
from rules.engine.adventures.conditions import BaseCondition, Compares, Counts, Has, Is, Visited
from rules.engine.adventures.odds.sheets import Pack, Sheet, Stock
from rules.engine.adventures.progress import Memory
from rules.engine.adventures.routes import Routes
from rules.engine.items import Item, Need, Restores
from rules.engine.names import name_words
from rules.engine.story_line import Kind
from rules.engine.terms import Game, Score

FIGHT, FOOD, ALL_THINGS, AFFLICTIONS, STAND_INS = "fight", "food", "things", "ills", "stand-ins"
RECOVERY = "recovery"
"""Until a score can be given back, its initial value makes no difference."""
SCORE_NAMES = {Game.GAMEBOOK: tuple(map(str, Score)), Game.CRUSADERS: ("life", "faith", "level")}


class Recalled(NamedTuple):
    """A `Memory` that can be a key."""

    codewords: tuple[tuple[str, int], ...] = ()
    visited: tuple[str, ...] = ()
    done: tuple[str, ...] = ()
    next_fight: tuple[str, ...] = ()
    stand_ins: tuple[tuple[str, str], ...] = ()

    @classmethod
    def whole(cls, memory: Memory) -> "Recalled":
        codewords, stand_ins = tuple(memory.codewords.items()), tuple(memory.stand_ins.items())
        return cls(codewords, memory.visited, memory.done, memory.next_fight, stand_ins)

    def as_memory(self) -> Memory:
        return Memory(
            codewords=dict(self.codewords),
            visited=self.visited,
            done=self.done,
            next_fight=self.next_fight,
            stand_ins=dict(self.stand_ins),
        )


NOTHING = Recalled()


class Relevance:
    """For each section, the set of what it or any later one reads. A set is the bits of a number.

    A number that never falls is also cut off just above the most that is ever asked of it.
    """

    def __init__(self, routes: Routes, stock: Stock) -> None:
        self.stock, self.score_names = stock, SCORE_NAMES[routes.book.head.game]
        self._bits: dict[Hashable, int] = defaultdict(lambda: 1 << len(self._bits))
        self._most_asked: dict[Hashable, int] = defaultdict(int)
        self._falling: set[Hashable] = set()
        self.live: dict[str, int] = {}
        for component in routes.components:
            live = 0
            for name in component:
                live |= sum(
                    {self._bits[each] for each in self._read_by(routes.book.sections[name])}
                )
                for target in routes.targets(name):
                    live |= self.live.get(target, 0)
            self.live |= dict.fromkeys(component, live)
        self.sheet = lru_cache(maxsize=20_000)(self._sheet)
        self._pack = cache(self._reduced_pack)

    def matters(self, item: Item, live: int) -> bool:
        """Whether holding a thing can make a difference."""
        uses = (
            ("thing", name_words(item.name)),
            ALL_THINGS,
            (item.slot or item.pack_of > 1) and FIGHT,
            item.meets == Need.FOOD and FOOD,
            _restores(item),
        )
        return any(live & self._bits.get(each, 0) for each in uses if each)

    def memory(self, memory: Memory, live: int) -> Recalled:
        bits = self._bits
        codewords = (
            (word, self._capped(("word", word), count))
            for word, count in memory.codewords.items()
            if live & bits.get(("word", word), 0)
        )
        return Recalled(
            tuple(sorted(codewords)),
            tuple(sorted([name for name in memory.visited if live & bits.get(("seen", name), 0)])),
            tuple(sorted([key for key in memory.done if live & bits.get(("done", key), 0)])),
            memory.next_fight if live & bits[FIGHT] else (),
            tuple(sorted(memory.stand_ins.items())) if live & bits[STAND_INS] else (),
        )

    def _sheet(self, sheet: Sheet, live: int) -> Sheet:
        def is_live(name: Hashable) -> bool:
            return bool(live & self._bits.get(name, 0))

        kept = [is_live(name) for name in self.score_names]
        scores = tuple(value if keep else 1 for value, keep in zip(sheet.scores, kept, strict=True))
        pack = self._pack(sheet.pack, live)
        may_recover = is_live(RECOVERY) or any(_restores(self.stock.items[n]) for n, _ in pack)
        initials = zip(sheet.initials, scores, kept, strict=False)
        return Sheet(
            scores,
            tuple(initial if keep and may_recover else now for initial, now, keep in initials),
            self._capped("money", sheet.money) if is_live("money") else 0,
            pack,
            tuple(each for each in sheet.curses if is_live(AFFLICTIONS) or is_live(each.score)),
            sheet.conditions if is_live(AFFLICTIONS) else (),
            sheet.hours_until_meal if is_live("life") else 0,
            sheet.rested,
        )

    def _reduced_pack(self, pack: Pack, live: int) -> Pack:
        kept = []
        for number, count in pack:
            item = self.stock.items[number]
            if self.matters(item, live):
                is_used_up = item.meets == Need.FOOD or item.pack_of > 1 or _restores(item)
                name = (
                    ALL_THINGS if ALL_THINGS in self._falling else ("thing", name_words(item.name))
                )
                kept.append((number, count if is_used_up else self._capped(name, count)))
        return tuple(kept)

    def _capped(self, name: Hashable, value: int) -> int:
        return value if name in self._falling else min(value, self._most_asked.get(name, 0) + 1)

    def _read_by(self, section: Section) -> Iterator[Hashable]:
        for place, step in enumerate(section.steps):
            if isinstance(step, steps.If | steps.Once) and _guards_only_words(section, place):
                continue
            for condition in conditions_of(step):
                yield from (name for leaf in condition.leaves() for name in self._asked_by(leaf))
            if isinstance(step, steps.Once) or getattr(step, "is_once", False):
                yield "done", f"{section.name}:{place}"
            yield from self._needed_by(step)
            if _may_restore(step):
                yield RECOVERY

    def _asked_by(self, leaf: BaseCondition) -> Iterator[Hashable]:
        name: Hashable
        match leaf:
            case Counts():
                name, value = ("word", leaf.codeword), leaf.value
            case Has():
                count = leaf.amount.count
                name, value = _name_of(leaf.amount), count if isinstance(count, int) else 1
            case Compares():
                name, value = leaf.score.removesuffix("_initial"), leaf.value
                yield from (RECOVERY,) if name != leaf.score else ()
            case Visited():
                name, value = ("seen", leaf.section), 0
            case Is():
                name, value = AFFLICTIONS, 0
            case _:
                return
        self._most_asked[name] = max(self._most_asked[name], value)
        yield name

    def _needed_by(self, step: steps.Step) -> Iterator[Hashable]:
        match step:
            case steps.Test(subject):
                is_own = subject.lower() in self.score_names
                yield from (subject.lower(),) if is_own else (*self.score_names[1:], STAND_INS)
            case steps.Fight():
                yield from (
                    FIGHT,
                    "life",
                    *(n for n in self.score_names if n not in ("psi", "strength")),
                )
            case steps.Eat():
                yield FOOD
            case steps.Shop():
                self._falling.add("money")
                yield "money"
            case steps.Offer(price=price) if price:
                self._falling.add("money")
                yield "money"
            case steps.Lose(amount):
                self._falling.add(_name_of(amount))
                yield from ("life",) if amount.kind == Kind.LIFE else ()
            case steps.Curse(curse) if curse.score == Score.LIFE:
                yield "life"
            case steps.Note(codeword, change) if change < 0:
                self._falling.add(("word", codeword))


def _restores(item: Item) -> str:
    """The score that a thing gives back, if any."""
    restores = getattr(item, "restores", None)
    is_life = restores == Restores.MEAL or getattr(item, "heals", None)
    return "life" if is_life else str(restores or "")


def _may_restore(step: steps.Step) -> bool:
    if isinstance(step, steps.Gain | steps.Offer):
        item = step.amount.item
        return bool(_restores(item)) if item else step.amount.kind != Kind.MONEY
    return isinstance(step, steps.Shop | steps.Cure) or getattr(step, "resting", False)


def _name_of(amount: Amount) -> Hashable:
    if amount.kind != Kind.THING:
        return amount.kind.value
    return ALL_THINGS if amount.group else ("thing", name_words(amount.name))


def _guards_only_words(section: Section, place: int) -> bool:
    """Whether a guard, and any `@else` of it, decides nothing but which text is shown."""
    end = place + getattr(section.steps[place], "span", 0)
    while isinstance(skip := section.steps[end], steps.Skip):
        end += skip.span
    within = section.steps[place : end + 1]
    return all(isinstance(step, steps.Text | steps.If | steps.Once | steps.Skip) for step in within)
