"""Every place that a reader can be in, and where each act leads, by the real engine."""

from bisect import bisect
from collections.abc import Hashable
from itertools import accumulate
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from rules.engine import effects
from rules.engine.adventures import steps
from rules.engine.adventures.book import Book, Section
from rules.engine.adventures.conditions import Situation
from rules.engine.adventures.odds.adventurers import LIFE, ModelAdventurer
from rules.engine.adventures.odds.crusader import ModelCrusader
from rules.engine.adventures.odds.fights import Fights
from rules.engine.adventures.odds.hero import ModelHero
from rules.engine.adventures.odds.relevance import NOTHING, Recalled, Relevance
from rules.engine.adventures.odds.sheets import Sheet, Stock
from rules.engine.adventures.playing import Playing
from rules.engine.adventures.progress import Ending, Memory, Page, Report, Result
from rules.engine.adventures.routes import Routes
from rules.engine.odds.branching import (
    WORK_OF_A_REPLAY,
    Budget,
    EveryTotal,
    Picker,
    RandomPath,
    TooMuchWorkError,
    all_outcomes,
)
from rules.engine.terms import Game, Term

MOST_BRANCHES = 3000
"""An act with more outcomes than this is only ever played by chance."""
TRIES_BEFORE_BRANCHING = 3


class Fate(Term):
    WON = "won"
    LOST = "lost"
    FELL = "fell"
    STUCK = "stuck"


class Act(NamedTuple):
    verb: str
    what: int | str = 0


ENTER = Act("enter")
_UNUSED_DICE = RandomPath(Random(0))


class Outcomes(NamedTuple):
    nodes: tuple["Node", ...]
    chances: tuple[float, ...]
    bounds: list[float]
    life_lost: float
    """On average."""


class Node:
    """A reader who is about to enter a section, has something to decide there, or has finished."""

    __slots__ = ("blind", "fate", "memory", "options", "outcomes", "page", "section", "sheet")

    def __init__(
        self,
        section: str,
        page: Page | None = None,
        memory: Recalled = NOTHING,
        sheet: Sheet | None = None,
        fate: Fate | None = None,
    ) -> None:
        self.section, self.page, self.memory, self.sheet = section, page, memory, sheet
        self.fate = fate
        self.options: tuple[Act, ...] | None = None
        self.blind: tuple[Act, ...] = ()
        self.outcomes: dict[Act, Outcomes | int | None] = {}
        """Each act's outcomes; or how often it has been tried; or None if it has too many."""


class _Explorer(Playing):
    """Plays as far as the next section, and keeps no report."""

    following: Section | None = None

    def open(self) -> None:
        super()._enter(self.section)

    def _enter(self, section: Section) -> None:
        self.following = section

    def _report(self, report: Report) -> None:
        pass


class World:
    def __init__(self, book: Book, stock: Stock, fights: Fights) -> None:
        self.book, self.stock, self.fights, self.most_nodes = book, stock, fights, 0
        self.routes = Routes(book)
        self.relevance = Relevance(self.routes, stock)
        self.nodes: dict[Hashable, Node] = {}
        """Once this is full, further nodes are made afresh each time."""
        self._acts: dict[tuple[Act, ...], tuple[Act, ...]] = {}
        self._kind = ModelHero if book.head.game == Game.GAMEBOOK else ModelCrusader

    @property
    def is_full(self) -> bool:
        return len(self.nodes) >= self.most_nodes

    def start(self, sheet: Sheet) -> Node:
        return self._node(self.book.head.start, None, Memory(), sheet)

    def acts(self, node: Node, *, is_blind: bool) -> tuple[Act, ...]:
        """What the best reader may do; or what the blind one picks among, evenly."""
        if node.options is None:
            both = self._list_acts(node) if node.page else ([ENTER], [ENTER])
            node.options, node.blind = (self._acts.setdefault(t, t) for t in map(tuple, both))
        return node.blind if is_blind else node.options

    def outcomes(self, node: Node, act: Act) -> Outcomes:
        """Raises `TooMuchWorkError` if they cannot be listed."""
        known = node.outcomes.get(act, 0)
        if known is None:
            raise TooMuchWorkError
        if isinstance(known, Outcomes):
            return known
        node.outcomes[act] = None
        chances: dict[Node, float] = {}
        life_lost, budget = 0.0, Budget(MOST_BRANCHES * WORK_OF_A_REPLAY)
        for chance, (after, lost) in all_outcomes(lambda path: self._do(node, act, path), budget):
            chances[after] = chances.get(after, 0) + chance
            life_lost += chance * lost
        shares = tuple(chances.values())
        found = Outcomes(tuple(chances), shares, list(accumulate(shares[:-1])), life_lost)
        node.outcomes[act] = found
        return found

    def draw(self, node: Node, act: Act, random: Random) -> tuple[Node, float]:
        """Where an act leads this time, and the life that it costs. A common one is remembered."""
        known = node.outcomes.get(act, 0)
        if isinstance(known, int) and not self.is_full:
            node.outcomes[act] = known + 1
            if known >= TRIES_BEFORE_BRANCHING:
                try:
                    known = self.outcomes(node, act)
                except TooMuchWorkError:
                    known = None
        if isinstance(known, Outcomes):
            return known.nodes[bisect(known.bounds, random.random())], known.life_lost
        return self._do(node, act, RandomPath(random))

    def _explorer(self, node: Node, picker: Picker) -> tuple[_Explorer, ModelAdventurer]:
        assert node.sheet, "A reader who has finished does nothing."
        memory = node.memory.as_memory()
        adventurer, sections = self._kind(node.sheet, self.stock, picker), self.book.sections
        situation = Situation(adventurer, node.page or Page(section=node.section), memory)
        dice = EveryTotal(picker)
        explorer = _Explorer(self.book.head, sections.get, sections[node.section], situation, dice)
        return explorer, adventurer

    def _list_acts(self, node: Node) -> tuple[list[Act], list[Act]]:
        playing, adventurer = self._explorer(node, _UNUSED_DICE)
        offers = [(at, each) for at, each in playing.shown(steps.Offer) if not playing.why_shut(at)]
        offers = [(at, each) for at, each in offers if not playing.is_done(at)]
        shopping = [Act("take", at) for at, _ in offers] + self._purchases(playing, adventurer)
        ways, answers = self._ways_on(playing)
        free = [Act("take", at) for at, each in offers if each.is_once and not each.price]
        return [*ways, *answers, *shopping], free[:1] or ways

    def _ways_on(self, playing: _Explorer) -> tuple[list[Act], list[Act]]:
        """The ways on that any reader sees, and those that take an answer."""
        match playing.waiting:
            case steps.Test() if not playing.subject:
                return [Act("roll", each) for each in playing.adventurer.stand_ins()], []
            case steps.Test() | steps.RollDice():
                return [Act("roll", "")], []
            case steps.Fight():
                return [Act("fight")], []
            case steps.Go(is_dead=is_dead):
                return [] if is_dead else [Act("go")], []
        for at, suggestion in playing.shown(steps.Suggestion):
            if not suggestion.is_inline and playing.why_shut(at) == "":
                return [Act("tap", at)], []
        choices = (at for at, _ in playing.shown(steps.Choice) if playing.why_shut(at) == "")
        answers = (each for _, each in playing.shown(steps.Answer))
        known = [Act("answer", each.words) for each in answers if each.target in self.book.sections]
        return [Act("choose", at) for at in choices], known

    def _purchases(self, playing: _Explorer, adventurer: ModelAdventurer) -> list[Act]:
        if not any(playing.shown(steps.Shop)):
            return []
        live = self.relevance.live[playing.section.name]
        return [
            Act("buy", place)
            for place, goods in enumerate(self.book.goods)
            if goods.price is not None
            and goods.price <= adventurer.sheet.money
            and self.relevance.matters(goods.item, live)
            and not (goods.item.slot and any(own.item == goods.item for own in adventurer.kit))
        ]

    def _do(self, node: Node, act: Act, picker: Picker) -> tuple[Node, float]:
        playing, adventurer = self._explorer(node, picker)
        life = adventurer.sheet.scores[LIFE]
        self._carry_out(act, playing, adventurer)
        lost = max(0, life - adventurer.sheet.scores[LIFE])
        if playing.following:
            adventurer.refresh()
            return self._node(playing.following.name, None, playing.memory, adventurer.sheet), lost
        if ending := playing.ending:
            fate = (
                Fate.WON if ending == Ending.WON else Fate.FELL if playing.has_fallen else Fate.LOST
            )
            return self.finish(node.section, fate), lost
        lines = tuple(
            at for at, step in playing.shown(steps.BaseStep) if type(step) is not steps.Text
        )
        page = replace(playing.page, lines=lines)
        return self._node(node.section, page, playing.memory, adventurer.sheet), lost

    def _carry_out(self, act: Act, playing: _Explorer, adventurer: ModelAdventurer) -> None:
        match act:
            case Act("enter"):
                playing.open()
            case Act("roll", str(stand_in)):
                playing.roll(stand_in)
            case Act("go"):
                playing.go_on()
            case Act("fight"):
                self._fight(playing, adventurer)
            case Act("answer", str(words)):
                playing.answer(words)
            case Act("buy", int(place)):
                item, price = self.book.goods[place].item, self.book.goods[place].price or 0
                adventurer.apply(effects.ChangeMoney(-price), "")
                adventurer.apply(effects.GainItem(item, item.pack_of), "")
            case Act(verb, int(index)):
                {"choose": playing.choose, "take": playing.take, "tap": playing.tap}[verb](index)

    def _fight(self, playing: _Explorer, adventurer: ModelAdventurer) -> None:
        result = Result.DEFEATED
        if adventurer.sheet.scores[LIFE]:
            name = (playing.section.name, playing.page.waiting, playing.memory.next_fight)
            result = self.fights.settle(name, playing.fight_setup(), adventurer)
        playing.end_fight(result)

    def finish(self, section: str, fate: Fate) -> Node:
        if (section, fate) not in self.nodes:
            self.nodes[section, fate] = Node(section, fate=fate)
        return self.nodes[section, fate]

    def _node(self, section: str, page: Page | None, memory: Memory, sheet: Sheet) -> Node:
        if self.fights.plays_rounds:
            return Node(section, page, Recalled.whole(memory), sheet)
        live = self.relevance.live[section]
        key = (
            section,
            page,
            self.relevance.memory(memory, live),
            self.relevance.sheet(sheet, live),
        )
        node = self.nodes.get(key)
        if node is None:
            node = Node(*key)
            if not self.is_full:
                self.nodes[key] = node
        return node
