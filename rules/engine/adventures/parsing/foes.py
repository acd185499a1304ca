"""Reads the foes of `@fight`, `@foe` and `@combat ally`, by name or from a stat block."""

import re
from difflib import get_close_matches
from typing import Any

from msgspec.structs import replace

from rules.engine.adventures.book import Head
from rules.engine.adventures.parsing.names import Index, Tables
from rules.engine.encounters import (
    CrusaderEncounter,
    Encounter,
    GamebookEncounter,
    GamebookFoe,
    Stage,
    check_size,
    title_for,
)
from rules.engine.errors import RuleError
from rules.engine.fight.allies import Ally
from rules.engine.stat_blocks.counts import COUNT, split_count
from rules.engine.stat_blocks.reader import read_stat_blocks
from rules.engine.stat_blocks.reading import label_of
from rules.engine.stat_blocks.tokens import LABEL, number_in
from rules.engine.terms import Game
from rules.engine.words import shortened

MAX_DEFINITION = 5_000
STAT = re.compile(rf"{LABEL}\W{{0,6}}[0-9]|[0-9] {LABEL}", re.IGNORECASE)
_LINE = re.compile(r"\ALine [0-9]+:? ?")
_COMBAT_RULE = re.compile(r"(?i)[,;.] (escape|ends (?:after|at)|one at a time|surprised|unarmed)\b")
_NEXT_FOE = re.compile(r"(?<=[0-9]),? and (?=[^:,\n]{1,80}:)")
_COUNTED = re.compile(rf"(?:(?P<count>{COUNT}) |an? |the )(?P<name>.+)", re.IGNORECASE)


class Foes:
    def __init__(self, head: Head, tables: Tables) -> None:
        self.head, self.stages = head, dict(tables.stages)
        self.foes, self.encounters = Index[Ally](), Index[Encounter]()
        self.unread: list[str] = []
        """What the stat blocks since this was last emptied had, that Haven has no use for."""
        for foe in tables.foes:
            self.foes.add(foe.name, foe)
        for encounter in tables.encounters:
            self.encounters.add(encounter.name, encounter)

    def define(self, text: str) -> None:
        encounter = self.from_stat_block(text)
        if len(encounter.foes) > 1:
            raise RuleError("@foe defines one foe. Give each a line, and count them in @fight.")
        foe: Ally = encounter.foes[0]
        self.foes.define(foe.name, foe)
        self.stages[foe.name,] = getattr(encounter, "stages", ())

    def read(self, text: str) -> Encounter:
        if not text.strip():
            raise RuleError("Name the foes, or give a stat block: Eel: Skill 7, Life Points 6.")
        if STAT.search(text):
            if "\n" not in text and (rule := _COMBAT_RULE.search(text)):
                raise RuleError(f"“{rule[1]}” goes in @combat, on the line above.")
            if re.search(r"(?i)[0-9)] ?[x×] ?[0-9]+\.?\Z", text):
                raise RuleError("Count a foe before its numbers: Rat x3: Skill 5, Life Points 4.")
            return self.from_stat_block(_NEXT_FOE.sub("\n", text))
        text = text.strip(" .\n")
        if not self.foes.get(text) and (prepared := self.encounters.get(text)):
            return prepared
        pieces = [text] if self._named(text) else re.split(r"(?i)[,;&+\n]| and ", text)
        foes: list[Any] = []
        for piece in filter(None, map(str.strip, pieces)):
            foe, count = self._named(piece) or self._refuse(piece)
            check_size(len(foes) + count)
            foes += [foe] * count
        check_size(len(foes))
        names = tuple(foe.name for foe in foes)
        if self.head.game == Game.CRUSADERS:
            return CrusaderEncounter(name=title_for(names), foes=tuple(foes))
        stages: tuple[Stage, ...] = self.stages.get(names, ())
        return GamebookEncounter(
            name=title_for(names), foes=tuple(map(self._with_damage, foes)), stages=stages
        )

    def from_stat_block(self, text: str) -> Encounter:
        if len(text) > MAX_DEFINITION:
            raise RuleError(f"A stat block has at most {MAX_DEFINITION:,} characters.")
        try:
            reading = read_stat_blocks(text)
        except RuleError as error:
            cause = _LINE.sub("", str(error))
            raise RuleError(cause[0].upper() + cause[1:]) from error
        if reading.game != self.head.game:
            raise RuleError(
                f"That is a foe for {reading.game.label}, and this adventure is for "
                f"{self.head.game.label}. The line “game:” under the title says which."
            )
        for place, need in reading.lacks(self.head.combat):
            if need != "damage" or self.head.game == Game.CRUSADERS:
                raise RuleError(f"{reading.foes[place].name} has no {label_of(need)}.")
        self.unread += (_LINE.sub("", note) for note in reading.notes if "unread" in note)
        encounter = reading.encounter()
        if isinstance(encounter, GamebookEncounter):
            return replace(encounter, foes=tuple(map(self._with_damage, encounter.foes)))
        return encounter

    def _with_damage(self, foe: GamebookFoe) -> GamebookFoe:
        return replace(foe, damage=self.head.damage) if foe.damage is None else foe

    def _named(self, text: str) -> tuple[Ally, int] | None:
        """The foe that a name such as `2 Bandits` means, and how many."""
        text = text.strip('"“”')
        readings = [(text, None), split_count(text)]
        if counted := _COUNTED.fullmatch(text):
            readings.append((counted["name"], number_in(counted["count"] or "1")))
        for name, count in readings:
            if foe := self.foes.get(name):
                return foe, 1 if count is None else count
        return None

    def _refuse(self, name: str) -> tuple[Ally, int]:
        near = get_close_matches(name.title(), self.foes.names + self.encounters.names, n=1)
        advice = f"Did you mean {near[0]}?" if near else "Define it with @foe."
        raise RuleError(f"There is no foe called “{shortened(name)}”. {advice}")
