"""The Gamebook implementation of `GameRules`."""

from characters.models import Character, Possession
from characters.models.character import Call
from characters.services.base_game import GameRules
from characters.services.base_sheet import CorrectableNumber
from characters.services.gamebook import effects
from characters.services.gamebook.checks import TESTED, check_score
from characters.services.gamebook.items import use_gear
from characters.services.gamebook.sheet import HeroSheet
from characters.services.gamebook.stats import apply_drain, lift_curse, set_gauge, settle_tie
from characters.services.guards import require_survivable
from characters.services.journal import Author, Change
from rules.engine.checks import Check, roll_under
from rules.engine.dice import Dice
from rules.engine.effects import ChangeScore, Effect
from rules.engine.errors import RuleError
from rules.engine.fight.gamebook import GamebookFighter
from rules.engine.items import Gear
from rules.engine.options import Options
from rules.engine.recovery import HERO_REST, RESTORED_BY_REST, Limit
from rules.engine.story_line import Phrase
from rules.engine.terms import Score
from rules.engine.words import listed
from rules.models import Campaign


class GamebookRules(GameRules):
    HAS_ERAS = False
    REST_HOURS = HERO_REST

    def apply_effect(self, change: Change, effect: Effect) -> str:
        return effects.apply_effect(change, effect)

    def score_effect(self, phrase: Phrase, points: int) -> Effect:
        if phrase.kind.value not in map(str, Score):
            scores = listed((score.label for score in Score), "or")
            raise RuleError(f"A hero has no {phrase.name}. Write {scores}, or hours.")
        limit = Limit.MOVE if phrase.is_initial else Limit.KEEP
        return ChangeScore(Score(phrase.kind), points, limit)

    def plain_item(self, name: str) -> Gear:
        return Gear(name=name)

    def afflictions(self, character: Character) -> list[str]:
        return [*character.conditions, *(curse.cause for curse in character.hero.curses)]

    def after_time(self, change: Change, rests: int) -> str:
        settle_tie(change)
        if not rests:
            return ""
        for score in RESTORED_BY_REST:
            set_gauge(change, score, change.character.hero.gauge(score).restored())
        return f"{listed(score.label for score in RESTORED_BY_REST)} are restored."

    def cure(self, change: Change, name: str) -> bool:
        curses = [curse for curse in change.character.hero.curses if curse.cause == name]
        for curse in curses:
            lift_curse(change, curse)
        return bool(curses)

    def use_item(self, change: Change, possession: Possession, dice: Dice, confirmed: bool) -> str:
        item = possession.item
        if isinstance(item, Gear) and item.restores:
            return use_gear(change, possession, item, item.restores, confirmed)
        return ""

    def write_fighter(self, change: Change, fighter: GamebookFighter, options: Options) -> None:
        change.update(change.character.hero, life=fighter.life, strength=fighter.strength)
        for drained in fighter.wear.drained:
            apply_drain(change, drained)
        settle_tie(change)

    def correctable_numbers(self, character: Character) -> dict[str, CorrectableNumber]:
        stats, numbers = character.hero, {}
        for score in Score:
            gauge = stats.gauge(score)
            numbers[score.value] = CorrectableNumber(score.label, gauge.current)
            numbers[f"{score}_initial"] = CorrectableNumber(
                f"Initial {score.label}", gauge.initial, least=1
            )
        numbers["unarmed_damage"] = CorrectableNumber("Bare-handed damage", stats.unarmed_damage)
        return numbers

    def correct_number(self, change: Change, name: str, value: int, reason: str) -> None:
        if name == Score.LIFE:
            require_survivable(change.character, value)
        change.update(change.character.hero, **{name: value})

    def check_subjects(self, campaign: Campaign) -> list[str]:
        return [score.label for score in TESTED]

    def subject_rolled(self, character: Character, subject: str) -> str:
        if subject not in (subjects := self.check_subjects(character.campaign)):
            raise RuleError(f"A hero has no {subject}. Call for {listed(subjects, 'or')}.")
        return subject

    def roll_check(self, character: Character, author: Author, subject: str, against: int) -> Check:
        return check_score(character, author, Score.labelled(subject))

    def roll_called(self, character: Character, author: Author, call: Call) -> None:
        self.roll_check(character, author, call.subject, call.against)

    def roll_secret_check(
        self, character: Character, dice: Dice, subject: str, against: int
    ) -> Check:
        score = HeroSheet(character).tested_against(Score.labelled(subject))
        return roll_under(score, dice, character.name)
