"""Campaigns, and rulebooks with their tables."""

from rules.models.abilities import Gift, Skill
from rules.models.backgrounds import Age, Language, Profession, Race, Trait
from rules.models.campaign import Campaign, Member, SeatClaim, Secret
from rules.models.charts import CombatResult, FaithDeed, FaithLevel
from rules.models.items import Armour, Gear, Item, Supply, Weapon
from rules.models.log import Evening, LogEntry, LogKind
from rules.models.rulebook import Origin, Rulebook

__all__ = [
    "Age",
    "Armour",
    "Campaign",
    "CombatResult",
    "Evening",
    "FaithDeed",
    "FaithLevel",
    "Gear",
    "Gift",
    "Item",
    "Language",
    "LogEntry",
    "LogKind",
    "Member",
    "Origin",
    "Profession",
    "Race",
    "Rulebook",
    "SeatClaim",
    "Secret",
    "Skill",
    "Supply",
    "Trait",
    "Weapon",
]
