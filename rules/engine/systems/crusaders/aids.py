"""A character's use of a gift or a healing supply on their turn (C39)."""

from typing import TypeVar

from msgspec.structs import replace

from rules.engine.abilities import State
from rules.engine.checks import DIFFICULTIES
from rules.engine.fight.choices import Pick, Use
from rules.engine.fight.events import Notice, Total, beats
from rules.engine.fight.fighter import Side
from rules.engine.fight.state import Play
from rules.engine.gifts import Aid, GiftEffect
from rules.engine.systems.crusaders import conditions
from rules.engine.systems.crusaders.events import Reveals, UsesAid
from rules.engine.systems.crusaders.fighters import CrusaderFighter
from rules.engine.systems.crusaders.state import CrusadersState

DIFFICULTY = DIFFICULTIES["Moderate"]
ENDED_BY_FAITH = (State.AFRAID, State.CHARMED)
S = TypeVar("S", bound=CrusadersState)


def uses_of(state: CrusadersState, fighter: CrusaderFighter) -> list[Use]:
    uses = []
    for aid in fighter.aids:
        left = None if aid.left is None else aid.left - fighter.wear.aids.count(aid.key)
        targets = _targets(state, aid)
        picks = tuple(Pick(target.id, target.name) for target in targets)
        barred = "no use is left today." if left == 0 and aid.roll else _pointless(state, aid)
        if left != 0 or aid.roll:
            uses.append(Use(aid.key, aid.name, _hint(aid, left), barred, picks))
    return uses


def use_aid(play: Play[S], fighter: CrusaderFighter, key: str, target_id: str) -> None:
    """Spend one use, whether or not it works (C17)."""
    aid = next(aid for aid in fighter.aids if aid.key == key)
    play.update_fighter(fighter.id, wear=replace(fighter.wear, aids=(*fighter.wear.aids, key)))
    target = play.state.fighter(target_id) if target_id else None
    event = UsesAid(fighter.name, aid.name, aid.effect, target.name if target else "", works=True)
    if aid.roll:
        total = Total(play.roll(fighter, aid.roll.code, aid.name))
        opposed_by = None
        if target and aid.effect == GiftEffect.SPARES:
            opposed_by = conditions.counter_total(play, target, target.perception)
        against = opposed_by.value if opposed_by else DIFFICULTY
        works = beats(total.value, against)
        event = replace(event, works=works, total=total, against=against, opposed_by=opposed_by)
    play.add_event(event)
    if event.works:
        _take_effect(play, fighter, aid, target)


def _take_effect(
    play: Play[S], fighter: CrusaderFighter, aid: Aid, target: CrusaderFighter | None
) -> None:
    if aid.effect == GiftEffect.FREES:
        for each in play.state.standing(Side.HEROES):
            for state in ENDED_BY_FAITH:
                conditions.lift(play, each.id, each.condition(state))
    elif target is None:
        return
    elif aid.effect == GiftEffect.HEALS and aid.heals:
        rolls = [play.roll(fighter, aid.heals, f"{aid.name}, healing") for _ in range(aid.times)]
        play.heal(target.id, sum(roll.total for roll in rolls), rolls)
    elif aid.effect == GiftEffect.REVEALS:
        play.update_fighter(target.id, discerned=True)
        play.add_event(Reveals(target.name, target.power_titles))
    elif target.abilities.never_yields:
        play.add_event(Notice("unyielding", target.name))
    else:
        conditions.give_up(play, target)


def _targets(state: CrusadersState, aid: Aid) -> list[CrusaderFighter]:
    """Whom it can be used on. For healing, that is the party's wounded, the worst off first."""
    if aid.effect in (GiftEffect.REVEALS, GiftEffect.SPARES):
        return state.standing(Side.FOES)
    if aid.effect != GiftEffect.HEALS:
        return []
    here = (each for each in state.fighters if each.on_party_side and not each.gone)
    lowest = 1 if state.options.defeat_is_death else 0
    wounded = (each for each in here if lowest <= each.life < each.max_life)
    return sorted(wounded, key=lambda each: each.life / each.max_life)


def _pointless(state: CrusadersState, aid: Aid) -> str:
    """Why it would be wasted; blank if it would not."""
    if aid.effect == GiftEffect.HEALS and not _targets(state, aid):
        return "nobody is hurt."
    party = state.standing(Side.HEROES)
    if aid.effect == GiftEffect.FREES and not any(f.condition(*ENDED_BY_FAITH) for f in party):
        return "nobody is afraid or charmed."
    return ""


def _hint(aid: Aid, left: int | None) -> str:
    does = aid.effect.label
    if aid.effect == GiftEffect.HEALS:
        does += f" {aid.heals}" + (f" × {aid.times}" if aid.times > 1 else "")
    against = "the foe's counter-roll" if aid.effect == GiftEffect.SPARES else DIFFICULTY
    parts = (does, aid.roll and f"{aid.roll} to beat {against}", left and f"{left} left")
    return " · ".join(str(part) for part in parts if part)
