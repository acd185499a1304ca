"""The campaign, character and member of a page, which its forms and its template both read."""

from dataclasses import dataclass
from typing import Self

from characters.models import Character
from rules.models import Campaign, Member


@dataclass(frozen=True, kw_only=True)
class PageContext:
    """The rows that a page's forms act on. A page that has more of them subclasses this."""

    campaign: Campaign
    character: Character | None = None
    member: Member | None = None
    """The visitor's seat, on a page whose forms act for a member of a group."""

    @classmethod
    def for_character(cls, character: Character) -> Self:
        return cls(campaign=character.campaign, character=character)
