"""What is done from a C&K sheet: Hit Points, Faith, levels and powers (C14-C16, C20, C24)."""

from characters.models import Character, CharacterGift
from characters.models.character import MAX_LEVEL
from characters.services.crusaders.sheet import CrusaderSheet
from characters.services.crusaders.stats import set_faith, set_hit_points
from characters.services.guards import require_alive, require_survivable
from characters.services.journal import Author, character_change, referee_change
from rules.engine.background import forbid_demonic
from rules.engine.errors import RuleError
from rules.engine.names import find_name
from rules.engine.terms import Attribute, Source
from rules.engine.words import minus


def change_hit_points(character: Character, author: Author, points: int, reason: str = "") -> None:
    with (referee_change if points > 0 else character_change)(
        character, author, "story", reason
    ) as change:
        require_alive(character)
        sheet = CrusaderSheet(character)
        before = sheet.life
        life = min(max(0, before + points), sheet.max_life)
        if life == before:
            raise RuleError(f"{character} has {life} of {sheet.max_life}, so nothing changes.")
        require_survivable(character, life)
        set_hit_points(change, life, sheet.max_life, character.campaign.options)
        change.summary = (
            f"{'Lost' if points < 0 else 'Regained'} {abs(life - before)} Hit Points: "
            f"now {life} of {sheet.max_life}."
        )


def change_faith(character: Character, author: Author, points: int, reason: str) -> None:
    with referee_change(character, author, "faith", reason) as change:
        faith = character.crusader.faith + points
        if not reason:
            raise RuleError("Faith moves only with a reason.")
        set_faith(change, faith, reason)
        moved = minus(f"Faith {points:+}: now {faith}")
        change.summary = f"{moved}, {CrusaderSheet(character).faith.name}."


def gain_level(character: Character, author: Author, reason: str = "") -> None:
    with referee_change(character, author, "level", reason) as change:
        require_alive(character)
        stats = character.crusader
        if stats.level >= MAX_LEVEL:
            raise RuleError(f"Level {MAX_LEVEL} is the highest.")
        change.update(stats, level=stats.level + 1)
        gained = CrusaderSheet(character).build.recovery
        change.summary = f"Reached level {stats.level}: +{gained} Hit Points and a skill pick."


def grant_power(
    character: Character,
    author: Author,
    name: str,
    source: Source,
    attribute: Attribute,
    *,
    use: str = "",
    heals: str = "",
) -> None:
    forbid_demonic(name, source)
    with referee_change(character, author, "power") as change:
        if held := find_name(name, character.gifts.values_list("name", flat=True)):
            raise RuleError(f"{character} has {held} already.")
        values = {"source": source.value, "attribute": attribute.value, "use": use, "heals": heals}
        change.create(CharacterGift, name=name, **values)
        change.summary = f"Gained {name}, which is {source}."
