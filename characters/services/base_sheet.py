"""What both games' sheets have. The pages, the shop and the fight all read a sheet."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Self

from characters.models import (
    Bookmark,
    Character,
    Note,
    Possession,
)
from characters.models.character import SheetRow
from characters.services.party.date import party_hour
from characters.services.sheet_rows import R, rows_by_character, rows_of
from rules.engine.codes import code_of
from rules.engine.fight.fighter import Fighter
from rules.engine.items import Kit, Need, Slot, unmet_needs
from rules.engine.limits import MAX_SCORE
from rules.engine.recovery import time_of
from rules.models import Campaign


@dataclass
class BaseSheet(ABC):
    NEEDS: ClassVar[tuple[Need, ...]]
    LIFE_LABEL: ClassVar[str]
    SHOP_RULE: ClassVar[str]
    """The number of the rule on buying and owning things."""
    WAYS_BACK: ClassVar[str]
    """What can bring back a dead character, in words."""
    PARTY_ROWS: ClassVar[tuple[type[SheetRow], ...]] = (Possession,)
    """The tables that a party's sheets read together."""

    character: Character

    def __post_init__(self) -> None:
        self._read: dict[type[SheetRow], list[Any]] = {}

    @classmethod
    def for_party(cls, campaign: Campaign, characters: Iterable[Character]) -> list[Self]:
        """Build the sheets of some of a campaign's characters, in a fixed number of queries."""
        sheets = [cls(character) for character in characters]
        seated = [sheet for sheet in sheets if sheet.character.campaign_id == campaign.pk]
        for model in cls.PARTY_ROWS:
            rows = rows_by_character(campaign, model)
            for sheet in seated:
                sheet._read[model] = rows[sheet.character.pk]
        return sheets

    def _rows(self, model: type[R]) -> list[R]:
        return self._read[model] if model in self._read else rows_of(self.character, model)

    @cached_property
    def possessions(self) -> list[Possession]:
        """The possessions with weapons and armour first, sorted by name within each slot."""
        order = [*Slot, None]
        rows = self._rows(Possession)
        return sorted(rows, key=lambda row: (order.index(row.item.slot), row.item.name, row.key))

    @cached_property
    def kit(self) -> Kit:
        return tuple(row.owned() for row in self.possessions if not row.broken)

    @cached_property
    def notes(self) -> list[Note]:
        return sorted(self._rows(Note), key=lambda row: (row.date, row.clock, row.pk), reverse=True)

    @cached_property
    def bookmarks(self) -> list[Bookmark]:
        return rows_of(self.character, Bookmark, without="saved")

    @property
    def time(self) -> str:
        """A group has one date, though some of its clocks may be behind."""
        campaign = self.character.campaign
        return time_of(self.character.clock if campaign.is_solo else party_hour(campaign))

    @property
    def weight(self) -> float:
        return round(sum(row.weight for row in self.possessions), 2)

    @property
    def unmet_needs(self) -> list[Need]:
        return unmet_needs(self.kit, self.NEEDS)

    @property
    @abstractmethod
    def life(self) -> int: ...

    @property
    @abstractmethod
    def max_life(self) -> int: ...

    @property
    @abstractmethod
    def dead(self) -> bool: ...

    @abstractmethod
    def as_fighter(self, fighter_id: str) -> Fighter:
        """The character as a fight sees them."""


@dataclass(frozen=True)
class CorrectableNumber:
    label: str
    value: int
    least: int = 0
    most: int = MAX_SCORE
    in_pips: bool = False

    def show(self, value: int | None = None) -> str:
        value = self.value if value is None else value
        return str(code_of(value) if self.in_pips else value)
