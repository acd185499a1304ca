"""Reads `@item`, whose clauses are the columns of the game's gear table."""

import re
from collections.abc import Callable
from typing import Any

from rules.engine.adventures.amounts import Goods
from rules.engine.adventures.parsing.names import as_name
from rules.engine.codes import parse_code
from rules.engine.errors import RuleError
from rules.engine.items import (
    DESCRIPTION_LENGTH,
    Armour,
    Bane,
    Gear,
    Item,
    Make,
    Need,
    Restores,
    Slot,
    Supply,
    Weapon,
)
from rules.engine.names import singular
from rules.engine.terms import Game, Source, Statistic
from rules.engine.words import shortened

Fields = dict[str, Any]
Clauses = dict[str, Callable[..., Fields]]

_N = r"([+-]?[0-9]{1,3})"
_DESCRIPTION = re.compile(r'(?:\A|[,;.])\s*["“](.+)["”]\.?\s*\Z')
_SLOTS = {"armor": Slot.BODY, "armour": Slot.BODY, "helmet": Slot.HEAD}
_RESTORED = {"psi": Restores.PSI, "strength": Restores.STRENGTH}


def _sets(field: str, read: Callable[[str], Any] = int) -> Callable[..., Fields]:
    """A clause that sets one field from whichever of its groups matched."""
    return lambda *groups: {field: read(next(filter(None, groups)))}


def _lower(term: Callable[[str], Any]) -> Callable[[str], Any]:
    return lambda text: term(re.sub("[- ]", "_", text.lower()))


def _restores(amount: str | None, score: str) -> Fields:
    points = int(amount) if amount and amount.isdecimal() else None
    return {"restores": _RESTORED.get(score.lower(), Restores.LIFE), "amount": points}


_BOTH: Clauses = {
    r"(?:slot )?(weapon|body|armou?r|shield|head|helmet|special)(?: armou?r| item)?": _sets(
        "slot", lambda text: _SLOTS.get(text.lower()) or Slot(text.lower())
    ),
    r"(?:(?:price|costs?) ¥?|¥)([0-9]{1,9})": _sets("price"),
    r"potion|carried": dict,
}
_GAMEBOOK: Clauses = _BOTH | {
    rf"damage {_N}|{_N} damage": _sets("damage"),
    rf"(?:standard )?skill {_N}(?: in standard)?|{_N} skill": _sets("standard_skill"),
    rf"hybrid skill {_N}|skill {_N} in hybrid": _sets("hybrid_skill"),
    rf"(?:reduction|armou?r) {_N}|{_N} off each hit": _sets("reduction"),
    rf"alternative reduction {_N}|{_N} off (?:each hit )?in alternative": _sets(
        "alternative_reduction"
    ),
    r"(?:restores|heals) (?:(all|[0-9]{1,3}) )?(life|stamina|psi|strength)(?: points?)?": _restores,
    r"(?:restores )?meal|food": lambda: {"is_meal": True},
    r"amount ([0-9]{1,3})": _sets("amount"),
    rf"(skill|damage) {_N} against (.+)": lambda score, points, foe: {
        "bane": foe,
        f"bane_{score.lower()}": int(points),
    },
    rf"bane (skill|damage) {_N}": lambda score, points: {f"bane_{score.lower()}": int(points)},
    r"bane (.+)": _sets("bane", str),
}
_CRUSADERS: Clauses = _BOTH | {
    r"damage (.+)|(.+) damage": _sets("damage", parse_code),
    r"(?:attack )?(melee|aim|hand[- ]to[- ]hand)": _sets("attack", _lower(Statistic)),
    r"skill ([^\W\d].*)": _sets("skill", as_name),
    r"two[- ]hand(?:ed|s)|hands 2": lambda: {"hands": 2},
    r"one[- ]hand(?:ed)?|hands 1": dict,
    r"iron|steel": lambda: {"iron": True},
    r"(?:make )?(dwarven|elven)": _sets("make", _lower(Make)),
    r"(?:ammunition|needs) (?!food|clothing)(.+)": _sets("ammunition", as_name),
    r"(?:armou?r class|ac) ([0-9]{1,3})": _sets("armour_class"),
    r"weight ([0-9]{1,5}(?:\.[0-9]+)?)(?: ?lbs?)?|([0-9]{1,5}(?:\.[0-9]+)?) ?lbs?": _sets(
        "weight", float
    ),
    r"(?:heals|restores) (.+?)(?: hit points?)?": _sets("heals", parse_code),
    r"(?:needs? )?(food|clothing)": _sets("need", _lower(Need)),
    r"(?:source )?(divine|inborn|demonic|apparent)": _sets("source", _lower(Source)),
    r"pack of ([1-9][0-9]{0,2})": _sets("pack_of"),
}
_EXAMPLES = {
    Game.GAMEBOOK: "“weapon, damage 5, Skill +1” or “restores 4 Life Points”",
    Game.CRUSADERS: "“weapon, damage 2D+1, skill Swords” or “heals 1D”",
}


def read_item(text: str, game: Game) -> Goods:
    typed, _, rest = text.partition(":")
    name, fields = as_name(typed), Fields()
    if described := _DESCRIPTION.search(rest):
        rest, fields["description"] = rest[: described.start()], described[1].strip()
        if len(described[1]) > DESCRIPTION_LENGTH:
            raise RuleError(f"A description has at most {DESCRIPTION_LENGTH} characters.")
    if not rest and re.search(r",|[+-] ?[0-9]", typed):
        raise RuleError(f"Put a colon after the name, and then such as {_EXAMPLES[game]}.")
    for clause in filter(None, map(str.strip, re.split("[,;]", rest.rstrip(". ")))):
        for field, value in _read_clause(clause, game).items():
            if fields.setdefault(field, value) != value:
                raise RuleError(f"{name} is given its {field.replace('_', ' ')} twice.")
    price = fields.pop("price", None)
    return Goods(
        (_gear if game == Game.GAMEBOOK else _crusader_item)(name, fields), list_price=price
    )


def _read_clause(clause: str, game: Game) -> Fields:
    plain = re.sub(r"(?<=[+¥-]) ", "", " ".join(re.sub("[_:=]", " ", clause).split()))
    for pattern, read in (_GAMEBOOK if game == Game.GAMEBOOK else _CRUSADERS).items():
        if found := re.fullmatch(pattern, plain, re.IGNORECASE | re.ASCII):
            return read(*found.groups())
    raise RuleError(
        f"“{shortened(clause)}” is no value of a thing. Write such as {_EXAMPLES[game]}."
    )


def _gear(name: str, fields: Fields) -> Item:
    if fields.pop("is_meal", False):
        fields = {"amount": 2} | fields | {"restores": Restores.MEAL}
    skill, damage = fields.pop("bane_skill", 0), fields.pop("bane_damage", 0)
    if "bane" in fields:
        fields["bane"] = Bane(as_name(singular(fields["bane"])), skill, damage)
    elif skill or damage:
        raise RuleError("Name the foes that it is special against: Skill +2 against Trolls.")
    if fields.keys() - {"restores", "amount", "description"}:
        fields.setdefault("slot", Slot.WEAPON if "damage" in fields else Slot.SPECIAL)
    if fields.get("slot") == Slot.WEAPON and "damage" not in fields:
        raise RuleError(f"{name} is a weapon, so give its damage.")
    fields.setdefault("hybrid_skill", fields.get("standard_skill", 0))
    fields.setdefault("alternative_reduction", fields.get("reduction", 0))
    return Gear(name=name, **fields)


def _crusader_item(name: str, fields: Fields) -> Item:
    kind: Any = Supply
    if fields.get("slot") == Slot.WEAPON or "damage" in fields:
        kind, fields = Weapon, {"attack": Statistic.MELEE} | fields
        if "damage" not in fields or fields.get("slot", Slot.WEAPON) != Slot.WEAPON:
            raise RuleError(f"Write {name} as a weapon with its damage, such as 2D+1.")
    elif "slot" in fields or "armour_class" in fields:
        kind, fields = Armour, {"slot": Slot.BODY, "armour_class": 0} | fields
    if unfit := fields.keys() - set(kind.__struct_fields__):
        raise RuleError(f"{name} is read as {kind.__name__.lower()}, which has no {min(unfit)}.")
    item: Item = kind(name=name, **fields)
    return item
