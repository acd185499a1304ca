"""An adventurer over a `Sheet`, whose dice are branches and who words nothing."""

from abc import abstractmethod
from collections.abc import Hashable
from typing import Any

from rules.engine import effects
from rules.engine.adventures.adventurer import Adventurer
from rules.engine.adventures.odds.sheets import Sheet, Stock, Toll, with_pieces
from rules.engine.fight.fighter import Fighter
from rules.engine.items import Kit
from rules.engine.limits import MAX_MONEY
from rules.engine.names import find_name
from rules.engine.odds.branching import Picker
from rules.engine.travel import next_meal

DONE = "Done."
LIFE = 0
"""Where the Life Points or Hit Points are among a sheet's scores."""


class ModelAdventurer(Adventurer):
    REST_HOURS: int
    DIES_IN_DEFEAT: bool

    def __init__(self, sheet: Sheet, stock: Stock, picker: Picker) -> None:
        self.sheet, self.stock, self.picker = sheet, stock, picker

    @property
    def kit(self) -> Kit:
        return self.stock.kit_of(self.sheet.pack)

    def descriptions(self) -> list[str]:
        return [*self.sheet.conditions, *(curse.cause for curse in self.sheet.curses)]

    def knowledge(self) -> list[str]:
        return []

    def apply(self, effect: effects.Effect, reason: str) -> str:
        sheet = self.sheet
        match effect:
            case effects.ChangeMoney(amount) if sheet.money + amount <= MAX_MONEY:
                self._set(money=sheet.money + amount)
            case effects.GainItem(item, pieces):
                self._set(pack=with_pieces(sheet.pack, self.stock.number_of(item), pieces))
            case effects.LoseItem(key, pieces):
                self._set(pack=with_pieces(sheet.pack, int(key), -pieces))
            case effects.GainCondition(name) if not find_name(name, sheet.conditions):
                self._set(conditions=tuple(sorted([*sheet.conditions, name])))
            case effects.Cure(name):
                self._set(conditions=tuple(each for each in sheet.conditions if each != name))
                self._apply_own(effect)
            case effects.PassTime(hours, resting):
                rests, rested = divmod(sheet.rested + hours, self.REST_HOURS) if resting else (0, 0)
                self._set(rested=rested, hours_until_meal=max(0, sheet.hours_until_meal - hours))
                if rests:
                    self._rest(rests)
            case _:
                self._apply_own(effect)
        return DONE

    def eat(self) -> str:
        meal = next_meal(self.kit, self.knowledge())
        if meal is None:
            return ""
        self._use_up(int(meal.key))
        return DONE

    def set_score(self, place: int, value: int) -> None:
        scores = self.sheet.scores
        self._set(scores=(*scores[:place], value, *scores[place + 1 :]))

    def refresh(self) -> None:
        """Eat and drink whatever would not be wasted, as between sections."""
        while useful := [number for number, _ in self.sheet.pack if self._is_unwasted(number)]:
            self._use_up(useful[0])

    def pay(self, toll: Toll) -> None:
        self.set_score(LIFE, self.sheet.scores[LIFE] - toll.life)
        self._set(rested=0)
        for name in toll.conditions:
            self.apply(effects.GainCondition(name), "")

    @property
    @abstractmethod
    def most_life(self) -> int: ...

    @property
    def fighting_numbers(self) -> Hashable:
        """All that a fight without drains or powers depends on, but for the life left."""
        items = self.stock.items
        gear = tuple(
            each for each in self.sheet.pack if items[each[0]].slot or items[each[0]].pack_of > 1
        )
        return self.sheet.scores[-1], gear

    @abstractmethod
    def fighter(self, system: str, foe: str, life: int) -> Fighter:
        """The adventurer with that much life, and their best gear against a foe."""

    @abstractmethod
    def _apply_own(self, effect: effects.Effect) -> None: ...

    @abstractmethod
    def _rest(self, rests: int) -> None: ...

    @abstractmethod
    def _is_unwasted(self, number: int) -> bool: ...

    def _use_up(self, number: int) -> None:
        self._set(pack=with_pieces(self.sheet.pack, number, -1))

    def _set(self, **fields: Any) -> None:
        self.sheet = self.sheet._replace(**fields)
