"""Applies the steps that change the character, and reports what each one did."""

from rules.engine import effects
from rules.engine.adventures import steps
from rules.engine.adventures.adventurer import Adventurer
from rules.engine.adventures.amounts import Amount, number_effect, thing_effects
from rules.engine.adventures.progress import Report, Tone
from rules.engine.codes import DieCode
from rules.engine.dice import Dice, Roll
from rules.engine.limits import MAX_PIECES, MAX_SCORE
from rules.engine.names import find_name
from rules.engine.recovery import HOURS_A_DAY
from rules.engine.story_line import GAIN, LOSS, Kind
from rules.engine.terms import Game
from rules.engine.words import counted

Change = (
    steps.Gain | steps.Lose | steps.Curse | steps.Afflict | steps.Cure | steps.Wait | steps.NewLevel
)


def apply_change(
    step: Change, adventurer: Adventurer, dice: Dice, game: Game, reason: str
) -> Report:
    """Apply a step. `reason` is for a change that has none of its own."""
    effect: effects.Effect
    match step:
        case steps.Gain(amount):
            return _move(amount, GAIN, adventurer, dice, game, reason)
        case steps.Lose(amount):
            return _move(amount, LOSS, adventurer, dice, game, reason)
        case steps.Curse(curse):
            effect, tone = effects.GainCurse(curse), Tone.BAD
        case steps.Afflict(condition):
            effect, tone = effects.GainCondition(condition), Tone.BAD
        case steps.Cure(name):
            held = find_name(name, adventurer.descriptions())
            if held is None:
                return Report("")
            effect, tone = effects.Cure(held), Tone.GOOD
        case steps.Wait(hours, resting=False):
            adventurer.apply(effects.PassTime(hours), reason)
            days, odd_hours = divmod(hours, HOURS_A_DAY)
            return Report(f"{counted(hours, 'hour') if odd_hours else counted(days, 'day')} later.")
        case steps.Wait(hours):
            effect, tone = effects.PassTime(hours, resting=True), Tone.PLAIN
        case steps.NewLevel():
            effect, tone = effects.GainLevel(), Tone.GOOD
    return Report(adventurer.apply(effect, reason), tone)


def _move(
    amount: Amount, sign: int, adventurer: Adventurer, dice: Dice, game: Game, reason: str
) -> Report:
    rolls: tuple[Roll, ...] = ()
    if isinstance(amount.count, DieCode):
        rolls = (dice.roll(amount.count, amount.name),)
        count = max(0, rolls[0].total)
    else:
        count = amount.count or (MAX_SCORE if sign == GAIN else adventurer.holding(amount))
    if amount.kind in (Kind.MONEY, Kind.THING) and sign == LOSS:
        count = min(count, adventurer.holding(amount))
    if not count:
        said = f"No {amount.name} to {'gain' if sign == GAIN else 'lose'}."
        return Report(said, Tone.PLAIN, rolls)
    if amount.kind == Kind.THING:
        moves = thing_effects(amount, sign * count, adventurer.kit)
    else:
        moves = [number_effect(amount, sign * count, game)]
    said = " ".join(adventurer.apply(move, amount.reason or reason) for move in moves)
    if amount.kind == Kind.MONEY and sign == LOSS:
        said = f"Your purse is ¥{count} lighter."
    if amount.is_initial:
        said += " That moves its initial value too."
    said = said or f"You can carry no more than {MAX_PIECES:,} of {amount.name}."
    return Report(said, Tone.GOOD if sign == GAIN else Tone.BAD, rolls)
