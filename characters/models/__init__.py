from characters.models.character import Character, CrusaderStats, HeroStats
from characters.models.holdings import CharacterGift, CharacterSkill, Possession
from characters.models.journal import JournalEntry, RowChange

__all__ = [
    "Character",
    "CharacterGift",
    "CharacterSkill",
    "CrusaderStats",
    "HeroStats",
    "JournalEntry",
    "Possession",
    "RowChange",
]
