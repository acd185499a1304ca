"""A character's sheet as the adventure engine sees it, in each game."""

from abc import abstractmethod
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from characters.models import Character, CharacterGift, Possession
from characters.services.crusaders.checks import check_ratings, describe_check
from characters.services.crusaders.sheet import CrusaderSheet
from characters.services.crusaders.stats import spend_gift
from characters.services.effects import apply_effect
from characters.services.gamebook.checks import TESTED, roll_score
from characters.services.gamebook.sheet import HeroSheet
from characters.services.games import game_of
from characters.services.inventory import remove_pieces
from characters.services.journal import Change
from rules.engine import checks
from rules.engine.adventures.adventurer import Adventurer
from rules.engine.adventures.steps import Test
from rules.engine.checks import Verdict
from rules.engine.codes import PIPS_PER_DIE, DieCode
from rules.engine.derived import Derived, Part
from rules.engine.dice import Dice
from rules.engine.effects import Effect
from rules.engine.errors import RuleError
from rules.engine.items import Kit
from rules.engine.names import find_name
from rules.engine.odds.branching import spread_of
from rules.engine.terms import Attribute, Score
from rules.engine.travel import next_meal
from rules.engine.words import minus, percent
from rules.services import tables

S = TypeVar("S", HeroSheet, CrusaderSheet)


class SheetAdventurer(Adventurer, Generic[S]):
    """Reads a character's sheet. To change it too, it needs a `change`."""

    SHEET: type[S]
    character: Character
    dice: Dice

    def __init__(self, character: Character, dice: Dice, change: Change | None = None) -> None:
        self.character, self.dice, self._change = character, dice, change

    @cached_property
    def sheet(self) -> S:
        return self.SHEET(self.character)

    @property
    def change(self) -> Change:
        assert self._change, "This adventurer is only for reading."
        return self._change

    @property
    def kit(self) -> Kit:
        return self.sheet.kit

    @property
    def is_dead(self) -> bool:
        return self.character.stats.dead

    def descriptions(self) -> list[str]:
        character: Character = self.character
        return [*game_of(character.campaign).afflictions(character), character.gender]

    def apply(self, effect: Effect, reason: str) -> str:
        self.change.reason = reason
        try:
            said = apply_effect(self.change, effect)
        except RuleError as error:
            said = str(error)
        return self._after_change(said)

    def eat(self) -> str:
        food = next_meal(self.kit, self.knowledge())
        if food is None:
            return ""
        meal = next(row for row in self.sheet.possessions if row.key == food.key)
        said = self._meal_heals(meal) or f"Ate {meal}."
        remove_pieces(self.change, meal, 1)
        return self._after_change(said)

    @abstractmethod
    def describe_test(self, test: Test, subject: str) -> str:
        """What must be rolled, with its chance and its cost."""

    def _meal_heals(self, meal: Possession) -> str:
        """Heal by a meal if the rules allow it now, and say so."""
        return ""

    def _after_change(self, said: str) -> str:
        """Forget the sheet as it was, and add the change's remarks to its sentence."""
        vars(self).pop("sheet", None)
        said = " ".join([said, *self.change.remarks])
        self.change.remarks.clear()
        return said


class HeroAdventurer(SheetAdventurer[HeroSheet]):
    SHEET = HeroSheet

    def score(self, name: str) -> int:
        return self.character.money if name == "money" else int(getattr(self.character.hero, name))

    def knowledge(self) -> list[str]:
        return []

    def can_test(self, subject: str) -> bool:
        return subject in self.stand_ins()

    def stand_ins(self) -> list[str]:
        return [score.label for score in TESTED]

    def test(self, test: Test, subject: str) -> tuple[Verdict, str]:
        score = Score.labelled(subject)
        before = self.score(score)
        check, said = roll_score(self.change, self.dice, score, test.modifier)
        if self.score(score) != before:
            said += f" {subject} is now {self.score(score)}."
        return check.verdict, self._after_change(said)

    def describe_test(self, test: Test, subject: str) -> str:
        score = Score.labelled(subject)
        own = self.sheet.tested_against(score)
        against, cost = own + test.modifier, checks.cost_of(score)
        worked = minus(f" ({own} {'-' if test.modifier < 0 else '+'} {abs(test.modifier)})")
        words = (
            f"Three dice under {minus(against)}{worked if test.modifier else ''}",
            percent(checks.chance_below(against)),
            f"costs {cost} {subject}" if cost else "free",
        )
        return " · ".join(words)

    def _meal_heals(self, meal: Possession) -> str:
        if self.sheet.hours_until_meal or not self.sheet.can_be_healed:
            return ""
        return game_of(self.character.campaign).use_item(self.change, meal, self.dice, True)


class _Rating(NamedTuple):
    """What a C&K character rolls for a test, or else why they cannot."""

    roll: Derived | None
    gift: CharacterGift | None = None
    why_not: str = ""


class CrusaderAdventurer(SheetAdventurer[CrusaderSheet]):
    SHEET = CrusaderSheet

    def score(self, name: str) -> int:
        if name in list(Attribute):
            return self.sheet.build.attribute(Attribute(name)).value
        if name == "life":
            return self.sheet.life
        return self.character.money if name == "money" else int(getattr(self.sheet.stats, name))

    def descriptions(self) -> list[str]:
        stats = self.character.crusader
        rows = (stats.race, stats.profession, stats.age)
        return [*super().descriptions(), *(row.name for row in rows if row)]

    def knowledge(self) -> list[str]:
        sheet = self.sheet
        known: tuple[Any, ...] = (*sheet.build.skills, *sheet.gifts, *sheet.build.race.traits)
        return [*(each.name for each in known), *sheet.languages]

    def can_test(self, subject: str) -> bool:
        return self._rating(subject) is not None

    def stand_ins(self) -> list[str]:
        return [attribute.label for attribute in Attribute]

    def test(self, test: Test, subject: str) -> tuple[Verdict, str]:
        rating = self._rating_for(test, subject)
        if rating.roll is None:
            return Verdict.FAILURE, rating.why_not
        if rating.gift:
            spend_gift(self.change, rating.gift)
        what = f"Counter-roll against {subject}" if test.resists else f"{subject} check"
        check = checks.roll_over(rating.roll, test.against, self.dice, what)
        return check.verdict, self._after_change(describe_check(what, rating.roll, check))

    def describe_test(self, test: Test, subject: str) -> str:
        rating = self._rating_for(test, subject)
        if rating.roll is None:
            return rating.why_not
        code, words = rating.roll.code, [f"{rating.roll} to beat {test.against}"]
        if not isinstance(test.against, DieCode):
            beats = (p for total, p in spread_of(code.dice) if total + code.pips > test.against)
            words.append(percent(sum(beats)))
        if rating.gift and (left := self.sheet.uses_left(rating.gift)):
            words.append(f"uses 1 of today's {left}")
        return " · ".join(words)

    def _rating_for(self, test: Test, subject: str) -> _Rating:
        if test.resists:
            rating: _Rating | None = _Rating(self.sheet.counter_roll(Attribute.PERCEPTION, subject))
        else:
            rating = self._rating(subject)
        assert rating, "The engine asks for a stand-in first."
        if rating.roll is None:
            return rating
        changed = rating.roll.plus(Part("The story", test.modifier))
        return rating._replace(roll=changed.at_least(PIPS_PER_DIE))

    def _rating(self, subject: str) -> _Rating | None:
        """Their own attribute, skill or gift; or else the attribute of a skill (C17, C18)."""
        sheet, campaign = self.sheet, self.character.campaign
        ratings, gifts = check_ratings(sheet), {gift.name: gift for gift in sheet.gifts}
        if name := find_name(subject, ratings):
            return _Rating(ratings[name])
        if name := find_name(subject, gifts):
            if sheet.uses_left(gifts[name]) == 0:
                return _Rating(None, why_not=f"Your Faith allows no more of {name} today.")
            return _Rating(sheet.gift_roll(gifts[name]), gifts[name])
        if attribute := tables.skills_named(campaign, [subject])[0].attribute:
            return _Rating(ratings[attribute.label])
        if name := find_name(subject, (gift.name for gift in tables.gifts(campaign))):
            return _Rating(None, why_not=f"You do not have the gift of {name}.")
        return None


AnyAdventurer = HeroAdventurer | CrusaderAdventurer


def adventurer_of(character: Character, dice: Dice, change: Change | None = None) -> AnyAdventurer:
    kind = HeroAdventurer if character.campaign.is_gamebook else CrusaderAdventurer
    return kind(character, dice, change)
