"""A character, the rows of their sheet, and their journal."""

from characters.models.character import Character, CrusaderStats, HeroStats, Portrait
from characters.models.holdings import CharacterGift, CharacterSkill, Possession
from characters.models.journal import JournalEntry, RowChange
from characters.models.records import Bookmark, FaithMove, Note, Section

__all__ = [
    "Bookmark",
    "Character",
    "CharacterGift",
    "CharacterSkill",
    "CrusaderStats",
    "FaithMove",
    "HeroStats",
    "JournalEntry",
    "Note",
    "Portrait",
    "Possession",
    "RowChange",
    "Section",
]
