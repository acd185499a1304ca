"""The choices and rolls that make a character (G1, C5-C9)."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager

from characters.models import Character, CharacterGift
from characters.services import skills, steps
from characters.services.holdings import move_purse
from characters.services.journal import Author, Change, changing
from characters.services.sheets import CrusaderSheet
from rules.engine import creation
from rules.engine.background import Age, Profession, Race, belongs, forbid_demonic
from rules.engine.errors import RuleError
from rules.engine.terms import Era, Score
from rules.engine.words import listed
from rules.services import tables


class WouldVoidError(RuleError):
    """A change would undo later choices, and the player has not yet agreed to that."""

    def __init__(self, lost: list[str]) -> None:
        super().__init__(f"This change would take away: {listed(lost)}.")
        self.lost = lost


Consent = bool | Collection[str]
"""The choices that the player has agreed to lose, or True for any."""


@contextmanager
def drafting(character: Character, author: Author) -> Iterator[Change]:
    with changing(character, author, "creation", undoable=False) as change:
        if character.finished:
            raise RuleError(f"{character} is finished, so that choice stands.")
        yield change


def roll_scores(character: Character, author: Author, name: str) -> None:
    with drafting(character, author) as change:
        if character.hero.life_initial:
            _use_reroll(change, "The attributes are already set, and are not rolled again.")
        rolls = creation.roll_scores(author.dice)
        change.summary = "Rolled the attributes."
        _set_scores(change, name, {score: roll.total for score, roll in rolls.items()})
        change.update(character.hero, rolls=tuple(rolls.values()))


def type_scores(
    character: Character, author: Author, name: str, scores: Mapping[Score, int]
) -> None:
    with drafting(character, author) as change:
        if not character.campaign.is_refereed_by(author.user):
            raise RuleError("Roll them here, or make the hero on your own and bring him.")
        if character.hero.rolls:
            raise RuleError("The attributes have been rolled, and the dice stand.")
        change.summary = "Typed in the attributes from paper."
        _set_scores(change, name, scores)


def _set_scores(change: Change, name: str, scores: Mapping[Score, int]) -> None:
    values = {
        field: n for score, n in scores.items() for field in (score.value, f"{score}_initial")
    }
    change.update(change.character, name=name)
    change.update(change.character.hero, **values)


def choose_era(
    character: Character,
    author: Author,
    era: Era,
    *,
    agreed: Consent = False,
    from_paper: bool = False,
) -> list[str]:
    """Returns the later choices that this voided."""
    with drafting(character, author) as change:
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
            if row and not belongs(row.eras, era):
                change.update(stats, **{field: None})
                lost.append(f"the {field} {row.name}")
        lost += [*skills.refit(change), *_refit_languages(change), *_refund_goods(change)]
        return _with_consent(change, lost, agreed)


def choose_background(
    character: Character,
    author: Author,
    rows: tuple[Profession, Race, Age],
    identity: Mapping[str, str],
    *,
    agreed: Consent = False,
) -> list[str]:
    """Returns the later choices that this voided."""
    profession, race, age = rows
    for trait in race.traits:
        forbid_demonic(trait.name, trait.source)
    with drafting(character, author) as change:
        change.update(character, **identity)
        stats, lost = character.crusader, []
        if stats.adjustments and rows != (stats.profession, stats.race, stats.age):
            # They are kept as differences from the old rows, and would shift with new ones.
            change.update(stats, adjustments={})
            lost.append("the scores that you typed in")
        change.update(stats, profession=profession, race=race, age=age)
        lost += [*skills.refit(change), *_refit_languages(change)]
        if change.rows:
            change.summary = f"Chose to be: {character.crusader.description}."
        return _with_consent(change, lost, agreed)


def roll_gifts(character: Character, author: Author) -> None:
    with drafting(character, author) as change:
        if character.crusader.gift_rolls or character.crusader.from_paper:
            _use_reroll(change, "The gifts are already rolled, and are not rolled again.")
        for held in character.gifts.all():
            change.delete(held)
        rolls = creation.roll_gifts(tables.gifts(character.campaign), author.dice)
        change.update(character.crusader, gift_rolls=tuple(rolls))
        gifts = creation.gifts_gained(rolls)
        change.summary = f"Rolled for spiritual gifts: {listed(gift.name for gift in gifts)}."
        for gift in gifts:
            add_gift(change, gift)


def add_gift(change: Change, gift: creation.Gift) -> None:
    values = {"attribute": gift.attribute, "use": gift.use, "heals": str(gift.heals or "")}
    change.create(CharacterGift, name=gift.name, **values)


def finish_character(character: Character, author: Author) -> None:
    with drafting(character, author) as change:
        if missing := steps.first_missing(character):
            raise RuleError(f"{missing.task} first: the step “{missing.title}” is not done.")
        if not character.name:
            raise RuleError("Give your character a name first.")
        change.summary = "Ready to play."
        change.update(character, finished=True)
        character.journal.update(undoable=False)


def _use_reroll(change: Change, refusal: str) -> None:
    if not change.character.rerolls_left:
        raise RuleError(refusal)
    change.update(change.character, rerolls_used=change.character.rerolls_used + 1)


def _switch_paper(change: Change, from_paper: bool) -> None:
    character = change.character
    if character.gifts.exists() or character.possessions.exists() or character.crusader.adjustments:
        raise RuleError("It is too late to change that. Start a new character instead.")
    change.summary = "Chose to copy a paper sheet." if from_paper else "Chose to start afresh."
    change.update(character.crusader, from_paper=from_paper)


def _with_consent(change: Change, lost: list[str], agreed: Consent) -> list[str]:
    if lost and agreed is not True and not set(lost) <= set(agreed or ()):
        raise WouldVoidError(lost)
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
    sold = {row.name for row in tables.goods(character.campaign)}
    lost = []
    for possession in character.possessions.all():
        if possession.item.name not in sold and possession.price_paid is not None:
            refund = possession.price_paid * possession.returnable_packs
            move_purse(change, refund)
            change.delete(possession)
            lost.append(f"{possession} (¥{refund} back)")
    return lost
