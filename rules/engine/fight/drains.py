"""What a Gamebook foe's hit does besides its damage (G33)."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from rules.engine.abilities import Drain
from rules.engine.derived import Derived, Part
from rules.engine.fight.events import Notice
from rules.engine.fight.gamebook import GamebookFighter
from rules.engine.fight.state import Play
from rules.engine.recovery import Curse
from rules.engine.terms import Score


def after_hit(play: Play[Any], foes: Sequence[GamebookFighter], victim_id: str) -> None:
    """Apply the drains and conditions of the foes who share one hit. Like ones count once."""
    if not play.state.fighter(victim_id).life:
        return
    drains = {drain: foe.name for foe in reversed(foes) for drain in foe.abilities.drains}
    for drain, foe_name in drains.items():
        _drain(play, play.state.fighter(victim_id), drain, foe_name)
    for foe in foes:
        for condition in foe.abilities.gives:
            play.add_label(victim_id, condition)


def _drain(play: Play[Any], victim: GamebookFighter, drain: Drain, foe_name: str) -> None:
    skill = sum(part.value for part in victim.in_hand.standard_skill.parts[:1])
    held = {Score.SKILL: skill, Score.STRENGTH: victim.strength, Score.PSI: victim.psi}
    if not (points := min(drain.points, held[drain.score])):
        return
    if drain.score == Score.STRENGTH:
        victim = replace(victim, strength=victim.strength - points)
    else:
        drained = (*victim.wear.drained, Curse(f"Drained by {foe_name}", drain.score, points))
        victim = replace(victim, wear=replace(victim.wear, drained=drained))
    if drain.score == Score.PSI:
        victim = replace(victim, psi=victim.psi - points)
    if drain.score == Score.SKILL:
        arms = (
            replace(
                each,
                standard_skill=_lowered(each.standard_skill, points),
                hybrid_skill=_lowered(each.hybrid_skill, points),
            )
            for each in victim.arms
        )
        victim = replace(victim, arms=tuple(arms))
    play.set(fighters=tuple(victim if f.id == victim.id else f for f in play.state.fighters))
    play.add_event(Notice("drained", victim.name, points, drain.score.label))


def _lowered(skill: Derived, points: int) -> Derived:
    """The sum with less in its first part, which is the fighter's own Skill."""
    own, *gear = skill.parts
    return Derived((Part(own.label, own.value - points), *gear))
