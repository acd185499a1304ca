"""The models for foes, prepared encounters and fights."""

from combat.models.encounters import (
    Band,
    CrusadersEncounter,
    CrusadersMember,
    GamebookEncounter,
    GamebookMember,
    SpecialResult,
)
from combat.models.fights import Fight, Participant, Step, UndoneStep
from combat.models.foes import CrusadersFoe, FoePortrait, GamebookFoe

__all__ = [
    "Band",
    "CrusadersEncounter",
    "CrusadersFoe",
    "CrusadersMember",
    "Fight",
    "FoePortrait",
    "GamebookEncounter",
    "GamebookFoe",
    "GamebookMember",
    "Participant",
    "SpecialResult",
    "Step",
    "UndoneStep",
]
