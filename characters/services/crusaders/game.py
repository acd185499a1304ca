"""The C&K implementation of `GameRules`."""

from characters.models import Character, Possession
from characters.models.character import Call
from characters.services.base_game import GameRules
from characters.services.base_sheet import CorrectableNumber
from characters.services.crusaders import checks, corrections, effects
from characters.services.crusaders.items import use_supply
from characters.services.crusaders.sheet import CrusaderSheet, gift_key
from characters.services.crusaders.stats import heal, set_faith, set_hit_points, spend_gift
from characters.services.guards import require_survivable
from characters.services.journal import Author, Change
from rules.engine.checks import Check, roll_over
from rules.engine.dice import Dice
from rules.engine.effects import ChangeFaith, ChangeHitPoints, Effect
from rules.engine.errors import RuleError
from rules.engine.fight.fighter import Fighter
from rules.engine.items import Supply
from rules.engine.names import find_name
from rules.engine.options import Options
from rules.engine.recovery import CRUSADER_REST
from rules.engine.story_line import Kind, Phrase
from rules.engine.terms import Attribute
from rules.models import Campaign
from rules.services import tables


class CrusadersRules(GameRules):
    HAS_ERAS = True
    REST_HOURS = CRUSADER_REST
    DIFFICULTY_HINT = "Easy is 6, moderate 10, hard 14 and heroic 20."

    def apply_effect(self, change: Change, effect: Effect) -> str:
        return effects.apply_effect(change, effect)

    def score_effect(self, phrase: Phrase, points: int) -> Effect:
        if phrase.kind not in (Kind.LIFE, Kind.FAITH) or phrase.is_initial:
            raise RuleError(f"The story moves Hit Points, Faith and hours, but not {phrase.name}.")
        if phrase.kind == Kind.LIFE:
            return ChangeHitPoints(points)
        if not phrase.reason:
            raise RuleError("Faith moves only with a reason, as in +1 Faith for sparing a foe.")
        return ChangeFaith(points)

    def plain_item(self, name: str) -> Supply:
        return Supply(name=name)

    def after_time(self, change: Change, rests: int) -> str:
        if not rests:
            return ""
        return f"Healed {heal(change, rests * CrusaderSheet(change.character).build.recovery)}."

    def cure(self, change: Change, name: str) -> bool:
        return False

    def use_item(self, change: Change, possession: Possession, dice: Dice, confirmed: bool) -> str:
        item = possession.item
        return use_supply(change, item, dice) if isinstance(item, Supply) else ""

    def write_fighter(self, change: Change, fighter: Fighter, options: Options) -> None:
        set_hit_points(change, fighter.life, fighter.max_life, options)
        for gift in change.character.gifts.all() if fighter.wear.aids else ():
            if uses := fighter.wear.aids.count(gift_key(gift)):
                spend_gift(change, gift, uses)

    def correctable_numbers(self, character: Character) -> dict[str, CorrectableNumber]:
        return corrections.crusader_numbers(CrusaderSheet(character))

    def correct_number(self, change: Change, name: str, value: int, reason: str) -> None:
        if name == "faith":
            set_faith(change, value, reason or "Corrected")
        else:
            corrections.correct_crusader(change, name, value)
            require_survivable(change.character, CrusaderSheet(change.character).life)

    def check_subjects(self, campaign: Campaign) -> list[str]:
        return [attribute.label for attribute in Attribute] + tables.rolled_skills(campaign)

    def subject_rolled(self, character: Character, subject: str) -> str:
        """A character who lacks a skill rolls its attribute (C18)."""
        if subject in checks.check_ratings(CrusaderSheet(character)):
            return subject
        attribute = tables.skills_named(character.campaign, [subject])[0].attribute
        gifts = character.gifts.values_list("name", flat=True)
        if attribute is None and (gift := find_name(subject, gifts)):
            return gift
        if attribute is None:
            raise RuleError(f"{subject} is not an attribute, nor a skill that rolls one.")
        return attribute.label

    def roll_check(self, character: Character, author: Author, subject: str, against: int) -> Check:
        return checks.roll_check(character, author, subject, against)

    def roll_called(self, character: Character, author: Author, call: Call) -> None:
        if call.resists:
            checks.roll_counter(character, author, call.subject, Attribute.PERCEPTION, call.against)
        elif call.subject not in checks.check_ratings(CrusaderSheet(character)):
            checks.use_gift(character, author, call.subject, call.against)
        else:
            checks.roll_check(character, author, call.subject, call.against)

    def roll_secret_check(
        self, character: Character, dice: Dice, subject: str, against: int
    ) -> Check:
        ratings = checks.check_ratings(CrusaderSheet(character))
        rating = ratings[self.subject_rolled(character, subject)]
        return roll_over(rating, against, dice, character.name)
