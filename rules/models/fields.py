"""Model fields for the engine's values."""

import json
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import msgspec
from django import forms
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models.expressions import Combinable

from rules.engine.codes import MAX_CODE_LENGTH, parse_code, parse_modifier
from rules.engine.errors import RuleError
from rules.engine.terms import Era

T = TypeVar("T")


def as_validation(rule: Callable[[], T]) -> T:
    """Call `rule` and return its result, turning a `RuleError` into a `ValidationError`."""
    try:
        return rule()
    except RuleError as error:
        raise ValidationError(str(error)) from error


def validate_code(text: str) -> None:
    as_validation(lambda: parse_code(text))


def validate_modifier(text: str) -> None:
    as_validation(lambda: parse_modifier(text))


def validate_statistic(text: str) -> None:
    if as_validation(lambda: parse_modifier(text)).dice < 1 or text.strip().startswith("+"):
        raise ValidationError(f"“{text}” is not a statistic. Write whole dice, like 3D or 3D+2.")


def code_field(name: str | None = None, **options: Any) -> "models.CharField[str, str]":
    options.setdefault("validators", [validate_code])
    return models.CharField(name, max_length=MAX_CODE_LENGTH, **options)


def pips_field(name: str | None = None, **options: Any) -> "models.CharField[str, str]":
    return code_field(name, validators=[validate_modifier], default="0", **options)


class ErasField(models.JSONField):
    """A list of eras, edited as tick boxes. None ticked means all."""

    def formfield(self, *args: Any, **kwargs: Any) -> forms.Field:
        return forms.MultipleChoiceField(
            choices=Era.choices(),
            widget=forms.CheckboxSelectMultiple,
            required=False,
            help_text="Leave all unticked for every era.",
        )


@cache
def _decoder(holds: Any) -> "msgspec.json.Decoder[Any]":
    return msgspec.json.Decoder(holds)


class _CompactEncoder(json.JSONEncoder):
    def encode(self, o: Any) -> str:
        return msgspec.json.encode(o).decode()


class StructField(models.JSONField, Generic[T]):
    """Stores a frozen engine value as JSON, and reads it back with its type checked.

    Migrations see a plain JSONField, so that they never depend on the engine's present types.
    """

    def __init__(self, holds: Any = Any, **options: Any) -> None:
        self.holds = holds
        super().__init__(encoder=_CompactEncoder, **options)

    def deconstruct(self) -> Any:
        name, _, args, kwargs = super().deconstruct()
        del kwargs["encoder"]
        return name, "django.db.models.JSONField", args, kwargs

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Any:
        return None if value is None else _decoder(self.holds).decode(value)

    def to_python(self, value: Any) -> Any:
        return None if value is None else msgspec.convert(msgspec.to_builtins(value), self.holds)

    def get_prep_value(self, value: Any) -> Any:
        return value if isinstance(value, Combinable) else msgspec.to_builtins(value)

    def get_db_prep_value(self, value: Any, connection: Any, prepared: bool = False) -> Any:
        # This skips `get_prep_value`, since the encoder takes structs directly.
        return super().get_db_prep_value(value, connection, prepared=True)

    def value_to_string(self, obj: models.Model) -> Any:
        return self.get_prep_value(self.value_from_object(obj))

    def validate(self, value: Any, model_instance: models.Model | None) -> None:
        super().validate(self.get_prep_value(value), model_instance)

    if TYPE_CHECKING:

        def __get__(self, instance: Any, owner: Any) -> T: ...  # type: ignore[override]


def forbid_separator(name: str) -> None:
    """Refuse a name with “;” in it, which separates names where other rows list them."""
    if ";" in name:
        raise ValidationError({"name": "Leave out the “;”, which separates the names in a list."})


def check_range(low: int | None, high: int | None) -> None:
    if low is not None and high is not None and high < low:
        raise ValidationError({"high": "The range runs backwards."})
