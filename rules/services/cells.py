"""Converts one value of a table to a spreadsheet cell and back."""

import re
from collections.abc import Mapping
from contextlib import suppress
from decimal import Decimal
from typing import Any

from django.db import models

from rules.engine.codes import parse_code, parse_modifier
from rules.engine.errors import DiceError, RuleError
from rules.engine.names import find_name
from rules.engine.terms import Era
from rules.engine.words import listed, shortened, with_hyphens
from rules.models.charts import validate_loss
from rules.models.fields import validate_code, validate_modifier, validate_statistic
from rules.services.spreadsheets import Cell

_YES = {"yes", "y", "true", "1", "x", "✓"}
_NO = {"no", "n", "false", "0", ""}
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:[,.][0-9]{3})+")
_NUMBER = re.compile(
    r"[+-]?(?:[0-9]{1,12}(?:[.,][0-9]{0,20})?|[.,][0-9]{1,20})(?:[eE][+-]?0?[0-9])?"
)

Related = Mapping[str, models.Model]
"""The rows that a column can refer to, by name."""


def write_cell(field: "models.Field[Any, Any]", row: models.Model) -> Cell:
    value = getattr(row, field.name)
    if field.many_to_many:
        return ";".join(map(str, value.all()))
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ";".join(value)
    if isinstance(value, Decimal):
        return int(value) if value == int(value) else float(value)
    return value if isinstance(value, int) else str(value or "")


def read_cell(field: "models.Field[Any, Any]", text: str, related: Related) -> Any:
    if field.many_to_many:
        separator = ";" if ";" in text or text in related else ","
        return [_one_of(related, name) for name in _split(text, separator)]
    if isinstance(field, models.JSONField):
        eras = {era.value: era.value for era in Era}
        return [_one_of(eras, name) for name in _split(text, "[;,]") if name.lower() != "all"]
    if isinstance(field, models.BooleanField):
        answers = dict.fromkeys(_YES, True) | dict.fromkeys(_NO, False)
        return _one_of(answers, _whole(text), "yes or no")
    if not text:
        return _blank(field)
    if field.is_relation:
        return _one_of(related, text)
    if field.choices:
        labels = {str(label): value for value, label in field.flatchoices}
        text = _whole(text)
        return _one_of({str(v): v for v in labels.values()} | labels, text, listed(labels, "or"))
    if isinstance(field, models.IntegerField | models.DecimalField):
        return _number(text, whole=isinstance(field, models.IntegerField))
    return _dice(field, text)


def means_the_same(field: "models.Field[Any, Any]", old: Any, new: Any) -> bool:
    """Whether two values are equal but for notation, as are `+1` and `1`, or `2d6` and `2D`."""
    return bool(old == new or (isinstance(old, str) and old and _dice(field, old) == new))


def _blank(field: "models.Field[Any, Any]") -> Any:
    if field.null:
        return None
    if field.blank:
        return ""
    if field.has_default():
        return field.get_default()
    raise RuleError("it is empty.")


def _whole(text: str) -> str:
    """The text without a trailing `.0`, since a spreadsheet may write 2 as `2.0`."""
    return re.sub(r"(?<=[0-9])[.,]0{1,2}\Z", "", text)


def _split(text: str, separator: str) -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, re.split(separator, text)))))


def _one_of(known: Mapping[str, Any], text: str, wanted: str = "") -> Any:
    if text in known:
        return known[text]
    if name := find_name(text, known):
        return known[name]
    wanted = wanted or shortened(listed(known, "or"), 200) or "a row of any table"
    raise RuleError(f"“{shortened(text)}” is not {wanted}.")


def _number(text: str, *, whole: bool) -> int | Decimal:
    plain = re.sub(r"[\s¥￥]|lbs?\Z", "", with_hyphens(text), flags=re.IGNORECASE)
    if _THOUSANDS.fullmatch(plain):
        if not whole:
            raise RuleError(
                f"“{text}” could be thousands or a fraction. Write it like 1250 or 1.25."
            )
        plain = re.sub("[,.]", "", plain)
    if not _NUMBER.fullmatch(plain):
        raise RuleError(f"“{shortened(text)}” is not a number.")
    number = Decimal(plain.replace(",", "."))
    if number == int(number):
        return int(number)
    if whole:
        raise RuleError(f"“{text}” is not a whole number.")
    return number.normalize()


def _dice(field: "models.Field[Any, Any]", text: str) -> str:
    """Rewrite dice in Haven's notation. Other text, and unreadable dice, stay as they are."""
    with suppress(DiceError):
        if validate_code in field.validators:
            return str(parse_code(text))
        if validate_modifier in field.validators:
            code = parse_modifier(_whole(text))
            added = text.startswith("+") if code.dice else code.pips > 0
            return f"+{code}" if added else str(code)
        if validate_statistic in field.validators and not text.startswith("+"):
            return str(parse_modifier(text))
    return _whole(text).upper() if validate_loss in field.validators else text
