"""A section as a referee runs it: a list of cues, of which none happens unasked."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from hashlib import sha256
from html import escape, unescape
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from rules.engine.adventures import steps
from rules.engine.adventures.book import Head, Section
from rules.engine.adventures.conditions import BaseCondition, Joined
from rules.engine.adventures.printing import foes, phrases
from rules.engine.adventures.progress import Ending
from rules.engine.terms import Term

_IMAGE = re.compile(r'<img src="([^"]+)" alt="([^"]*)"[^>]*>')
_TAG = re.compile(r"<[^>]*>")
_QUOTATION = "<blockquote>"


class CueKind(Term):
    PROSE = "prose"
    PASSAGE = "passage"
    PICTURE = "picture"
    HANDOUT = "handout"
    PERSON = "person"
    REMARK = "remark"
    GUARD = "guard"
    ACT = "act"
    FIGHT = "fight"
    WAY = "way"


class Link(NamedTuple):
    html: str
    target: str


class CombatRule(NamedTuple):
    key: str
    step: steps.Combat
    words: str
    guard: str
    """What it depends on. One that has a guard applies only if the referee ticks it."""


@dataclass
class Cue:
    kind: CueKind
    step: steps.Step
    words: str = ""
    key: str = ""
    """It stays the same in a later edition, for as long as the step does."""
    is_guarded: bool = False
    pieces: list[str | Link] = field(default_factory=list)
    """Safe HTML without pictures, and the links within it."""
    picture: str = ""
    rules: list[CombatRule] = field(default_factory=list)

    @property
    def html(self) -> str:
        """What players are sent of a passage. A link is only its words."""
        whole = "".join(each if isinstance(each, str) else each.html for each in self.pieces)
        return whole.strip().removeprefix(_QUOTATION).removesuffix("</blockquote>").strip()


def is_treasure(step: steps.Step) -> bool:
    """Whether it gives things or money for nothing, which go to the party's stash."""
    if isinstance(step, steps.Offer):
        return not step.price and step.amount.is_treasure
    return isinstance(step, steps.Gain) and step.amount.is_treasure


def plain_words(html: str) -> str:
    paragraphs = re.split(r"</(?:p|li|h2|tr)>", html)
    lines = (" ".join(unescape(_TAG.sub("", each)).split()) for each in paragraphs)
    return "\n".join(filter(None, lines))


def cues_of(section: Section, head: Head, title_of: Callable[[str], str]) -> list[Cue]:
    return list(_Reader(section, head, title_of).cues(0, len(section.steps), ""))


class _Reader:
    def __init__(self, section: Section, head: Head, title_of: Callable[[str], str]) -> None:
        self.steps, self.head, self.title_of = section.steps, head, title_of
        self._seen: Counter[str] = Counter()
        self._rules: list[CombatRule] = []

    def cues(self, index: int, stop: int, guard: str) -> Iterator[Cue]:
        while index < stop:
            step = self.steps[index]
            end = min(stop, index + 1 + getattr(step, "span", 0))
            if isinstance(step, steps.If | steps.Once | steps.Skip):
                # An `@else` is a `Skip` at the end of the guard's own span.
                end -= end - 1 > index and isinstance(self.steps[end - 1], steps.Skip)
                yield from self._guarded(index, end)
            else:
                for cue in self._of_step(index, step, guard):
                    cue.is_guarded, cue.key = bool(guard), self._key(cue.step)
                    yield cue
                if isinstance(step, steps.Choice | steps.Suggestion):
                    yield from self.cues(index + 1, end, "On this way")
            index = end

    def _guarded(self, index: int, end: int) -> Iterator[Cue]:
        step = self.steps[index]
        if isinstance(step, steps.If):
            words = f"If {self._clause(step.condition)}"
        else:
            words = "The first time" if isinstance(step, steps.Once) else "Otherwise"
        if body := list(self.cues(index + 1, end, words)):
            yield from (Cue(CueKind.GUARD, step, words), *body)

    def _clause(self, condition: BaseCondition) -> str:
        return phrases.as_told_of_a_party(phrases.clause(condition, self.title_of))

    def _key(self, step: steps.Step) -> str:
        content = msgspec.json.encode(replace(step, line=0), order="deterministic")
        stamp = sha256(content).hexdigest()[:8]
        self._seen[stamp] += 1
        return f"{stamp}{self._seen[stamp]}"

    def _of_step(self, index: int, step: steps.Step, guard: str) -> Iterator[Cue]:
        match step:
            case steps.Text():
                yield from self._text(index, step)
            case steps.Choice(is_inline=False):
                needs = f"If {self._clause(Joined(step.needs))}" if step.needs else ""
                yield Cue(CueKind.WAY, step, needs, pieces=[self._link(index)])
            case steps.Go(target) | steps.Answer(target=target):
                words = f"If they say “{step.words}”" if isinstance(step, steps.Answer) else ""
                yield Cue(
                    CueKind.WAY, step, words, pieces=[Link(escape(self.title_of(target)), target)]
                )
            case steps.Combat():
                self._rules.append(
                    CombatRule(self._key(step), step, foes.combat_words(step), guard)
                )
            case steps.Fight():
                yield Cue(CueKind.FIGHT, step, step.encounter.name, rules=self._rules)
                self._rules = []
            case steps.Handout() | steps.Person() | steps.Remark():
                yield Cue(CueKind(type(step).__name__.lower()), step)
            case steps.Choice() | steps.Suggestion() | steps.Turn() | steps.Stay():
                pass
            case steps.End(Ending.OVER):
                pass
            case _:
                yield Cue(
                    CueKind.ACT, step, phrases.sentence(step, replace(self.head, is_refereed=True))
                )

    def _text(self, index: int, step: steps.Text) -> Iterator[Cue]:
        pieces: list[str | Link] = []
        for piece in step.pieces:
            if isinstance(piece, str):
                for address, alt in _IMAGE.findall(piece):
                    yield Cue(CueKind.PICTURE, step, unescape(alt), picture=unescape(address))
                pieces.append(_IMAGE.sub("", piece))
            elif isinstance(inner := self.steps[index + piece], steps.Suggestion):
                pieces.append(inner.words)
            else:
                pieces.append(self._link(index + piece))
        is_quoted = str(pieces[0]).startswith(_QUOTATION)
        cue = Cue(CueKind.PASSAGE if is_quoted else CueKind.PROSE, step, pieces=pieces)
        if plain_words(cue.html):
            yield cue

    def _link(self, index: int) -> Link:
        choice = self.steps[index]
        assert isinstance(choice, steps.Choice)
        turn = self.steps[index + choice.span]
        assert isinstance(turn, steps.Turn)
        return Link(choice.words, turn.target)
