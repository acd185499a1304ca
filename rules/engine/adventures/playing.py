"""What a reader can do in a section. Each act changes `page`, `memory` and the adventurer."""

import re
from collections.abc import Callable, Iterator
from typing import Self, TypeVar

from rules.engine.adventures import fights, steps
from rules.engine.adventures.adventurer import Adventurer
from rules.engine.adventures.amounts import money
from rules.engine.adventures.book import Head
from rules.engine.adventures.conditions import Has, Joined, Situation
from rules.engine.adventures.progress import Ending, Memory, Page, Report, Result, Tone
from rules.engine.adventures.runner import FindSection, Runner
from rules.engine.checks import Verdict
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.names import name_words
from rules.engine.words import folded, shortened

S = TypeVar("S", bound=steps.BaseStep)

MAX_COMBAT_RULES = 50
MISSING = "that section is missing"
NOT_NOW = "That cannot be done here now."
_TONES = {Verdict.SUCCESS: Tone.GOOD, Verdict.TIE: Tone.PLAIN, Verdict.FAILURE: Tone.BAD}
_FIGHT_WORDS = {
    Result.WON: ("You beat {}.", Tone.GOOD),
    Result.SPARED: ("You overcame {}, and left someone alive.", Tone.GOOD),
    Result.ESCAPED: ("You escaped from {}.", Tone.PLAIN),
    Result.UNFINISHED: ("The fight with {} ended with no winner.", Tone.PLAIN),
    Result.DEFEATED: ("You were beaten by {}.", Tone.BAD),
}


class Playing(Runner):
    """An act that the page does not allow raises `RuleError`, and changes nothing."""

    @classmethod
    def begin(cls, head: Head, find: FindSection, adventurer: Adventurer, dice: Dice) -> Self:
        section = find(head.start)
        assert section, "A playable book has its first section."
        situation = Situation(adventurer, Page(section=section.name), Memory())
        playing = cls(head, find, section, situation, dice)
        playing._enter(section)
        return playing

    @property
    def is_sound(self) -> bool:
        """Whether the page fits its section, as one from an edited file may not."""
        page, kinds = self.page, dict(enumerate(self.section.steps))
        shown = (kinds.get(line) for line in page.lines if isinstance(line, int))
        stops = page.waiting is None or isinstance(kinds.get(page.waiting), steps.Stop)
        return stops and all(isinstance(step, steps.Shown) for step in shown)

    @property
    def ending(self) -> Ending | None:
        """How the play has ended. A death counts, wherever it came from."""
        return Ending.LOST if self.adventurer.is_dead else self.page.ending

    @property
    def is_over(self) -> bool:
        return self.ending in (Ending.WON, Ending.LOST)

    @property
    def waiting(self) -> steps.Step | None:
        """The step at which the section has stopped for the reader."""
        index = self.page.waiting
        return None if index is None or self.is_over else self.section.steps[index]

    @property
    def can_choose(self) -> bool:
        return self.page.waiting is None and not self.is_over

    def shown(self, kind: type[S]) -> Iterator[tuple[int, S]]:
        """The steps of one kind that are on the page, each with its index."""
        for line in self.page.lines:
            if isinstance(line, int) and isinstance(step := self.section.steps[line], kind):
                yield line, step

    def why_shut(self, index: int) -> str | None:
        """Why a choice, suggestion or offer is shut: blank if it is open, and None if hidden."""
        step = self.section.steps[index]
        if isinstance(step, steps.Offer):
            if self.is_over or self.is_done(index):
                return None
            return Has(money(step.price)).shortfall(self.situation)
        if not self.can_choose or self.is_done(index) or index in self.page.tapped:
            return None
        if not isinstance(step, steps.Choice):
            return ""
        reason = Joined(step.needs).shortfall(self.situation) if step.needs else ""
        if reason is None or (reason and step.is_secret):
            return None
        return MISSING if step.is_dead else reason

    def choose(self, index: int) -> None:
        if self._open_step(index, steps.Choice).is_once:
            self._mark_done(index)
        self._run(index + 1)

    def go_on(self) -> None:
        self._turn(self._waiting_for(steps.Go).target)

    def take(self, index: int) -> None:
        """Take or buy what is offered."""
        offer = self._open_step(index, steps.Offer)
        if offer.is_once:
            self._mark_done(index)
        lines = self.page.lines
        self._change(steps.Gain(offer.amount))
        if offer.price:
            self._change(steps.Lose(money(offer.price)))
        # The page shows only what the section itself did, however much is bought.
        self._set(lines=lines)

    def tap(self, index: int) -> None:
        """Apply a suggestion. A test or a roll is made at once, and may be made again."""
        self._open_step(index, steps.Suggestion)
        if isinstance(self.section.steps[index + 1], steps.Gain | steps.Lose):
            self._set(tapped=(*self.page.tapped, index))
        self._run(index + 1)
        if isinstance(self.waiting, steps.RollDice) or self.subject:
            self.roll()

    @property
    def subject(self) -> str:
        """What the waiting test is of. Blank if there is none, or it needs a stand-in."""
        test = self.waiting
        if not isinstance(test, steps.Test):
            return ""
        if test.resists or self.adventurer.can_test(test.subject):
            return test.subject
        chosen = self.memory.stand_ins.get(folded(test.subject), "")
        return chosen if chosen in self.adventurer.stand_ins() else ""

    def roll(self, stand_in: str = "") -> None:
        """Make the roll or the test that is waiting."""
        if isinstance(step := self.waiting, steps.RollDice):
            roll = self.dice.roll(step.code, str(step.code))
            self._set(rolled=roll.total)
            self._report(Report(f"Rolled {roll.total}.", rolls=(roll,)))
            return self._resume()
        test = self._waiting_for(steps.Test)
        if not self.subject:
            if stand_in not in self.adventurer.stand_ins():
                raise RuleError(f"This game has no test of {test.subject}. Choose another.")
            self._remember(stand_ins=self.memory.stand_ins | {folded(test.subject): stand_in})
        before = len(self.dice.rolls)
        verdict, said = self.adventurer.test(test, self.subject)
        self._report(Report(said, _TONES[verdict], tuple(self.dice.rolls[before:])))
        if verdict == Verdict.TIE:
            return self._set(is_tied=True)
        self._set(test=Result.PASSED if verdict == Verdict.SUCCESS else Result.FAILED)
        return self._resume()

    def accept_tie(self) -> None:
        if not (self.waiting and self.page.is_tied):
            raise RuleError("No test is tied.")
        self._set(test=Result.FAILED)
        self._report(Report("You accept the tie as a failure.", Tone.BAD))
        self._resume()

    def fight_setup(self) -> fights.Setup:
        """The fight that is waiting, with the rules that were set for it."""
        return fights.set_up(self._waiting_for(steps.Fight), self._combats(), self.head.combat)

    def end_fight(self, result: Result) -> None:
        """Go on from a fight. One whose end the section does not provide for is still to be won."""
        index = self.page.waiting
        fight = None if index is None else self.section.steps[index]
        if index is None or not isinstance(fight, steps.Fight):
            raise RuleError(NOT_NOW)
        words, tone = _FIGHT_WORDS[result]
        self._report(Report(words.format(fight.encounter.name), tone))
        self._set(fight=result)
        is_free = fight.is_optional and bool(self.adventurer.score("life"))
        if result in (Result.WON, Result.SPARED):
            self._set(tapped=(*self.page.tapped, index - 1) if is_free else self.page.tapped)
        elif result == Result.DEFEATED and not is_free:
            self._fall()
        elif not (is_free or self.section.provides_for(result)):
            return
        self._remember(next_fight=())
        self._run(index + 1)

    def answer(self, typed: str) -> None:
        """Turn to where a right answer leads. A wrong one raises, so that nothing changes."""
        answers = [answer for _, answer in self.shown(steps.Answer)]
        if not (answers and self.can_choose):
            raise RuleError(NOT_NOW)
        for answer in answers:
            if answer_words(answer.words) == answer_words(typed):
                return self._turn(answer.target)
        raise RuleError(f"“{shortened(typed)}” is not the answer.")

    @property
    def may_turn_anywhere(self) -> bool:
        return self.can_choose and not self.head.has_directives

    def turn_to(self, typed: str, name_for: Callable[[str], str] = str) -> None:
        """Turn to any section, as a book without directives allows. `name_for` looks it up."""
        if not self.may_turn_anywhere:
            raise RuleError(NOT_NOW)
        self._turn(name_for(typed))

    def _resume(self) -> None:
        assert self.page.waiting is not None, "Only a section that has stopped can go on."
        self._run(self.page.waiting + 1)

    def _waiting_for(self, kind: type[S]) -> S:
        if not isinstance(step := self.waiting, kind):
            raise RuleError(NOT_NOW)
        return step

    def _open_step(self, index: int, kind: type[S]) -> S:
        step = dict(self.shown(kind)).get(index)
        reason = self.why_shut(index) if step else None
        if step is None or reason is None:
            raise RuleError(NOT_NOW)
        if reason:
            raise RuleError(f"That is shut: {reason}.")
        return step

    def _combats(self) -> Iterator[steps.Combat]:
        for key in self.memory.next_fight[-MAX_COMBAT_RULES:]:
            name, _, index = key.rpartition(":")
            section = self.section if name == self.section.name else self.find(name)
            for place, step in enumerate(section.steps if section else ()):
                if str(place) == index and isinstance(step, steps.Combat):
                    yield step


def answer_words(text: str) -> tuple[str, ...]:
    """An answer without its case, plurals, punctuation, leading zeros or a leading “it is a”."""
    bare = re.sub(r"(?<=[0-9])[, ](?=[0-9]{3}\b)|\b0+(?=[0-9])|[!?]|['’]s\W*\Z", "", folded(text))
    return name_words(
        re.sub(r"\A(?:(?:it['’]?s|it is|the answer is) )?(?:(?:an?|the) )?", "", bare)
    )
