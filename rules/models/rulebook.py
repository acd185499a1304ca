"""A rulebook, and what all of its rows have in common."""

from collections.abc import Iterable
from typing import Self, TypeVar

from django.core.exceptions import ValidationError
from django.db import models

from rules.engine.background import is_in_era
from rules.engine.terms import Game, Term
from rules.engine.words import NAME_LENGTH, folded
from rules.models.fields import ErasField

NAME_IS_TAKEN = "This table already has a row of that name."


class Rulebook(models.Model):
    name = models.CharField(max_length=NAME_LENGTH)
    game = models.CharField(max_length=20, choices=Game.choices())
    is_starter = models.BooleanField(default=False, editable=False)
    installed = models.JSONField(
        default=list, editable=False, help_text="The starter tables that have been loaded into it."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["game"], condition=models.Q(is_starter=True), name="one_starter_a_game"
            )
        ]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def starter(cls, game: str) -> Self:
        return cls.objects.get(game=game, is_starter=True)

    def first_install(self, table: str) -> bool:
        """Record that a table is installed, and return whether this is the first time.

        After that the table is the site owner's, and is not loaded again even if they empty it.
        """
        if table in self.installed:
            return False
        self.installed.append(table)
        self.save(update_fields=["installed"])
        return True


class Origin(Term):
    GAME = "game", "The game's own"
    STAND_IN = "stand_in", "Haven's stand-in"
    HOUSE = "house", "House rule"


class Sourced(models.Model):
    """A model that records each column's origin: the game, a stand-in or a house rule."""

    origin = models.CharField(
        max_length=10, choices=Origin.choices(), default=Origin.HOUSE.value, editable=False
    )
    column_origins = models.JSONField(
        default=dict, editable=False, help_text="The columns whose origin is not the row's."
    )

    class Meta:
        abstract = True

    def origin_of(self, column: str) -> Origin:
        return Origin(self.column_origins.get(column, self.origin))

    @property
    def origins(self) -> list[Origin]:
        found = {self.origin, *self.column_origins.values()}
        return [origin for origin in Origin if origin in found]


class Row(Sourced):
    """A row of one of a rulebook's tables. Characters keep copies of the values that they got."""

    GAME = Game.CRUSADERS

    rulebook = models.ForeignKey(Rulebook, models.CASCADE, editable=False)

    class Meta:
        abstract = True


class NamedRow(Row):
    name = models.CharField(max_length=NAME_LENGTH)
    retired = models.BooleanField(
        default=False, help_text="No longer offered. Characters who have it keep it."
    )

    class Meta:
        abstract = True
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["rulebook", "name"],
                name="%(app_label)s_%(class)s_unique_name",
                violation_error_message=NAME_IS_TAKEN,
            )
        ]

    def __str__(self) -> str:
        return self.name

    def names_taken(self) -> set[str]:
        """The other rows' names, folded, since an import cannot tell such names apart."""
        others = type(self)._default_manager.filter(rulebook=self.rulebook_id).exclude(pk=self.pk)
        return set(map(folded, others.values_list("name", flat=True)))

    def forbid_renaming(self) -> None:
        """Refuse a change of name, for a row that characters' copies refer to by name."""
        stored = type(self)._default_manager.filter(pk=self.pk).first()
        if stored and stored.name != self.name:
            raise ValidationError(
                {"name": f"Characters know this as {stored}. Add a new row, and retire this one."}
            )


class EraRow(NamedRow):
    eras = ErasField(default=list, blank=True)

    class Meta(NamedRow.Meta):
        abstract = True


R = TypeVar("R", bound=NamedRow)


def on_offer(rows: models.QuerySet[R], rulebook_id: int, era: str) -> list[R]:
    """The rows of a table that can be chosen in an era."""
    return in_era(rows.filter(rulebook_id=rulebook_id, retired=False), era)


def in_era(rows: Iterable[R], era: str) -> list[R]:
    return [row for row in rows if is_in_era(getattr(row, "eras", ()), era)]
