"""Reads each directive but the guards into steps."""

import re
from collections.abc import Callable
from difflib import get_close_matches

from msgspec.structs import replace

from rules.engine.adventures import steps
from rules.engine.adventures.parsing.combat import read_combat
from rules.engine.adventures.parsing.context import Context
from rules.engine.adventures.parsing.names import as_codeword, as_name, tidied
from rules.engine.adventures.progress import Ending
from rules.engine.adventures.steps import Step
from rules.engine.background import RESISTED
from rules.engine.checks import DIFFICULTIES
from rules.engine.codes import DieCode, parse_code, parse_pips
from rules.engine.errors import RuleError
from rules.engine.limits import MAX_HOURS, MAX_SCORE
from rules.engine.names import find_name, singular
from rules.engine.recovery import HOURS_A_DAY, Curse
from rules.engine.stat_blocks.counts import COUNT
from rules.engine.stat_blocks.tokens import number_in
from rules.engine.story_line import GAIN, LOSS, Kind
from rules.engine.terms import Game, Score
from rules.engine.travel import read_days
from rules.engine.words import listed, shortened

GUARDS = ("if", "else", "once")
DEFINITIONS = ("item", "foe")

_PRICE = re.compile(
    r"\s+(?:for|at)\s+(?:[¥$£€]\s?([0-9]{1,9})"
    r"|([0-9]{1,9})(?: ?¥| yen| gold(?: pieces?)?)?|free)\Z",
    re.IGNORECASE,
)
_DIFFICULTY = "|".join(DIFFICULTIES)
_TEST = re.compile(
    r"(?:your )?(?P<subject>[^\W\d][^\d+]*?)"
    r"(?: check| roll)?(?:(?: at| with| by)? ?(?P<modifier>[+-] ?[0-9]{1,2}d?))?"
    rf"(?:[,:]? (?:against |vs\.? |at )?"
    rf"(?P<against>[0-9]{{1,3}}(?:d6?(?:\+[0-9])?)?|{_DIFFICULTY}))?"
    r"(?: (?P<late_modifier>[+-] ?[0-9]{1,2}d?))?",
    re.IGNORECASE,
)
_ENDINGS = {
    **dict.fromkeys(("win", "won", "victory"), Ending.WON),
    **dict.fromkeys(("lose", "lost", "loss", "death", "defeat"), Ending.LOST),
}


def directive_named(word: str) -> str | None:
    """The directive that a word after `@` means, whatever its letter case or plural."""
    forms = (word.lower(), singular(word.lower()), word.lower().removesuffix("es"))
    return next((form for form in forms if form in ALL), None)


def require_directive(word: str) -> str:
    if name := directive_named(word):
        return name
    nearest = get_close_matches(word.lower()[:40], ALL, n=1, cutoff=0)[0]
    raise RuleError(f"There is no directive @{shortened(word)}. Did you mean @{nearest}?")


def read_directive(name: str, text: str, context: Context) -> list[Step]:
    if name in DEFINITIONS:
        raise RuleError(f"@{name} goes on a line of its own, and holds for the whole adventure.")
    found = _READERS[name](tidied(text), context)
    context.note_unread()
    return found


def _gain(text: str, context: Context) -> list[Step]:
    if context.head.game == Game.CRUSADERS and re.fullmatch(r"(?i)(?:1 |a |one )?levels?", text):
        return [steps.NewLevel()]
    return [steps.Gain(amount) for amount in context.things.read(text, GAIN)]


def _lose(text: str, context: Context) -> list[Step]:
    return [steps.Lose(amount) for amount in context.things.read(text, LOSS)]


def _goods(text: str, context: Context, *, is_shop: bool) -> list[Step]:
    """The goods of a list, each with its own price. A shop's otherwise have the table's."""
    offers: list[Step] = []
    for entry in re.findall(r'(?:["“][^"“”]*["”]|,(?=[0-9]{3})|[^,;])+', text.rstrip(".")):
        entry = re.sub(r"(?<=[0-9]),", "", entry).strip().removeprefix("and ")
        priced = _PRICE.search(entry)
        goods_named = entry[: priced.start()] if priced else entry
        has_more = re.search(r"(?i) (?:for|or) ", goods_named) and '"' not in goods_named
        if (has_more and not context.things.goods.get(goods_named)) or (
            offers and "¥" in goods_named
        ):
            raise RuleError("List each thing with its price, such as: Rope for ¥4, Lantern for ¥9.")
        amount = context.things.read_one(goods_named, GAIN)
        price = int(priced[1] or priced[2] or 0) if priced else 0
        if is_shop and not priced:
            goods = context.things.goods.get(amount.name)
            if goods is None or goods.list_price is None or not isinstance(amount.count, int):
                raise RuleError(f"{amount.name} has no price. Write: {amount.name} for ¥5.")
            price = goods.list_price * amount.count
            amount = replace(amount, count=amount.count * goods.item.pack_of)
        offers.append(steps.Offer(amount, price, is_once=not is_shop))
    if not offers:
        raise RuleError("Say what is offered, such as Rope for ¥4.")
    return offers


def _note(text: str, context: Context) -> list[Step]:
    notes: list[Step] = []
    for entry in text.rstrip(".").split(","):
        counter = re.fullmatch(r"(.+?)(?: ?([+=]) ?| (-) ?| )(-?[0-9]{1,4})", entry.strip())
        if counter is None:
            notes.append(steps.Note(as_codeword(entry)))
        elif counter[2] == "+" or counter[3]:
            change = int(counter[4]) * (-1 if counter[3] else 1)
            notes += [steps.Note(as_codeword(counter[1]), change)] if change else []
        else:
            notes.append(steps.Note(as_codeword(counter[1]), value=int(counter[4])))
    return notes


def _forget(text: str, context: Context) -> list[Step]:
    return [steps.Note(as_codeword(entry), value=0) for entry in text.rstrip(".").split(",")]


def _curse(text: str, context: Context) -> list[Step]:
    if context.head.game != Game.GAMEBOOK:
        raise RuleError("Only a Gamebook hero has curses. Use @condition.")
    points, _, cause = text.partition(":")
    amount = context.things.read_one(points, LOSS) if cause.strip() else None
    if not (
        amount and isinstance(amount.count, int) and amount.kind not in (Kind.THING, Kind.MONEY)
    ):
        raise RuleError("Write a curse like this: @curse 2 Skill: Witch's bite.")
    return [steps.Curse(Curse(as_name(cause), Score(amount.kind), amount.count))]


def _time(text: str, *, resting: bool) -> list[Step]:
    found = re.fullmatch(
        rf"(?i)(?:for )?([0-9]{{1,5}}|{COUNT}|an?) ?(h|hrs?|hours?|days?)\.?", text
    )
    count = found and (1 if found[1].lower() in ("a", "an") else number_in(found[1]))
    hours = found and count and count * (HOURS_A_DAY if found[2][0] in "dD" else 1)
    if not hours or hours > MAX_HOURS:
        raise RuleError("Give a time from 1 hour to 365 days, such as 8 hours.")
    return [steps.Wait(hours, resting)]


def _travel(text: str, context: Context) -> list[Step]:
    if not context.head.is_refereed:
        raise RuleError("Only a party with a referee can @travel. Use @wait, @eat and @rest.")
    return [steps.Travel(read_days(text))]


def _eat(text: str, context: Context) -> list[Step]:
    if not re.fullmatch(r"(?i)(?:(?:a |1 |one )?meal)?\.?", text):
        raise RuleError("@eat uses up one meal, and takes no words.")
    return [steps.Eat()]


def _test(text: str, context: Context) -> list[Step]:
    found = _TEST.fullmatch(text.rstrip("."))
    if not found or (found["modifier"] and found["late_modifier"]) or " or " in found["subject"]:
        raise RuleError("Write a test like this: @test Psi, @test Skill -2 or @test Climbing 14.")
    subject, against = as_name(found["subject"]), found["against"]
    modifier = (found["modifier"] or found["late_modifier"] or "0").replace(" ", "")
    if context.head.game == Game.CRUSADERS:
        return [steps.Test(subject, parse_pips(modifier), _difficulty(against or "moderate"))]
    if against or "d" in modifier.lower():
        raise RuleError(f"A hero rolls under their own score. To change it: @test {subject} -2.")
    return [
        steps.Test(find_name(subject, (each.label for each in Score)) or subject, int(modifier))
    ]


def _difficulty(text: str) -> int | DieCode:
    if text.isdecimal():
        return min(int(text), MAX_SCORE)
    return DIFFICULTIES.get(text.title()) or parse_code(text)


def _resist(text: str, context: Context) -> list[Step]:
    if context.head.game != Game.CRUSADERS:
        raise RuleError("A Gamebook hero makes no counter-rolls. Use @test Psi.")
    (test,) = _test(text or "nothing", context)
    assert isinstance(test, steps.Test)
    kind = find_name(re.sub(r"(?i) effects?\Z", "", test.subject), RESISTED)
    if kind is None:
        raise RuleError(f"A counter-roll is against {listed(RESISTED, 'or')}: @resist charm 12.")
    return [replace(test, subject=kind, resists=True)]


def _answer(text: str, context: Context) -> list[Step]:
    words, mark, target = text.rpartition("#")
    if not (mark and re.search(r"\w", words)):
        raise RuleError("Write an answer like this: @answer 42 #vault.")
    return [steps.Answer(words.strip(' "“”'), context.link(target)[0])]


def _go(text: str, context: Context) -> list[Step]:
    return [steps.Go(*context.link(re.sub(r"(?i)\Ato ", "", text)))]


def _end(text: str, context: Context) -> list[Step]:
    if ending := find_name(text, _ENDINGS):
        return [steps.End(_ENDINGS[ending])]
    raise RuleError("Write @end win or @end lose.")


_READERS: dict[str, Callable[[str, Context], list[Step]]] = {
    "gain": _gain,
    "lose": _lose,
    "offer": lambda text, context: _goods(text, context, is_shop=False),
    "shop": lambda text, context: _goods(text, context, is_shop=True) if text else [steps.Shop()],
    "note": _note,
    "forget": _forget,
    "curse": _curse,
    "condition": lambda text, _: [steps.Afflict(as_name(text.rstrip(".")))],
    "cure": lambda text, _: [steps.Cure(as_name(text.rstrip(".")))],
    "wait": lambda text, _: _time(text, resting=False),
    "rest": lambda text, _: _time(text, resting=True),
    "travel": _travel,
    "eat": _eat,
    "test": _test,
    "resist": _resist,
    "roll": lambda text, _: [steps.RollDice(parse_code(text.rstrip(".")))],
    "fight": lambda text, context: [steps.Fight(context.foes.read(text))],
    "combat": read_combat,
    "answer": _answer,
    "go": _go,
    "end": _end,
}
ALL = (*_READERS, *GUARDS, *DEFINITIONS)
