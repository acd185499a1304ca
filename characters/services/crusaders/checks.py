"""A C&K character's rolls out of combat (C17-C19, C31, C32)."""

from characters.models import Character
from characters.services.calls import answer_call, called_modifier
from characters.services.crusaders.sheet import CrusaderSheet
from characters.services.crusaders.stats import heal, spend_gift
from characters.services.guards import require_alive, require_no_turn_at_stake
from characters.services.journal import Author, Change, character_change, link_together
from rules.engine import checks
from rules.engine.checks import Check
from rules.engine.codes import PIPS_PER_DIE, DieCode, code_of, parse_code
from rules.engine.derived import Derived, Part
from rules.engine.errors import RuleError
from rules.engine.recovery import day_of
from rules.engine.terms import Attribute

Against = int | DieCode


def check_ratings(sheet: CrusaderSheet) -> dict[str, Derived]:
    """The skills and attributes that the character can roll a check on, by name."""
    skills = {skill.name: roll for skill, roll in sheet.build.skill_rolls if roll}
    return skills | {attribute.label: value for attribute, value in sheet.build.attributes}


def roll_check(character: Character, author: Author, subject: str, against: Against) -> Check:
    with character_change(character, author, "check") as change:
        require_alive(character)
        rating = check_ratings(CrusaderSheet(character)).get(subject)
        if rating is None:
            raise RuleError(f"{character} has no attribute or skill called {subject}.")
        rating = _as_called(character, rating, subject, against)
        check = checks.roll_over(rating, against, author.dice, f"{subject} check")
        change.summary = describe_check(f"{subject} check", rating, check)
        answer_call(change, subject, check.verdict, check.against)
    return check


def roll_counter(
    character: Character, author: Author, effect: str, attribute: Attribute, against: Against
) -> None:
    with character_change(character, author, "check") as change:
        require_alive(character)
        rating = CrusaderSheet(character).counter_roll(attribute, effect)
        rating = _as_called(character, rating, effect, against)
        check = checks.roll_over(rating, against, author.dice, f"Counter-roll against {effect}")
        change.summary = describe_check(f"Counter-roll against {effect}", rating, check)
        answer_call(change, effect, check.verdict, check.against)


def _as_called(character: Character, rating: Derived, subject: str, against: Against) -> Derived:
    modifier = called_modifier(character, subject, against)
    return rating.plus(Part("The story", modifier)).at_least(PIPS_PER_DIE) if modifier else rating


def use_gift(
    character: Character,
    author: Author,
    name: str,
    against: Against,
    patient: Character | None = None,
) -> None:
    """Roll a gift, which spends one of today's uses whether or not it succeeds (C17).

    A healing gift heals the `patient`, a companion, or else the character.
    """
    with character_change(character, author, "gift") as change:
        require_alive(character)
        require_no_turn_at_stake(character, name)
        sheet = CrusaderSheet(character)
        gift = next((gift for gift in sheet.gifts if gift.name == name), None)
        if gift is None:
            raise RuleError(f"{character} has no gift called {name}.")
        if sheet.uses_left(gift) == 0:
            why = "allows no gifts" if sheet.faith.gift_modifier is None else "allows no more today"
            raise RuleError(f"{name} cannot be used: a Faith that is {sheet.faith.name} {why}.")
        spend_gift(change, gift)
        rating = _as_called(character, sheet.gift_roll(gift), name, against)
        check = checks.roll_over(rating, against, author.dice, name)
        change.summary = describe_check(name, rating, check)
        answer_call(change, name, check.verdict, check.against)
        if check.passed and gift.heals:
            code = parse_code(gift.heals)
            rolls = [author.dice.roll(code, f"{name}: healing") for _ in range(sheet.stats.level)]
            _heal(change, author, sum(roll.total for roll in rolls), patient)


def _heal(change: Change, author: Author, points: int, patient: Character | None) -> None:
    if patient is None:
        change.summary += f" Healed {heal(change, points)}."
        return
    with character_change(patient, Author(author.user), "gift") as healing:
        require_alive(patient)
        healed = heal(healing, points)
        healing.summary = f"{change.character} healed {healed}."
        change.summary += f" Healed {patient} by {healed}."
        link_together(change, healing)


def make_illusion(character: Character, author: Author, square_feet: int) -> None:
    with character_change(character, author, "illusion") as change:
        require_alive(character)
        sheet = CrusaderSheet(character)
        if square_feet > sheet.illusion_left:
            raise RuleError(f"Only {sheet.illusion_left} sq ft of illusion are left today.")
        used = sheet.build.illusion - sheet.illusion_left + square_feet
        change.update(sheet.stats, illusion_used=used, illusion_day=day_of(character.clock))
        change.summary = f"Made an illusion of {square_feet} sq ft."


def try_to_see_through(character: Character, author: Author, perception: int) -> None:
    with character_change(character, author, "check") as change:
        check = checks.see_through_illusion(perception, author.dice)
        change.summary = (
            f"An observer with Perception {code_of(perception)} has a {check.against}% chance, "
            f"rolls {check.roll.total}, and {'sees through it' if check.passed else 'is fooled'}."
        )


def describe_check(what: str, rating: Derived, check: Check) -> str:
    return (
        f"{what} ({rating.worked}): {check.roll.total} against {check.against}, a {check.verdict}."
    )
