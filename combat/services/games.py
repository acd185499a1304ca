"""What each game has for fights: its tables of foes and encounters, and how foes are grouped."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar

from combat.models import CrusadersEncounter, CrusadersFoe, GamebookEncounter, GamebookFoe
from combat.services.bands import bands_by_foes, key_of_foes
from rules.engine import encounters as engine
from rules.engine.background import is_in_era
from rules.engine.fight.fighter import Side
from rules.engine.fight.registry import get_system
from rules.engine.stat_blocks.reading import ReadFoe, Reading
from rules.engine.terms import ATTACK_STATISTICS, Game, Statistic
from rules.models import Campaign, Origin
from rules.models.rulebook import on_offer
from rules.services import tables


class Bestiary(ABC):
    """One game's foes and encounters. `bestiary_of` returns it."""

    FOE_MODEL: ClassVar[type[GamebookFoe | CrusadersFoe]]
    ENCOUNTER_MODEL: ClassVar[type[GamebookEncounter | CrusadersEncounter]]

    @abstractmethod
    def encounters(self, campaign: Campaign) -> Sequence[GamebookEncounter | CrusadersEncounter]:
        """The prepared encounters that a campaign offers."""

    @abstractmethod
    def group(
        self, campaign: Campaign, foes: Sequence[Any], surprised: Side | None, system: str
    ) -> engine.Encounter:
        """Make an encounter of foes that were not prepared as one."""

    @abstractmethod
    def results_table(self, campaign: Campaign) -> list[engine.Column]:
        """The campaign's Combat Results Table, which is empty if the game has none."""

    @abstractmethod
    def foe_row(self, foe: ReadFoe) -> GamebookFoe | CrusadersFoe:
        """An unsaved row for a pasted foe."""

    @abstractmethod
    def encounter_row(self, reading: Reading, name: str) -> GamebookEncounter | CrusadersEncounter:
        """An unsaved row for pasted foes together, without its members or bands."""


class GamebookBestiary(Bestiary):
    FOE_MODEL = GamebookFoe
    ENCOUNTER_MODEL = GamebookEncounter

    def encounters(self, campaign: Campaign) -> Sequence[GamebookEncounter]:
        rows = GamebookEncounter.objects.prefetch_related("members__foe", "bands", "specials")
        return on_offer(rows, campaign.rulebook_id, "")

    def group(
        self, campaign: Campaign, foes: Sequence[Any], surprised: Side | None, system: str
    ) -> engine.Encounter:
        """Group the foes, with the bands of a matching prepared encounter if bands are needed."""
        if get_system(system).needs_bands and (
            banded := bands_by_foes(self.encounters(campaign)).get(key_of_foes(foes))
        ):
            return banded
        return engine.GamebookEncounter(name=_title(foes), foes=tuple(foes))

    def results_table(self, campaign: Campaign) -> list[engine.Column]:
        return tables.combat_results(campaign)

    def foe_row(self, foe: ReadFoe) -> GamebookFoe:
        return GamebookFoe(
            name=foe.name, abilities="; ".join(foe.abilities.lines), **foe.stats | {"strength": 0}
        )

    def encounter_row(self, reading: Reading, name: str) -> GamebookEncounter:
        skills = "/".join(map(str, reading.group_skills))
        return GamebookEncounter(name=name, system=reading.own_system or "", group_skills=skills)


class CrusadersBestiary(Bestiary):
    FOE_MODEL = CrusadersFoe
    ENCOUNTER_MODEL = CrusadersEncounter

    def encounters(self, campaign: Campaign) -> Sequence[CrusadersEncounter]:
        """The encounters whose foes suit the era, and in a group, all of the referee's own."""
        prepared = CrusadersEncounter.objects.prefetch_related("members__foe")
        return [
            encounter
            for encounter in on_offer(prepared, campaign.rulebook_id, "")
            if (encounter.origin == Origin.HOUSE and not campaign.is_solo)
            or all(is_in_era(member.foe.eras, campaign.era) for member in encounter.members.all())
        ]

    def group(
        self, campaign: Campaign, foes: Sequence[Any], surprised: Side | None, system: str
    ) -> engine.Encounter:
        return engine.CrusaderEncounter(name=_title(foes), foes=tuple(foes), surprised=surprised)

    def results_table(self, campaign: Campaign) -> list[engine.Column]:
        return []

    def foe_row(self, foe: ReadFoe) -> CrusadersFoe:
        attack = next((style for style in ATTACK_STATISTICS if style in foe.stats), Statistic.MELEE)
        abilities = "; ".join(foe.abilities.lines)
        return CrusadersFoe(name=foe.name, attack=attack, abilities=abilities, **foe.stats)

    def encounter_row(self, reading: Reading, name: str) -> CrusadersEncounter:
        return CrusadersEncounter(name=name)


def bestiary_of(game: str) -> Bestiary:
    return GamebookBestiary() if game == Game.GAMEBOOK else CrusadersBestiary()


def _title(foes: Sequence[Any]) -> str:
    return engine.title_for([foe.name for foe in foes])
