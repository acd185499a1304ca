"""What the reader understood, before it is turned into an encounter."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules.engine import encounters
from rules.engine.abilities import Abilities
from rules.engine.codes import parse_code, parse_modifier
from rules.engine.descriptions import band_facts
from rules.engine.encounters import Band, Stage
from rules.engine.fight.registry import get_system
from rules.engine.terms import ATTACK_STATISTICS, Game, Statistic, SystemName

Stats = dict[str, int | str]
"""Whole numbers, and die codes as text, by the names of `tokens.LABELS`."""


class ReadFoe(Struct, frozen=True):
    name: str
    stats: Stats
    abilities: Abilities = Abilities()

    def lacks(self, need: str) -> bool:
        """Whether it is without a number. With attacks or powers, it needs no plain attack."""
        has_attack = not self.stats.keys().isdisjoint(ATTACK_STATISTICS)
        if self.abilities.can_act and not (has_attack or "damage" in self.stats):
            return False
        return not has_attack if need == "melee" else need not in self.stats


class Reading(Struct, frozen=True, kw_only=True):
    game: Game
    foes: tuple[ReadFoe, ...]
    stages: tuple[Stage, ...] = ()
    group_skills: tuple[int, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def names(self) -> list[str]:
        return encounters.numbered([foe.name for foe in self.foes])

    @property
    def own_system(self) -> SystemName | None:
        """The system that the text is written for, or None if the text does not show it."""
        if self.game == Game.CRUSADERS:
            return SystemName.CRUSADERS
        if self.stages:
            return SystemName.ALTERNATIVE
        return SystemName.HYBRID if self.group_skills else None

    def lacks(self, preferred: SystemName) -> list[tuple[int, str]]:
        """The numbers that the system needs and the text omits, as (foe's index, name)."""
        system = get_system(self.own_system or preferred)
        if system.needs_bands and not self.stages:
            system = get_system(SystemName.STANDARD)
        needs = () if self.group_skills else system.foe_needs
        return [
            (place, need)
            for place, foe in enumerate(self.foes)
            for need in needs
            if foe.lacks(need)
        ]

    def completed(self, answers: Mapping[tuple[int, str], int | str]) -> "Reading":
        """The reading with the answers to `lacks` filled in, and without its notes."""
        foes = tuple(
            replace(foe, stats=foe.stats | {k: v for (at, k), v in answers.items() if at == place})
            for place, foe in enumerate(self.foes)
        )
        return Reading(
            game=self.game, foes=foes, stages=self.stages, group_skills=self.group_skills
        )

    def encounter(self) -> encounters.Encounter:
        name = encounters.title_for([foe.name for foe in self.foes])
        if self.game == Game.CRUSADERS:
            return encounters.CrusaderEncounter(name=name, foes=tuple(map(_crusader, self.foes)))
        return encounters.GamebookEncounter(
            name=name,
            foes=tuple(map(_gamebook, self.foes)),
            system=self.own_system,
            stages=self.stages,
            group_skills=self.group_skills,
        )

    def as_data(self) -> dict[str, Any]:
        blanks = {} if self.game == Game.CRUSADERS else {"skill": None, "damage": None}
        data = {
            "foes": [
                {"name": foe.name}
                | blanks
                | foe.stats
                | ({"abilities": foe.abilities.lines} if foe.abilities else {})
                for foe in self.foes
            ],
            "group_skills": list(self.group_skills),
            "stages": [{"bands": list(map(self._band_data, s.bands))} for s in self.stages],
            "notes": list(self.notes),
        }
        return {key: value for key, value in data.items() if value}

    def in_words(self) -> list[str]:
        lines = []
        for name, foe in zip(self.names, self.foes, strict=True):
            stats = (f"{label_of(key)} {value}" for key, value in foe.stats.items())
            lines.append(f"{name}: {', '.join(stats)}")
            lines += (f"  {words}" for words in foe.abilities.in_words)
        if self.game == Game.GAMEBOOK and any("strength" in foe.stats for foe in self.foes):
            lines.append("A foe's Strength counts only once a referee enters it in admin.")
        if self.group_skills:
            lines.append(f"Group Skill {'/'.join(map(str, self.group_skills))}")
        for stage in self.stages:
            lines.append(f"Against {', '.join(self.names[p] for p in sorted(stage.standing))}:")
            lines += [
                f"  {b.low} to {b.high}: {band_facts(b, b.target_among(self.names))}"
                for b in stage.bands
            ]
        return lines

    def _band_data(self, band: Band) -> dict[str, Any]:
        data: dict[str, Any] = {"from": band.low, "to": band.high}
        if band.hero_loses:
            data |= {"hero_loses": band.hero_loses, "hits": band.hits}
        if band.target is not None:
            fixed = band.foe_loses is not None
            data["target"] = self.names[band.target]
            data |= {"foe_loses": band.foe_loses} if fixed else {"modifier": band.modifier}
        if band.scale:
            data["scale"] = band.scale.value
        return data


def label_of(field: str) -> str:
    if field in list(Statistic):
        return Statistic(field).label
    return "Armour" if field == "reduction" else field.replace("_", " ").title()


def _gamebook(foe: ReadFoe) -> encounters.GamebookFoe:
    """Make a Gamebook foe. A printed Strength is left out, as only a referee may set it (G19)."""
    stats: dict[str, Any] = {key: value for key, value in foe.stats.items() if key != "strength"}
    return encounters.GamebookFoe(name=foe.name, abilities=foe.abilities, **stats)


def _crusader(foe: ReadFoe) -> encounters.CrusaderFoe:
    stats = foe.stats
    return encounters.CrusaderFoe(
        name=foe.name,
        hit_points=int(stats["hit_points"]),
        armour_class=int(stats.get("armour_class", 0)),
        proficiency=int(stats.get("proficiency", 0)),
        statistics={key: parse_modifier(str(stats[key])) for key in Statistic if key in stats},
        attack=next((key for key in ATTACK_STATISTICS if key in stats), Statistic.MELEE),
        damage=parse_code(str(stats.get("damage", "1/2D"))),
        perception=parse_modifier(str(stats["perception"])) if "perception" in stats else None,
        abilities=foe.abilities,
    )
