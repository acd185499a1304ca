"""Runs a section's steps, from one stop to the next."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from rules.engine.adventures import steps
from rules.engine.adventures.adventurer import Adventurer
from rules.engine.adventures.book import Head, Section
from rules.engine.adventures.conditions import Situation
from rules.engine.adventures.happenings import Change, apply_change
from rules.engine.adventures.progress import Ending, Memory, Page, Report, Result, Tone
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.words import minus

MAX_COUNT = 9999
MAX_REPORTS = 100
"""A page keeps its latest, however often a test is repeated. The journal has them all."""
FindSection = Callable[[str], Section | None]


class Runner:
    """Holds a play's latest page and memory while steps change them."""

    def __init__(
        self,
        head: Head,
        find: FindSection,
        section: Section,
        situation: Situation,
        dice: Dice,
    ) -> None:
        self.head, self.find, self.section, self.dice = head, find, section, dice
        self.adventurer: Adventurer = situation.adventurer
        self.page: Page = situation.page
        self.memory: Memory = situation.memory
        self.reports: list[Report] = []
        """All that has been reported since this object was made."""
        self.has_turned = self.has_fallen = False

    @property
    def situation(self) -> Situation:
        return Situation(self.adventurer, self.page, self.memory)

    def key(self, index: int) -> str:
        return f"{self.section.name}:{index}"

    def is_done(self, index: int) -> bool:
        return self.key(index) in self.memory.done

    def _mark_done(self, index: int) -> None:
        self._remember(done=(*self.memory.done, self.key(index)))

    def _set(self, **fields: Any) -> None:
        self.page = replace(self.page, **fields)

    def _remember(self, **fields: Any) -> None:
        self.memory = replace(self.memory, **fields)

    def _report(self, report: Report) -> None:
        if report.text:
            self.reports.append(report)
            lines = [*self.page.lines, report]
            earlier = [line for line in lines if isinstance(line, Report)]
            if len(earlier) > MAX_REPORTS:
                lines.remove(earlier[0])
            self._set(lines=tuple(lines))

    def _turn(self, name: str) -> None:
        """Leave this section for another."""
        section = self.find(name)
        if section is None:
            raise RuleError("That section is missing from the book.")
        if self.section.is_watched and self.section.name not in self.memory.visited:
            self._remember(visited=(*self.memory.visited, self.section.name))
        self._enter(section)

    def _enter(self, section: Section) -> None:
        """Open a new page, under what the choice that led here did."""
        self.section, self.has_turned = section, True
        self.page = Page(
            section=section.name, lines=tuple(self.reports), has_shop=not self.head.has_directives
        )
        self._run(0)

    def _run(self, index: int) -> None:
        self._set(waiting=None, is_tied=False)
        while index < len(self.section.steps) and not self._is_halted:
            step = self.section.steps[index]
            if isinstance(step, steps.Stop):
                return self._set(waiting=index)
            if isinstance(step, steps.Turn):
                return self._turn(step.target)
            if isinstance(step, steps.Stay):
                break
            index += 1 + self._do(index, step)
        return None

    @property
    def _is_halted(self) -> bool:
        """Whether the play has ended. A book that marks no ending lets its reader go on."""
        return self.page.ending in (Ending.WON, Ending.LOST)

    def _do(self, index: int, step: steps.Step) -> int:
        """Carry out a step, and return how many of the following steps to pass over."""
        match step:
            case steps.If(condition, span):
                return 0 if condition.holds(self.situation) else span
            case steps.Once(span) if self.is_done(index):
                return span
            case steps.Once():
                self._mark_done(index)
            case steps.Skip(span):
                return span
            case _ if isinstance(step, steps.Shown):
                has_shop = self.page.has_shop or isinstance(step, steps.Shop)
                self._set(lines=(*self.page.lines, index), has_shop=has_shop)
                return getattr(step, "span", 0)
            case _ if isinstance(step, Change):
                self._change(step)
            case _:
                self._happen(index, step)
        return 0

    def _happen(self, index: int, step: steps.Step) -> None:
        match step:
            case steps.Note():
                self._note(step)
            case steps.Eat():
                said = self.adventurer.eat()
                self._set(test=Result.PASSED if said else Result.FAILED)
                self._report(Report(said) if said else Report("You have no food.", Tone.BAD))
            case steps.Combat() if self.key(index) not in self.memory.next_fight:
                self._remember(next_fight=(*self.memory.next_fight, self.key(index)))
            case steps.End(ending):
                self._set(ending=ending)

    def _change(self, step: Change) -> None:
        had_life = self.adventurer.score("life")
        reason = self.head.title if self.section.title.isdecimal() else self.section.title
        self._report(apply_change(step, self.adventurer, self.dice, self.head.game, reason))
        if had_life and not self.adventurer.score("life"):
            self._fall()

    def _fall(self) -> None:
        """Death loses, and so does a defeat for which the section does not provide."""
        self._set(fight=Result.DEFEATED)
        if self.adventurer.is_dead or not self.section.provides_for(Result.DEFEATED):
            self.has_fallen = True
            self._set(ending=Ending.LOST, waiting=None)

    def _note(self, note: steps.Note) -> None:
        codewords = dict(self.memory.codewords)
        before = codewords.pop(note.codeword, 0)
        if note.change:
            after = max(-MAX_COUNT, min(MAX_COUNT, before + note.change))
        else:
            after = before or 1 if note.value is None else note.value
        if (note.change or note.value) and note.codeword not in self.memory.counters:
            self._remember(counters=(*self.memory.counters, note.codeword))
        if after == before:
            return
        self._remember(codewords=codewords | ({note.codeword: after} if after else {}))
        if note.change or note.value:
            self._report(Report(f"{note.codeword} is now {minus(after)}."))
        else:
            self._report(Report(f"{'Noted' if after else 'Crossed out'} {note.codeword}."))
