"""The labels and numbers that belong to one foe or one group."""

import re
from dataclasses import dataclass, field

from rules.engine.abilities import Abilities
from rules.engine.codes import SIX, parse_code
from rules.engine.encounters import MAX_FOES
from rules.engine.errors import DiceError
from rules.engine.stat_blocks.counts import split_count
from rules.engine.stat_blocks.page import Page
from rules.engine.stat_blocks.reading import ReadFoe, Stats, label_of
from rules.engine.terms import Game, Statistic
from rules.engine.words import counted, shortened

IN_DICE = {*Statistic, "perception"}
_CRUSADERS_ONLY = {*IN_DICE, "armour_class", "proficiency"}
_GAMEBOOK_ONLY = {"skill", "strength"}
_NUMBERS = re.compile(r"[0-9]{1,3}(?:\s*/\s*[0-9]{1,3})*")


@dataclass
class Block:
    page: Page
    name: str
    start: int
    tokens: dict[str, re.Match[str]] = field(default_factory=dict)
    abilities: Abilities = field(default_factory=Abilities)

    @property
    def game(self) -> Game:
        damage = self.tokens.get("damage")
        rolls_damage = damage and "hit_points" in self.tokens and "d" in damage["value"].lower()
        crusaders = rolls_damage or self.tokens.keys() & _CRUSADERS_ONLY
        if crusaders and self.tokens.keys() & _GAMEBOOK_ONLY:
            raise self.fault(f"{self.name} has numbers from both games, which never meet.")
        return Game.CRUSADERS if crusaders else Game.GAMEBOOK

    def fault(self, cause: str) -> Exception:
        return self.page.fault(self.start, cause)

    def read(self) -> tuple[list[ReadFoe], tuple[int, ...]]:
        """The block's foes and, if it is a group, the group's Skills (G28)."""
        crusaders = self.game == Game.CRUSADERS
        life, armour = ("hit_points", "armour_class") if crusaders else ("life_points", "reduction")
        same = {"hit_points": life, "life_points": life, "reduction": armour}
        values: dict[str, list[int] | list[str]] = {}
        for key, token in self.tokens.items():
            name = same.get(key, key)
            if name in values:
                raise self.fault(f"{self.name} has {label_of(name)} twice.")
            in_dice = key in IN_DICE or (crusaders and key == "damage")
            values[name] = self._dice(name, token) if in_dice else self._numbers(name, token)
        if life not in values:
            raise self.fault(f"{self.name} has no {label_of(life)}.")
        if 0 in values[life]:
            raise self.fault(f"{self.name} has 0 {label_of(life)}, and so cannot fight.")
        return self._spread(values, life)

    def _spread(
        self, values: dict[str, list[int] | list[str]], life: str
    ) -> tuple[list[ReadFoe], tuple[int, ...]]:
        """Share the values out among the block's foes; return those and any group Skills.

        The number of Life values says how many foes there are. If there is one, the name may say.
        """
        name, count = split_count(self.name)
        if count is not None and not 0 < count <= MAX_FOES:
            raise self.fault(f"“{self.name}”: a fight holds from 1 to {MAX_FOES} foes.")
        size = len(values[life]) if len(values[life]) > 1 else count or 1
        for key, given in values.items():
            if len(given) != size and (len(given) > 1 or (key == "skill" and size != count)):
                noun = "Skill" if key == "skill" else f"{label_of(key)} value"
                raise self.fault(f"{counted(len(given), noun)} for {counted(size, 'foe')}.")
        skills = tuple(map(int, values.pop("skill"))) if len(values.get("skill", ())) > 1 else ()
        stats: list[Stats] = [
            {key: given[place % len(given)] for key, given in values.items()}
            for place in range(size)
        ]
        return [ReadFoe(name, each) for each in stats], skills

    def _numbers(self, key: str, token: re.Match[str]) -> list[int]:
        negative = re.search(r"\s-\Z", token["link"])
        if negative or not _NUMBERS.fullmatch(token["value"]):
            typed = shortened("-" + token["value"] if negative else token["value"])
            cause = f"{label_of(key)} must be a whole number up to 999, not “{typed}”."
            raise self.page.fault(token.start(), cause)
        return [int(number) for number in token["value"].split("/")]

    def _dice(self, key: str, token: re.Match[str]) -> list[str]:
        try:
            code = parse_code(token["value"])
        except DiceError as error:
            raise self.page.fault(token.start(), f"{label_of(key)}: {error}") from error
        if key in IN_DICE and (code.halved or code.sides != SIX):
            raise self.page.fault(token.start(), f"{label_of(key)} must be whole dice, like 3D+2.")
        return [str(code)]
