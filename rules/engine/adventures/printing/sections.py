"""Writes a section as HTML, with its directives as sentences and its links as numbers."""

import re
from collections.abc import Callable, Iterator
from html import escape
from typing import NamedTuple

from msgspec.structs import replace

from rules.engine.adventures import fights, steps
from rules.engine.adventures.book import Head, Section
from rules.engine.adventures.conditions import Condition, Joined, Not
from rules.engine.adventures.parsing.links import TURN_TO
from rules.engine.adventures.parsing.section_names import number_in_name
from rules.engine.adventures.playing import answer_words
from rules.engine.adventures.printing import foes, phrases, scenes
from rules.engine.adventures.printing.numbering import value_of
from rules.engine.adventures.progress import Ending

_BEFORE_NUMBER = re.compile(
    rf"(?:{TURN_TO}|(?:\A|[,:(–—-] ?|\b(?:to|at|see|section) )[0-9])\Z", re.IGNORECASE
)
NOT_IN_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]")
_FIRST_TIME, _NOT_YET = "The first time only", "Unless you have done this before"
LONGEST_PHRASE = 60
_TAG = re.compile(r"<[^>]*>")


class Target(NamedTuple):
    """What a link shows, and its address. A section that is missing has none."""

    label: str
    address: str = ""


class _Block(NamedTuple):
    html: str
    is_sentence: bool = False
    """Whether it is the words of a rule, which can be joined to others and has no tag yet."""


def section_html(
    section: Section, head: Head, target_of: Callable[[str], Target], added: int = 0
) -> str:
    """`added` is what the reader adds to an answer. The HTML is well-formed XML too."""
    writer = _Writer(section, head, target_of, added)
    return as_xml(_joined(writer.blocks(0, len(section.steps))))


def as_xml(html: str) -> str:
    closed = re.sub(r"<((?:br|hr|img)\b[^>]*)>", r"<\1/>", html)
    return NOT_IN_XML.sub("", closed)


def _joined(blocks: list[_Block]) -> str:
    return "".join(f'<p class="rule">{html}</p>' if is_rule else html for html, is_rule in blocks)


def _rule(text: str) -> _Block:
    return _Block(escape(text), is_sentence=True)


def _under(lead: str, body: list[_Block]) -> _Block:
    """The blocks after words such as “If you have the key”."""
    if len(body) == 1 and body[0].is_sentence and not body[0].html.startswith("If "):
        words = body[0].html
        return _Block(f"{escape(lead)}, {words[:1].lower()}{words[1:]}", is_sentence=True)
    if all(block.is_sentence and not block.html.startswith("If ") for block in body):
        return _Block(f'<p class="rule">{escape(lead)}: {" ".join(b.html for b in body)}</p>')
    return _Block(f'<p class="rule">{escape(lead)}:</p><div class="guarded">{_joined(body)}</div>')


class _Writer:
    def __init__(
        self, section: Section, head: Head, target_of: Callable[[str], Target], added: int
    ) -> None:
        self.steps, self.head, self.target_of, self.added = section.steps, head, target_of, added
        self._combats: list[steps.Combat] = []

    def blocks(self, start: int, stop: int) -> list[_Block]:
        done: list[_Block] = []
        index = start
        while index < stop:
            step = self.steps[index]
            if isinstance(step, steps.If | steps.Once):
                guarded, index = self._guarded(index, stop)
                done += guarded
                continue
            found = list(self._of_step(index, step))
            # Several answers to one question need one sentence.
            done += [] if isinstance(step, steps.Answer) and found == done[-1:] else found
            index += 1 + getattr(step, "span", 0)
        return done

    def _guarded(self, index: int, stop: int) -> tuple[list[_Block], int]:
        """The blocks of a guard and its `@else`, and the index of the step after them."""
        end, needs, once = self._end_of_body(index), list[Condition](), ""
        while isinstance(step := self.steps[index], steps.If | steps.Once):
            if self._end_of_body(index) != end:
                break
            if isinstance(step, steps.If):
                needs.append(step.condition)
            else:
                once = once or (_NOT_YET if needs else _FIRST_TIME)
            index += 1
        skip = self.steps[end] if end < stop else None
        is_one_choice = isinstance(step, steps.Choice) and index + step.span + 1 == end
        if is_one_choice and not (once or isinstance(skip, steps.Skip)):
            assert isinstance(step, steps.Choice)
            return [self._choice(index, replace(step, needs=(*needs, *step.needs)))], end
        blocks = [_under(self._lead(tuple(needs), once), self.blocks(index, end))]
        if isinstance(skip, steps.Skip):
            # Where `@once` alone stops the line, its `@else` does not happen either.
            opposite = (Not(Joined(tuple(needs))),)
            lead = self._lead(opposite, once * (once == _FIRST_TIME)) if once and needs else ""
            blocks.append(_under(lead or "Otherwise", self.blocks(end + 1, end + 1 + skip.span)))
            end += 1 + skip.span
        return blocks, end

    def _end_of_body(self, guard: int) -> int:
        end: int = guard + 1 + getattr(self.steps[guard], "span", 0)
        return end - isinstance(self.steps[end - 1], steps.Skip)

    def _lead(self, needs: tuple[Condition, ...], once: str) -> str:
        words = needs and phrases.clause(Joined(needs), lambda name: self.target_of(name).label)
        if words and self.head.is_refereed:
            words = phrases.as_told_of_a_party(words)
        return f"{once}, if {words}" if once and words else once or (f"If {words}" if words else "")

    def _of_step(self, index: int, step: steps.Step) -> Iterator[_Block]:
        match step:
            case steps.Text(pieces):
                words = (p if isinstance(p, str) else self._in_prose(index + p) for p in pieces)
                yield _Block("".join(words))
            case steps.Choice(is_inline=True) | steps.Suggestion():
                pass
            case steps.Choice():
                yield self._choice(index, step)
            case steps.Go(target):
                yield _Block(f"Turn to {self._link(target)}.", is_sentence=True)
            case steps.Answer():
                yield _rule(self._how_to_answer(step))
            case steps.Combat():
                self._combats.append(step)
                yield _rule(foes.combat_rules(step))
            case steps.Fight():
                yield from self._fight(step)
            case steps.End(Ending.OVER):
                pass
            case steps.Handout() | steps.Person() | steps.Remark():
                yield _Block(scenes.card_html(step))
            case _:
                yield _rule(phrases.sentence(step, self.head))

    def _link(self, name: str) -> str:
        label, address = map(escape, self.target_of(name))
        return f'<a href="{address}">{label}</a>' if address else f"{label} (which is missing)"

    def _target(self, choice: int) -> str:
        turn = self.steps[choice + getattr(self.steps[choice], "span", 0)]
        assert isinstance(turn, steps.Turn)
        return turn.target

    def _renumbered(self, words: str, name: str) -> str | None:
        """The words with the section's new number for its old one, if they name it by number."""
        old = number_in_name(name)
        bare = _TAG.sub(lambda tag: "\0" * len(tag[0]), words)
        end_of_words = max((each.end() for each in re.finditer(r"\w+", bare)), default=0)
        for found in re.finditer(rf"(?<![0-9#])0*{old}(?![0-9])", bare) if old else ():
            start, end = found.span()
            before = bare[max(0, start - LONGEST_PHRASE) : start].replace("\0", "")
            lead = _BEFORE_NUMBER.search(f"{before}0")
            if lead and (re.match(TURN_TO, lead[0], re.IGNORECASE) or end >= end_of_words):
                return f"{words[:start]}{self._link(name)}{words[end:]}"
        return None

    def _in_prose(self, index: int) -> str:
        step = self.steps[index]
        assert isinstance(step, steps.Choice | steps.Suggestion)
        if isinstance(step, steps.Suggestion):
            return step.words
        name = self._target(index)
        return self._renumbered(step.words, name) or f"{step.words} (turn to {self._link(name)})"

    def _choice(self, index: int, choice: steps.Choice) -> _Block:
        name, does = self._target(index), self.blocks(index + 1, index + choice.span)
        asides = [f"{escape(lead)}."] if (lead := self._only(choice)) else []
        asides += (re.sub("</?(?:p|div)[^>]*>", " ", block.html).strip() for block in does)
        aside = f' <span class="rule">({" ".join(asides)})</span>' if asides else ""
        if words := self._renumbered(choice.words, name):
            return _Block(f'<p class="way">{words}{aside}</p>')
        stop = "" if re.search(r"[.!?:…][”’\"']?\Z", _TAG.sub("", choice.words)) else "."
        words = choice.words[:1].upper() + choice.words[1:]
        return _Block(f'<p class="way">{words}{stop}{aside} Turn to {self._link(name)}.</p>')

    def _only(self, choice: steps.Choice) -> str:
        lead = self._lead(choice.needs, "Only once" if choice.is_once else "")
        return re.sub(r"\AIf", "Only if", lead)

    def _how_to_answer(self, answer: steps.Answer) -> str:
        added = f", add {self.added}" if self.added else ""
        digits = " and its digits" if re.search("[0-9]", answer.words) else ""
        if "".join(answer_words(answer.words)) == str(value_of(answer.words)):
            how = f"If you know the number{added}{', and' if added else ','} turn to that section."
        else:
            how = (
                "If you know the answer, add up its letters (A is 1, B is 2, and so on, leaving "
                f"out a first “a” or “the”){digits}{added}, and turn to that section."
            )
        return f"{how} It will say if you are right."

    def _fight(self, fight: steps.Fight) -> Iterator[_Block]:
        encounter = fights.set_up(fight, self._combats, self.head.combat).encounter
        system, self._combats = encounter.system_for(self.head.combat), []
        # An `@combat` that sets the system has said so, and may be in an earlier section.
        own = fight.encounter.system
        is_unusual = own and own == system != self.head.combat
        yield _rule(f"Fight, in {system.label} combat:" if is_unusual else "Fight:")
        for name, numbers in map(foes.foe_line, encounter.names, encounter.foes):
            yield _Block(f'<p class="foe"><strong>{escape(name)}</strong> {escape(numbers)}</p>')
        yield from map(_rule, foes.remarks(encounter, system))
