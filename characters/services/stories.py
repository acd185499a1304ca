"""What a sheet needs to know of the adventure that its character is on.

The app that plays adventures depends on this one, and so registers how to find that out.
"""

from collections.abc import Callable
from dataclasses import dataclass

from characters.models import Character
from rules.engine.errors import RuleError


@dataclass(frozen=True, kw_only=True)
class Story:
    title: str
    url: str
    place: str
    """The heading of the section that the reader is in. Blank before the first."""
    is_over: bool
    has_shop: bool
    fight: int | None
    """The id of the fight whose result it is waiting for."""
    codewords: list[str]
    """Each as it is shown, and so a counter with its number."""


_finders: list[Callable[[Character], Story | None]] = []


def register_stories(find: Callable[[Character], Story | None]) -> None:
    _finders[:] = [find]


def story_of(character: Character) -> Story | None:
    """The character's latest adventure. While they are in a group, it waits."""
    return _finders[0](character) if _finders and character.campaign.is_solo else None


def open_story(character: Character) -> Story | None:
    """The character's adventure, unless it is over."""
    story = story_of(character)
    return None if story is None or story.is_over else story


def place_to_play(character: Character) -> str:
    """The address of the adventure that the character is on, or else of their sheet."""
    story = open_story(character)
    return story.url if story else character.get_absolute_url()


def require_shop(character: Character) -> None:
    if character.finished and not character.campaign.shop_is_open:
        raise RuleError("The referee has shut the shop for now.")
    story = open_story(character)
    if story and not story.has_shop:
        raise RuleError(f"There is no shop at this point of {story.title}.")
