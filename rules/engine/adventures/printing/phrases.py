"""Directives and conditions in the words of a printed gamebook. All of it is plain text."""

import re
from collections.abc import Callable

from rules.engine.adventures import conditions, steps
from rules.engine.adventures.amounts import Amount
from rules.engine.adventures.book import Head
from rules.engine.adventures.conditions import COMPARISONS, BaseCondition
from rules.engine.adventures.progress import Ending, Result
from rules.engine.codes import PIPS_PER_DIE, DieCode, code_of
from rules.engine.descriptions import facts
from rules.engine.story_line import Kind
from rules.engine.terms import Game
from rules.engine.words import counted, listed, minus, span

HIGHEST_NAMED = 9999
"""A range of a roll that goes past this has no end on that side."""
_WENT = {
    Result.PASSED: ("you succeeded", "you failed"),
    Result.FAILED: ("you failed", "you succeeded"),
    Result.WON: ("you won the fight", "you did not win the fight"),
    Result.SPARED: ("you won and left a foe alive", "you spared no foe"),
    Result.ESCAPED: ("you escaped", "you did not escape"),
    Result.UNFINISHED: ("the fight ended with no winner", "the fight was decided"),
    Result.DEFEATED: ("you were beaten", "you were not beaten"),
}
_PLAIN_FOR_A_REFEREE: dict[type, str] = {
    steps.NewLevel: "They go up a level.",
    steps.Shop: "They can shop here.",
}
_ENDINGS = {
    Ending.WON: "Your adventure is over, and you have won.",
    Ending.LOST: "Your adventure ends here.",
}


def clause(condition: BaseCondition, number_of: Callable[[str], str], holds: bool = True) -> str:
    """What follows “If”: that the condition holds, or else that it does not."""
    if isinstance(condition, conditions.Not):
        return clause(condition.condition, number_of, not holds)
    if not isinstance(condition, conditions.Joined):
        return _simple_clause(condition, number_of, holds)
    parts = []
    for part in condition.conditions:
        words = clause(part, number_of, holds)
        is_compound = len(condition.conditions) > 1 and len(list(part.leaves())) > 1
        parts.append(f"({words})" if is_compound else words)
    return listed(parts, "or" if condition.is_either == holds else "and")


def _simple_clause(condition: BaseCondition, number_of: Callable[[str], str], holds: bool) -> str:
    no, do_not = ("", "") if holds else ("not ", "do not ")
    match condition:
        case conditions.Has(amount):
            return f"you {do_not}have {_holding(amount)}"
        case conditions.Knows(name) | conditions.Is(name):
            is_known = isinstance(condition, conditions.Knows)
            return (
                f"you {do_not}know {name}"
                if is_known
                else f"your sheet {'says' if holds else 'does not say'} {name}"
            )
        case conditions.Compares(_, label, sign, value, in_pips):
            figure = COMPARISONS[sign][1].format(code_of(value) if in_pips else value)
            return f"your {label} {'are' if label.endswith('Points') else 'is'} {no}{figure}"
        case conditions.Counts(codeword, "!=", 0):
            return f"you {do_not}have the codeword {codeword}"
        case conditions.Counts(codeword, sign, value):
            return f"{codeword} is {no}{COMPARISONS[sign][1].format(minus(value))}"
        case conditions.Visited(section):
            return f"you have {no}been at {number_of(section)} before"
        case conditions.Rolled(low, high):
            return f"you {'rolled' if holds else 'did not roll'} {_rolls(low, high)}"
    assert isinstance(condition, conditions.Went)
    return _WENT[condition.result][not holds]


def _rolls(low: int, high: int) -> str:
    return span(None if low < -HIGHEST_NAMED else low, None if high > HIGHEST_NAMED else high)


def _holding(amount: Amount) -> str:
    if amount.group:
        return f"any {amount.name}"
    return (
        f"the {amount.name}"
        if amount.kind == Kind.THING and amount.count in (1, None)
        else str(amount)
    )


def goods(amount: Amount, head: Head) -> str:
    """Things with what they do, since a reader with a pencil has no table to look in."""
    does = facts(amount.item, head.combat).replace(" · ", ", ") if amount.item else ""
    return f"{amount} ({does})" if does else str(amount)


def sentence(step: steps.Step, head: Head) -> str:
    """What a step that leads nowhere tells the reader to do."""
    if head.is_refereed and (words := _for_a_referee(step, head)):
        return words
    match step:
        case steps.Gain(amount):
            return _gain(amount, head)
        case steps.Lose(amount):
            return _loss(amount)
        case steps.Offer(amount, 0):
            return f"You may take this, once: {goods(amount, head)}."
        case steps.Offer(amount, price, is_once):
            return f"You may buy this for ¥{price}{', once' * is_once}: {goods(amount, head)}."
        case steps.Note():
            return _note(step)
        case steps.Test():
            return _test(step, head)
        case steps.End(ending):
            return _ENDINGS[ending]
    return _other_sentence(step, head)


def _for_a_referee(step: steps.Step, head: Head) -> str:
    """The same without a “you”, where that would be the party. Blank for any other step."""
    match step:
        case steps.Gain(amount) | steps.Offer(amount, 0) if amount.is_treasure:
            return f"Treasure: {goods(amount, head)}."
        case steps.Offer(amount, price):
            return f"For sale at ¥{price}: {goods(amount, head)}." if price else f"Offer {amount}."
        case steps.Gain(amount) | steps.Lose(amount):
            verb = "gain" if isinstance(step, steps.Gain) else "lose"
            return f"They {verb} {amount}{f' {amount.reason}' if amount.reason else ''}."
        case steps.Test():
            words = _test(step, head).replace("you must", "they must")
            return words.replace("Make", "Call for", 1).replace("Test your", "Call for a test of")
        case steps.Travel(days):
            return f"They travel for {counted(days, 'day')}."
        case steps.Afflict(condition):
            return f"They get the condition “{condition}”."
        case steps.Cure(name):
            return f"They are cured: {name}."
        case steps.End(ending):
            return f"The adventure ends, and is {'won' if ending == Ending.WON else 'lost'}."
    return _PLAIN_FOR_A_REFEREE.get(type(step), "")


def as_told_of_a_party(words: str) -> str:
    """A `clause` with “they” for “you”."""
    return re.sub(r"\byou(r?)\b", lambda you: "their" if you[1] else "they", words)


def _other_sentence(step: steps.Step, head: Head) -> str:
    match step:
        case steps.Curse(curse):
            loss = f"{curse.points} {curse.score.label}"
            return f"Write down the curse “{curse.cause}”: lose {loss} until it is cured."
        case steps.Afflict(condition):
            return f"Write “{condition}” on your sheet."
        case steps.Cure(name):
            return f"Cross “{name}” off your sheet, if it is there."
        case steps.Wait(hours, resting):
            return f"{'Rest for' if resting else 'Move the clock on'} {counted(hours, 'hour')}."
        case steps.RollDice(code):
            return f"Roll {_dice(code)}."
        case steps.Eat():
            heals = ", which heals as the rules allow" * (head.game == Game.GAMEBOOK)
            return f"Eat a meal{heals}. With one you succeed here, and with none you fail."
        case steps.NewLevel():
            return "Go up a level."
    assert isinstance(step, steps.Shop)
    return "You may buy anything on the price list at the front."


def _dice(code: DieCode) -> str:
    pips = f" and {'add' if code.pips > 0 else 'take off'} {abs(code.pips)}" if code.pips else ""
    return f"{counted(code.dice, 'die', 'dice')}{pips}"


def _gain(amount: Amount, head: Head) -> str:
    if amount.kind in (Kind.THING, Kind.MONEY):
        return f"Add to your sheet: {goods(amount, head)}."
    if amount.count is None:
        return f"Restore all your {amount.name}."
    return f"Gain {amount}{f' {amount.reason}' if amount.reason else ''}."


def _loss(amount: Amount) -> str:
    what = f"all your {amount.name}" if amount.count is None else _holding(amount)
    if amount.item and amount.count is None:
        return f"Cross off every {amount.name}."
    if amount.kind in (Kind.THING, Kind.MONEY):
        return f"Cross off {what}."
    return f"Lose {what}{f' {amount.reason}' if amount.reason else ''}."


def _note(note: steps.Note) -> str:
    if note.change > 0:
        return f"Add {note.change} to {note.codeword}."
    if note.change:
        return f"Take {-note.change} from {note.codeword}."
    if note.value is None:
        return f"Write down the codeword {note.codeword}."
    return (
        f"Set {note.codeword} to {minus(note.value)}."
        if note.value
        else f"Cross out {note.codeword}."
    )


def _test(test: steps.Test, head: Head) -> str:
    sign, size = "+" if test.modifier > 0 else "−", abs(test.modifier)
    if head.game == Game.GAMEBOOK:
        return f"Test your {test.subject}{f', at {sign}{size}' if size else ''}."
    what = (
        f"a counter-roll against {test.subject}" if test.resists else f"a check of {test.subject}"
    )
    change = f", at {sign}{code_of(size) if size >= PIPS_PER_DIE else size}" if size else ""
    return f"Make {what}{change}: you must beat {test.against}."
