"""Reads what is gained, lost, offered or asked for."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from rules.engine.adventures.amounts import Amount, Goods, Group
from rules.engine.adventures.parsing.items import read_item
from rules.engine.adventures.parsing.names import Index, as_name
from rules.engine.errors import RuleError
from rules.engine.items import Gear, Supply
from rules.engine.limits import MAX_MONEY, MAX_PIECES, MAX_SCORE
from rules.engine.names import find_name, singular
from rules.engine.story_line import GAIN, LOSS, Kind, Phrase, read_line, reads_as_event
from rules.engine.terms import Game
from rules.engine.words import listed, shortened

MAX_REASON = 200
SCORES = {
    Game.GAMEBOOK: {kind: kind.label for kind in (Kind.LIFE, Kind.PSI, Kind.STRENGTH, Kind.SKILL)},
    Game.CRUSADERS: {Kind.LIFE: "Hit Points", Kind.FAITH: "Faith"},
}
_GROUPS = {
    **dict.fromkeys(("things", "items", "possessions", "gear", "equipment"), Group.THINGS),
    **dict.fromkeys(("armour", "armor"), Group.ARMOUR),
    "weapons": Group.WEAPONS,
}
_VERBS = {GAIN: "gain", LOSS: "lose"}
_GOES_ON = re.compile(r"(?i)[.!?] | (?:if|unless|when|permanently|per|each|instead)\b")
_QUOTED = re.compile(r'["“”]([^"“”]+)["“”]')


class Things:
    def __init__(self, game: Game, goods: Iterable[Goods]) -> None:
        self.game, self.goods = game, Index[Goods]()
        for each in goods:
            self.goods.add(each.item.name, each)

    def define(self, text: str) -> None:
        goods = read_item(text, self.game)
        self.goods.define(goods.item.name, goods)

    def read(self, text: str, sign: int) -> list[Amount]:
        """The amounts in a list such as `2 Meals, ¥15`, all of them gained or all lost."""
        quoted = _QUOTED.findall(text)
        text = re.sub(r"(?i)\Aeverything\Z", "all things", _QUOTED.sub(r"\1", text).strip(" ."))
        if not text:
            raise RuleError("Say what: points, money or things, such as 2 Meals.")
        known = [*quoted, *self.goods.names_in(text)]
        phrases = read_line(f"{_VERBS[sign]} {text}", known)
        return [
            self._amount(phrase, sign, bool(find_name(phrase.name, known))) for phrase in phrases
        ]

    def read_one(self, text: str, sign: int) -> Amount:
        first, *rest = self.read(text, sign)
        if rest:
            raise RuleError(f"Name one thing here, or put “{shortened(text)}” in quotes.")
        return first

    def _amount(self, phrase: Phrase, sign: int, is_known: bool) -> Amount:
        if phrase.sign != sign or phrase.verb not in ("", _VERBS[sign]):
            raise RuleError("Give gains and losses a directive each, and quote a name with a verb.")
        amount = Amount(
            kind=phrase.kind,
            name=phrase.name,
            count=phrase.count,
            is_initial=phrase.is_initial,
            reason=shortened(phrase.reason, MAX_REASON),
        )
        if phrase.kind == Kind.THING:
            amount = self._thing(amount, phrase, is_known)
        else:
            amount = replace(amount, name=self._label(phrase))
        _check_count(amount, phrase)
        return amount

    def _label(self, phrase: Phrase) -> str:
        if phrase.kind == Kind.MONEY:
            return "money"
        if phrase.kind == Kind.HOURS:
            raise RuleError("Time passes by @wait or @rest.")
        scores = SCORES[self.game]
        if phrase.kind not in scores or (phrase.is_initial and self.game == Game.CRUSADERS):
            usual = listed(scores.values(), "or")
            raise RuleError(f"In {self.game.label} the story moves {usual}, not {phrase.name}.")
        return scores[phrase.kind]

    def _thing(self, amount: Amount, phrase: Phrase, is_known: bool) -> Amount:
        count = None if phrase.is_all else 1 if phrase.count is None else phrase.count
        group = None if is_known else find_name(phrase.name, _GROUPS)
        if group and phrase.sign == LOSS:
            name = _GROUPS[group].value if phrase.is_all else phrase.name.lower()
            return replace(amount, name=name, group=_GROUPS[group], count=count)
        if goods := self.goods.get(phrase.name):
            return replace(amount, name=goods.item.name, item=goods.item, count=count)
        if re.search(r"[+-] ?[0-9]+\Z", phrase.name):
            raise RuleError(f"“{phrase.name}” would change no number. Define it with @item.")
        if not is_known and (reads_as_event(phrase.name) or _GOES_ON.search(phrase.name)):
            raise RuleError(f"If “{shortened(phrase.name)}” is a thing, put its name in quotes.")
        typed = phrase.name
        if count != 1:
            typed = re.sub(r"\w+(?= of |$)", lambda word: singular(word[0]), typed, count=1)
        item = (Gear if self.game == Game.GAMEBOOK else Supply)(name=as_name(typed))
        return replace(amount, name=item.name, item=item, count=count)


def _check_count(amount: Amount, phrase: Phrase) -> None:
    most = {Kind.MONEY: MAX_MONEY, Kind.THING: MAX_PIECES}.get(amount.kind, MAX_SCORE)
    if isinstance(amount.count, int) and not 1 <= amount.count <= most:
        raise RuleError(f"The number for {amount.name} must be from 1 to {most:,}.")
    has_no_whole = amount.is_initial or amount.kind == Kind.FAITH
    has_no_top = amount.kind in (Kind.MONEY, Kind.THING) and phrase.sign == GAIN
    if amount.count is None and (has_no_whole or has_no_top or not phrase.is_all):
        raise RuleError(f"Give a number for {amount.name}.")
