"""Where a C&K fight stands, and what that allows."""

from typing import Self

from msgspec import Struct

from rules.engine.abilities import Condition, CounterRoll
from rules.engine.codes import DieCode
from rules.engine.crusader import Attack
from rules.engine.derived import Derived
from rules.engine.dice import Roll
from rules.engine.fight.events import Outcome, Total
from rules.engine.fight.fighter import Side
from rules.engine.fight.state import FightState
from rules.engine.gifts import GiftEffect
from rules.engine.options import Criticals
from rules.engine.systems.crusaders.events import Manner
from rules.engine.systems.crusaders.fighters import DEFENCES, Alertness, CrusaderFighter, Flight
from rules.engine.terms import Statistic


class Blow(Struct, frozen=True):
    """An attack that has been rolled and waits for its defence."""

    attacker: str
    target: str
    attack: Attack
    manner: Manner
    total: Total


class Demand(Struct, frozen=True, kw_only=True):
    """A counter-roll that waits to be made (C37)."""

    target: str
    cause: str
    counter: CounterRoll
    attacker: str = ""
    """Blank for the repeated roll that ends a charm."""
    damage: DieCode | None = None
    condition: Condition | None = None


class CrusadersState(FightState[CrusaderFighter], frozen=True, kw_only=True):
    first: Side = Side.HEROES
    turn: Side = Side.HEROES
    acted: frozenset[str] = frozenset()
    actor: str = ""
    attacks_made: int = 0
    blow: Blow | None = None
    demands: tuple[Demand, ...] = ()
    blows_to_come: tuple[Blow, ...] = ()
    """An attack on all, once for each opponent who has yet to meet it (C36)."""
    shared_damage: Roll | None = None
    """The damage of an attack or a power on all, once it has been rolled."""
    turn_is_over: bool = False
    """Whether the actor has finished, and only blows or counter-rolls are left to settle."""

    def outcome(self) -> Outcome | None:
        """How the fight ended, or None. A side with nobody standing uncharmed has lost (C38)."""
        if outcome := super().outcome():
            return outcome
        if any(fighter.timed for fighter in self.fighters):
            for side, ending in ((Side.HEROES, Outcome.LOST), (Side.FOES, Outcome.WON)):
                if all(fighter.is_charmed for fighter in self.standing(side)):
                    return ending
        return None

    def without_abilities(self) -> Self | None:
        if self.demands or self.blows_to_come or (self.blow and self.blow.manner == Manner.POWER):
            return None
        for fighter in self.fighters:
            may_yield = not (fighter.on_party_side or fighter.abilities.never_yields)
            has_morale = self.options.morale and may_yield and not fighter.morale_tested
            if fighter.standing and (has_morale or self._has_more_than_blows(fighter)):
                return None
        return super().without_abilities()

    def rounds_until_ready(self, fighter: CrusaderFighter, place: int) -> int | None:
        """How long until a power can be used; None if never again (C35)."""
        power, used = fighter.abilities.powers[place], dict(fighter.powers_used).get(place)
        if used is None:
            return 0
        return None if power.once else max(0, used + power.every - self.round)

    def opponents(self, fighter: CrusaderFighter) -> list[CrusaderFighter]:
        """Those who stand and fight for the other side, with the charmed last (C38)."""
        side = fighter.fights_for.other
        found = [each for each in self.fighters if each.standing and each.fights_for == side]
        return sorted(found, key=lambda each: each.side != side)

    def companions(self, fighter: CrusaderFighter) -> list[CrusaderFighter]:
        side = fighter.fights_for
        return [each for each in self.fighters if each.standing and each.fights_for == side]

    def surprised(self, fighter: CrusaderFighter) -> bool:
        """Whether surprise applies now. It lasts for the other side's first turn (C23, C38)."""
        is_caught = fighter.alertness == Alertness.SURPRISED and self.turn != fighter.side
        return is_caught or fighter.is_held

    def in_close_combat(self, fighter: CrusaderFighter) -> bool:
        return any(foe.id in fighter.engaged for foe in self.opponents(fighter))

    def within_reach(self, fighter: CrusaderFighter, attack: Attack) -> list[CrusaderFighter]:
        """The opponents that an attack can reach. Only a missile reaches one who flees (C26)."""
        return [foe for foe in self.opponents(fighter) if not (foe.flight and attack.close)]

    def chase_targets(self, fighter: CrusaderFighter) -> list[CrusaderFighter]:
        """The fleeing opponents whom the fighter may chase (C26)."""
        if Statistic.RUN not in fighter.defences:
            return []
        return [foe for foe in self.opponents(fighter) if foe.flight == Flight.HUNTED]

    def defence_barred(self, blow: Blow, defence: Statistic) -> str:
        """Why the target cannot use this defence; blank if they can (C23, C25)."""
        target = self.fighter(blow.target)
        if self.surprised(target):
            return "You are surprised."
        if defence not in target.defences:
            return f"{target.name} has no {defence.label}."
        if blow.manner == Manner.COUNTER and defence != Statistic.DODGE:
            return "A counter-attack can only be dodged."
        if defence == Statistic.PARRY and blow.attack.on_all:
            return "An attack on all cannot be parried."
        if defence == Statistic.PARRY and not blow.attack.close:
            return "A missile cannot be parried."
        if defence == Statistic.PARRY and not target.expects(self.fighter(blow.attacker)):
            return "Only once you have traded blows."
        return ""

    def defences(self, blow: Blow) -> list[Statistic]:
        return [defence for defence in DEFENCES if not self.defence_barred(blow, defence)]

    def defence_dice(self, blow: Blow, defence: Statistic) -> DieCode:
        """The dice for a defence. A fleeing fighter has +1D against missiles (C26)."""
        target = self.fighter(blow.target)
        return target.defences[defence].plus_dice(1 if target.flight else 0)

    def armour_with(self, target: CrusaderFighter, defence: Statistic | None) -> Derived:
        """The Armour Class added to a defence. An option can deny it to a parry (C23)."""
        counts = defence != Statistic.PARRY or self.options.armour_with_parry
        return target.armour_class if counts else Derived()

    def can_hurt(self, attacker: CrusaderFighter, victim: CrusaderFighter) -> bool:
        if self.blow or self.demands or attacker.flight or victim.flight:
            return True
        if victim.timed or self._has_more_than_blows(attacker) or _could_spare(attacker, victim):
            return True
        armour = victim.armour_class.value
        lowest = armour
        if victim.alertness != Alertness.SURPRISED and Statistic.DODGE in victim.defences:
            lowest = min(
                code.lowest + self.armour_with(victim, defence).value
                for defence, code in victim.defences.items()
                if victim.is_player or defence != Statistic.RUN
            )
        return any(
            attack.roll.highest + attack.proficiency > lowest
            and self._can_wound(attacker, attack, victim)
            for attack in attacker.usable
        )

    def _has_more_than_blows(self, fighter: CrusaderFighter) -> bool:
        """Whether the fighter has a condition, a power left, or an attack with more to it."""
        powers = range(len(fighter.abilities.powers))
        return (
            bool(fighter.timed)
            or any(self.rounds_until_ready(fighter, place) is not None for place in powers)
            or any(attack.on_all or attack.condition for attack in fighter.attacks)
        )

    def _can_wound(
        self, attacker: CrusaderFighter, attack: Attack, victim: CrusaderFighter
    ) -> bool:
        """Whether a hit could wound: by its damage, by iron, by a critical or by a charge."""
        automatic = self.options.criticals == Criticals.AUTOMATIC
        return (
            attack.final_damage.highest > 0
            or bool(attack.iron and victim.iron_harm)
            or (automatic and attack.damage.dice > 1)
            or (attacker.on_party_side and attack.close and not self.in_close_combat(attacker))
        )


def _could_spare(fighter: CrusaderFighter, foe: CrusaderFighter) -> bool:
    has_mercy = any(aid.effect == GiftEffect.SPARES and aid.left != 0 for aid in fighter.aids)
    return has_mercy and not foe.abilities.never_yields


def after_penalty(attack: Attack, penalty: int) -> DieCode | None:
    """An attack's dice less `penalty` dice, or None if that leaves less than 1D (C28)."""
    return attack.roll.plus_dice(-penalty) if attack.roll.dice > penalty else None
