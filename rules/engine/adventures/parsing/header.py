"""Reads the title and the `key: value` lines that open an adventure."""

import re
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from typing import Any

from msgspec.structs import replace

from rules.engine.adventures.book import Head
from rules.engine.adventures.parsing.source import Part
from rules.engine.errors import RuleError
from rules.engine.fight.registry import systems_of
from rules.engine.limits import MAX_MONEY, MAX_SCORE
from rules.engine.names import find_name
from rules.engine.terms import Era, Game, SystemName
from rules.engine.words import listed, shortened

MAX_TITLE = 200
_TITLE = re.compile(r" {0,3}#(?!#)\s*(\S.*)")
_SETTING = re.compile(r"\s*(?:[-*+]\s+)?[*_]*(\w[\w ]{0,20}?)[*_]*\s?[:=][*_]*\s*(.*)")
_GAMES = {"gamebook": Game.GAMEBOOK, "game book": Game.GAMEBOOK} | dict.fromkeys(
    ("crusaders", "crusaders & kings", "crusaders and kings", "c&k", "ck"), Game.CRUSADERS
)


def _one_of(values: Mapping[str, Any], *usual: str) -> Callable[[str], Any]:
    def read(text: str) -> Any:
        if name := find_name(text, values):
            return values[name]
        raise RuleError(f"Write {listed(usual or values, 'or')}, not “{shortened(text)}”.")

    return read


def _number(most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        found = re.fullmatch(r"[¥$£€]?\s?([0-9]{1,3}(?:,[0-9]{3}){1,3}|[0-9]{1,10})", text)
        if not found or int(found[1].replace(",", "")) > most:
            raise RuleError(f"Write a whole number up to {most:,}, not “{shortened(text)}”.")
        return int(found[1].replace(",", ""))

    return read


_KEYS: dict[str, tuple[str, Callable[[str], Any]]] = {
    "game": ("game", _one_of(_GAMES, "gamebook", "crusaders")),
    "era": ("era", _one_of({era.value: era for era in Era})),
    "play": ("is_refereed", _one_of({"solo": False, "refereed": True})),
    "combat": ("combat", _one_of({system.value: system for system in SystemName})),
    "damage": ("damage", _number(MAX_SCORE)),
    "author": ("author", lambda text: shortened(text, MAX_TITLE)),
    "money": ("money", _number(MAX_MONEY)),
    "start": ("start", str),
}


def take_header(opening: Part, fault: Callable[[int, str], None]) -> tuple[Head, dict[str, int]]:
    """Read the header, and blank its lines. Also returns the line that set each field."""
    values: dict[str, Any] = {}
    lines: dict[str, int] = {}
    is_in_header = True
    for index, text in opening.open_lines():
        line, setting = opening.number_of(index), _SETTING.fullmatch(text)
        if "title" not in values and (title := _TITLE.fullmatch(text)):
            values["title"] = shortened(" ".join(title[1].strip("# ").split()), MAX_TITLE)
            opening.lines[index], is_in_header = "", True
        elif setting and (is_in_header or _reads_as_setting(setting[1], setting[2])):
            try:
                if field := _read_setting(setting[1], setting[2], values):
                    opening.lines[index], lines[field] = "", line
            except RuleError as error:
                fault(line, str(error))
        elif is_in_header and not text.strip("- \t"):
            opening.lines[index] = ""
        else:
            is_in_header = False
    if not values.get("title"):
        fault(1, "The file must open with its title, like “# The Night Ferry”.")
    head = Head(**values)
    if "combat" in values and head.combat not in systems_of(head.game):
        fault(lines["combat"], f"{head.game.label} has no {head.combat.label} combat.")
    if head.game == Game.CRUSADERS:
        return replace(head, era=head.era or Era.FANTASY, combat=SystemName.CRUSADERS), lines
    return replace(head, era=None, combat=_gamebook_system(head.combat)), lines


def _gamebook_system(system: SystemName) -> SystemName:
    return system if system in systems_of(Game.GAMEBOOK) else SystemName.STANDARD


def _reads_as_setting(typed: str, text: str) -> bool:
    """Whether a line below the introduction's first words is a setting, and not a sentence."""
    return bool(find_name(typed, _KEYS)) and len(text.split()) <= 3 and not text.endswith(".")


def _read_setting(typed: str, text: str, values: dict[str, Any]) -> str:
    """Add a setting to the values, and return its field. Blank if the line is not a setting."""
    key = find_name(typed, _KEYS)
    if key is None:
        if near := get_close_matches(typed.lower(), _KEYS, n=1, cutoff=0.75):
            raise RuleError(f"There is no setting “{typed}”. Did you mean {near[0]}?")
        return ""
    field, read = _KEYS[key]
    if field in values:
        raise RuleError(f"“{key}” is set twice.")
    values[field] = read(text.strip(" \t\\\"'*_"))
    return field
