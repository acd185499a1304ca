"""Choosing a C&K character's era, profession, race and age (C5-C8)."""

from collections.abc import Collection, Mapping

from characters.models import Character
from characters.services.creation.drafts import draft_change
from characters.services.crusaders import skills
from characters.services.crusaders.sheet import CrusaderSheet
from characters.services.inventory import add_money
from characters.services.journal import Author, Change
from rules.engine.background import Age, Profession, Race, forbid_demonic, is_in_era
from rules.engine.errors import RuleError
from rules.engine.terms import Era
from rules.engine.words import listed
from rules.services import tables


class WouldLoseChoicesError(RuleError):
    """A change would undo later choices, and the player has not yet agreed to that."""

    def __init__(self, lost: list[str]) -> None:
        super().__init__(f"This change would take away: {listed(lost)}.")
        self.lost = lost


Consent = bool | Collection[str]
"""The choices that the player has agreed to lose, or True for any."""


def choose_era(
    character: Character,
    author: Author,
    era: Era,
    *,
    agreed: Consent = False,
    from_paper: bool = False,
) -> list[str]:
    """Set a solo character's era, and return the later choices that this cancelled."""
    with draft_change(character, author) as change:
        if not character.campaign.is_solo:
            raise RuleError("The referee sets the era.")
        if from_paper != character.crusader.from_paper:
            _switch_paper(change, from_paper)
        if character.campaign.era == era:
            return []
        change.summary = f"Chose the {era.label.lower()} era."
        change.update(character.campaign, era=era.value)
        stats, lost = character.crusader, []
        for field, row in (("profession", stats.profession), ("race", stats.race)):
            if row and not is_in_era(row.eras, era):
                change.update(stats, **{field: None})
                lost.append(f"the {field} {row.name}")
        lost += [*skills.refit_skills(change), *_refit_languages(change), *_refund_goods(change)]
        return _confirm_losses(change, lost, agreed)


def choose_background(
    character: Character,
    author: Author,
    rows: tuple[Profession, Race, Age],
    identity: Mapping[str, str],
    *,
    agreed: Consent = False,
) -> list[str]:
    """Set the profession, race and age, and return the later choices that this cancelled."""
    profession, race, age = rows
    for trait in race.traits:
        forbid_demonic(trait.name, trait.source)
    with draft_change(character, author) as change:
        change.update(character, **identity)
        stats, lost = character.crusader, []
        if stats.adjustments and rows != (stats.profession, stats.race, stats.age):
            # Adjustments are differences from the old rows, so new rows would shift the scores.
            change.update(stats, adjustments={})
            lost.append("the scores that you typed in")
        change.update(stats, profession=profession, race=race, age=age)
        lost += [*skills.refit_skills(change), *_refit_languages(change)]
        if change.rows:
            change.summary = f"Chose to be: {character.crusader.description}."
        return _confirm_losses(change, lost, agreed)


def _switch_paper(change: Change, from_paper: bool) -> None:
    character = change.character
    if character.gifts.exists() or character.possessions.exists() or character.crusader.adjustments:
        raise RuleError("It is too late to change that. Start a new character instead.")
    change.summary = "Chose to copy a paper sheet." if from_paper else "Chose to start afresh."
    change.update(character.crusader, from_paper=from_paper)


def _confirm_losses(change: Change, lost: list[str], agreed: Consent) -> list[str]:
    if lost and agreed is not True and not set(lost) <= set(agreed or ()):
        raise WouldLoseChoicesError(lost)
    if lost:
        change.summary += f" That took away {listed(lost)}."
    return lost


def _refit_languages(change: Change) -> list[str]:
    character = change.character
    stats, spoken = character.crusader, tables.languages(character.campaign)
    had = stats.languages
    kept = [language for language in had if language in spoken]
    if stats.has_background:
        build = CrusaderSheet(character).build
        had = tuple(language for language in had if language not in build.native_languages)
        allowed = None if stats.from_paper else build.extra_languages
        kept = [language for language in kept if language in had][:allowed]
    change.update(stats, languages=tuple(kept))
    return [f"the language {language}" for language in had if language not in kept]


def _refund_goods(change: Change) -> list[str]:
    character = change.character
    sold = {row.name for row in tables.items_for_sale(character.campaign)}
    lost = []
    for possession in character.possessions.all():
        if possession.item.name not in sold and possession.price_paid is not None:
            refund = possession.price_paid * possession.returnable_packs
            add_money(change, refund)
            change.delete(possession)
            lost.append(f"{possession} (¥{refund} back)")
    return lost
