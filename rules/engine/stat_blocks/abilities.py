"""Reads lines such as `Power: Dread (demonic), resist mind 12, afraid 3 turns, once`."""

import re
from difflib import get_close_matches
from typing import Any

from msgspec.structs import replace

from rules.engine.abilities import (
    MAX_TURNS,
    Abilities,
    Ability,
    Condition,
    CounterRoll,
    Drain,
    State,
)
from rules.engine.background import RESISTED
from rules.engine.codes import SIX, parse_code
from rules.engine.errors import RuleError
from rules.engine.limits import MAX_SCORE
from rules.engine.names import find_name
from rules.engine.stat_blocks.page import plain_line
from rules.engine.stat_blocks.tokens import LABELS, NUMBER_WORDS, field_of, number_in
from rules.engine.terms import ATTACK_STATISTICS, Game, Score, Source, Statistic
from rules.engine.words import NAME_LENGTH, listed, shortened

MAX_ABILITIES = 10
MAX_LENGTH = 2000
DRAINED = (Score.SKILL, Score.STRENGTH, Score.PSI)

_N = rf"(?:[0-9]{{1,9}}|{'|'.join(NUMBER_WORDS)})\b"
OPENING = r"(?:power|attack)s?\s?:\s?(?=[^\W\d])"
TRAIT = (
    rf"(?:(?:regains?|regenerates?):? (?P<regains>{_N})(?: (?:(?:hit|life) points?|hp|lp|life))?"
    r"(?: (?:a|each|per|every) (?:round|turn))?"
    r"|(?P<never>never yields?)"
    rf"|drains?:? (?P<points>{_N}) (?:points? of )?(?P<score>[^\W\d]+)(?: points?)?"
    r"|gives:? (?P<gives>[^\W\d]+(?:[ -][^\W\d]+){0,2}))"
)
"""What a foe has besides its attacks and powers."""

TRAIT_START = "regain|regenerate|never yield|drain|gives"

_STYLES = "|".join(LABELS[style] for style in ATTACK_STATISTICS)
_PARTS = {
    "roll": rf"(?P<style>{_STYLES}):? ?(?P<dice>.*)",
    "damage": r"(?:damage|dmg):? ?(?P<after>.*)|(?P<before>[0-9].*) damage",
    "iron": r"iron|steel",
    "on_all": r"(?:on |hits )?(?:all|everyone)",
    "once": r"once(?: (?:a|per) fight)?",
    "every": rf"(?:every|once in) (?P<rounds>{_N}) rounds?",
    "counter": rf"resists?(?: (?P<kind>[^\W\d]+))?(?::? (?P<difficulty>{_N}))?",
    "condition": rf"(?P<name>[^\W\d]+(?:[ -](?!for |{_N})[^\W\d]+)?)"
    rf"(?: (?P<points>{_N})(?! turn))?"
    rf"(?: (?:for )?(?P<turns>{_N}) turns?| (?P<whole>for the fight))?",
}
_NOUNS = {"roll": "attack roll", "counter": "counter-roll", "on_all": "“all”", "every": "limit"}
_HEAD = re.compile(r"(?P<name>[^(]*)(?:\((?P<source>[^)]*)\))?\s*")


def read_abilities(text: str, game: str) -> Abilities:
    """Read one foe's abilities, which are on separate lines or have `;` between them."""
    if len(text) > MAX_LENGTH:
        raise RuleError(f"That is {len(text):,} characters, and the most is {MAX_LENGTH:,}.")
    lines = "\n".join(map(plain_line, text.splitlines())).replace(",\n", ", ")
    abilities = Abilities()
    for line in re.split(rf"(?i)\n|[;,.] ?(?={OPENING})", lines):
        abilities = with_line(abilities, line, game)
    return abilities


def with_line(abilities: Abilities, line: str, game: str) -> Abilities:
    """The abilities with those of one more line, or `RuleError` with what is wrong in it."""
    parts = [
        part
        for each in re.split(rf"(?i)[,;]|\. (?={TRAIT_START})", line)
        if (part := each.strip(" .\n"))
    ]
    opening = re.match(OPENING, parts[0], re.IGNORECASE) if parts else None
    if opening:
        if game != Game.CRUSADERS:
            raise RuleError("A Gamebook foe has no powers. It can drain, give or regain.")
        head, *rest = parts
        parts = [part for part in rest if re.fullmatch(TRAIT, part, re.IGNORECASE)]
        own = [part for part in rest if part not in parts]
        ability = _ability(head[opening.end() :], own, is_power=head.lower().startswith("power"))
        field = "powers" if ability.source else "attacks"
        abilities = replace(abilities, **{field: (*getattr(abilities, field), ability)})
    for part in parts:
        abilities = _with_trait(abilities, part, game)
    if len(abilities.lines) > MAX_ABILITIES:
        raise RuleError(f"A foe has at most {MAX_ABILITIES} abilities.")
    return abilities


def _with_trait(abilities: Abilities, text: str, game: str) -> Abilities:
    found, is_gamebook = re.fullmatch(TRAIT, text, re.IGNORECASE), game == Game.GAMEBOOK
    if found and found["regains"]:
        if abilities.regains:
            raise RuleError("It says twice what it regains.")
        return replace(abilities, regains=_count(found["regains"], "What it regains"))
    if found and found["never"] and not is_gamebook:
        return replace(abilities, never_yields=True)
    if found and found["gives"] and is_gamebook:
        name = found["gives"].capitalize()[:NAME_LENGTH]
        return replace(abilities, gives=tuple(dict.fromkeys((*abilities.gives, name))))
    if found and found["score"] and is_gamebook:
        if not (score := find_name(found["score"], DRAINED)):
            raise RuleError(f"A foe drains Skill, Strength or Psi, not {found['score']}.")
        if any(drain.score == score for drain in abilities.drains):
            raise RuleError(f"It drains {found['score']} twice.")
        drain = Drain(Score(score), _count(found["points"], "What it drains"))
        return replace(abilities, drains=(*abilities.drains, drain))
    known = (
        "Drains 1 Psi, Gives Poisoned or Regains 1"
        if is_gamebook
        else "Regains 2 or Never yields, or begin it with Power: or Attack:"
    )
    raise RuleError(f"“{shortened(text)}” is no ability in this game. Write it like {known}")


def _ability(head: str, parts: list[str], *, is_power: bool) -> Ability:
    found = _HEAD.fullmatch(head)
    name = (found["name"] if found else head).strip()
    try:
        if not found or len(name) > NAME_LENGTH:
            raise RuleError("put a comma after its name and source.")
        fields: dict[str, Any] = {"source": _source(found["source"], is_power=is_power)}
        for part in parts:
            kind, values = _read_part(part)
            if kind in fields:
                raise RuleError(f"it has a second {_NOUNS.get(kind, kind)}.")
            fields |= values
        return _checked(Ability(name=name, **fields))
    except RuleError as error:
        raise RuleError(f"{shortened(name)}: {error}") from error


def _source(text: str | None, *, is_power: bool) -> Source | None:
    source = find_name(text or "", Source)
    if is_power and not source:
        raise RuleError(f"a power names its source in brackets: {listed(Source, 'or')}.")
    if text is not None and not is_power:
        raise RuleError("only a power has a source in brackets. Begin the line with Power:")
    return Source(source) if source else None


def _read_part(part: str) -> tuple[str, dict[str, Any]]:
    """A part's kind, and the fields of `Ability` that it gives."""
    matches = ((kind, re.fullmatch(form, part, re.IGNORECASE)) for kind, form in _PARTS.items())
    kind, found = next(((kind, found) for kind, found in matches if found), ("", None))
    if found is None:
        raise RuleError(f"“{shortened(part)}” is not understood. Is a comma missing?")
    match kind:
        case "roll":
            roll = parse_code(found["dice"])
            if roll.halved or roll.sides != SIX or not roll.dice:
                raise RuleError(f"{found['style']} must be whole dice, like 3D+2.")
            return kind, {"style": Statistic(field_of(found["style"])), "roll": roll}
        case "damage":
            return kind, {kind: parse_code(found["before"] or found["after"])}
        case "every":
            return kind, {kind: _count(found["rounds"], "the rounds", MAX_TURNS)}
        case "counter":
            return kind, {kind: _counter_roll(found)}
        case "condition":
            return kind, {kind: _condition(found)}
    return kind, {kind: True}


def _counter_roll(found: re.Match[str]) -> CounterRoll:
    kind = find_name(found["kind"] or "", RESISTED)
    if not kind:
        raise RuleError(
            f"a counter-roll is against {listed(RESISTED, 'or')}, as in resist mind 12."
        )
    if not found["difficulty"]:
        raise RuleError(f"give the counter-roll's difficulty, as in resist {kind} 12.")
    return CounterRoll(kind, _count(found["difficulty"], "the difficulty"))


def _condition(found: re.Match[str]) -> Condition:
    name = found["name"].lower()
    if name not in list(State):
        if near := get_close_matches(name, list(State), n=1, cutoff=0.75):
            raise RuleError(f"“{name}” would be only a label. Did you mean {near[0]}?")
        if not (found["turns"] or found["whole"]):
            raise RuleError(
                f"“{found[0]}” is not understood. A condition is written like {name} 2 turns."
            )
    turns = _count(found["turns"], "the turns", MAX_TURNS) if found["turns"] else None
    points = _count(found["points"], "the poison") if found["points"] else 0
    if name == State.POISONED and not points:
        raise RuleError("say what the poison takes each turn, as in poisoned 2 for 3 turns.")
    if name != State.POISONED and points:
        raise RuleError(f"say what the {points} counts, as in {name} {points} turns.")
    return Condition(name.capitalize(), turns, points)


def _checked(ability: Ability) -> Ability:
    """The ability, if its parts make sense together. A charm gets the roll that ends it."""
    counter, condition = ability.counter, ability.condition
    is_charm = bool(condition and condition.is_state(State.CHARMED))
    faults = {
        "an attack needs its dice, as in Melee 3D.": not (ability.source or ability.roll),
        "it needs an attack roll or a counter-roll, as in Aim 4D or resist mind 12.": not (
            ability.roll or counter
        ),
        "it does nothing. Give it damage or a condition.": not (ability.damage or condition),
        "an attack needs its damage.": not (ability.source or ability.damage),
        "say what a failed counter-roll brings.": ability.roll and counter and not condition,
        "a charm needs the counter-roll that ends it, as in resist charm 12.": is_charm
        and not counter,
        "it cannot be both once a fight and every few rounds.": ability.once and ability.every,
        "only a power has a limit.": (ability.once or ability.every) and not ability.source,
        "only an attack roll can be of iron.": ability.iron and not ability.roll,
    }
    for fault, is_so in faults.items():
        if is_so:
            raise RuleError(fault)
    if condition and is_charm:
        return replace(ability, condition=replace(condition, repeat=counter))
    return ability


def _count(text: str, what: str, most: int = MAX_SCORE) -> int:
    if not 1 <= (count := number_in(text)) <= most:
        raise RuleError(f"{what} must be from 1 to {most}.")
    return count
