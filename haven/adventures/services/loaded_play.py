"""A character's play with its edition, ready to be shown or played on."""

from typing import Self

from django.db.models import QuerySet

from characters.models import Character
from characters.services.journal import Change
from combat.models import Fight
from haven.adventures.models import Edition, EditionSection, Play
from haven.adventures.services.adventurers import adventurer_of
from haven.adventures.services.stories import play_of
from haven.queries import compiled_once, first
from rules.engine.adventures.book import Head, Section
from rules.engine.adventures.conditions import Situation
from rules.engine.adventures.parsing.section_names import SectionNames, name_of
from rules.engine.adventures.playing import Playing
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.words import shortened


class NoEditionError(RuleError):
    def __init__(self, play: Play) -> None:
        super().__init__(f"This site does not have the edition of {play} that you were reading.")


def section_of(edition: str, name: str) -> Section | None:
    return first(_section(edition, name))


@compiled_once
def _section(edition: str, name: str) -> QuerySet[EditionSection, Section]:
    rows = EditionSection.objects.filter(edition=edition, name=name)
    return rows.values_list("section", flat=True)


@compiled_once
def _head(edition: str) -> QuerySet[Edition, Head]:
    return Edition.objects.filter(key=edition).values_list("head", flat=True)


class LoadedPlay:
    """Reads each section when it is first asked for, in one query."""

    def __init__(self, character: Character, play: Play) -> None:
        self.character, self.play = character, play
        self._version = character.version
        head = first(_head(play.edition))
        self.head = head if head and head.game == character.campaign.game else None
        self._sections: dict[str, Section | None] = {}

    @classmethod
    def of(cls, character: Character) -> Self | None:
        play = play_of(character)
        return cls(character, play) if play and character.campaign.is_solo else None

    def refresh(self) -> "LoadedPlay | None":
        """The play as it is now, which this object is unless something else has changed it."""
        return self if self._version == self.character.version else self.of(self.character)

    def mark_current(self) -> None:
        """Say that the character's latest change was made through this object."""
        self._version = self.character.version

    def mark_changing(self) -> None:
        """Say that a change has begun, which leaves this object stale unless it goes through."""
        self._version = -1

    def require_head(self) -> Head:
        if self.head is None:
            raise NoEditionError(self.play)
        return self.head

    def find(self, name: str) -> Section | None:
        if name not in self._sections:
            self._sections[name] = section_of(self.play.edition, name)
        return self._sections[name]

    def name_for(self, typed: str) -> str:
        """The section that a reader means by a typed number or name."""
        if self.find(name_of(typed)):
            return name_of(typed)
        rows = EditionSection.objects.filter(edition=self.play.edition)
        if name := SectionNames(rows.values_list("name", flat=True)).find(typed):
            return name
        raise RuleError(f"This book has no section “{shortened(typed)}”.")

    def playing(self, dice: Dice, change: Change | None = None) -> Playing:
        """The engine's play. Without a `change` it can only be read."""
        head, page = self.require_head(), self.play.page
        if page is None:
            raise RuleError("The adventure has not begun.")
        if section := self.find(page.section):
            adventurer = adventurer_of(self.character, dice, change)
            situation = Situation(adventurer, page, self.play.memory)
            playing = Playing(head, self.find, section, situation, dice)
            if playing.is_sound:
                return playing
        raise NoEditionError(self.play)

    def fight(self) -> Fight | None:
        """The fight that the page waits for. A copy of a character has none of the original's."""
        if self.play.fight is None:
            return None
        return Fight.objects.filter(pk=self.play.fight, campaign=self.character.campaign_id).first()

    def introduction(self) -> str:
        editions = Edition.objects.filter(key=self.play.edition)
        return editions.values_list("introduction", flat=True).first() or ""
