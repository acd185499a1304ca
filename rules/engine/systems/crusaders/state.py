"""Where a C&K fight stands, and what that allows."""

from msgspec import Struct

from rules.engine.codes import DieCode
from rules.engine.crusader import Attack
from rules.engine.derived import Derived
from rules.engine.fight.events import Total
from rules.engine.fight.state import FightState, Side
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


class CrusadersState(FightState[CrusaderFighter], frozen=True, kw_only=True):
    first: Side = Side.HEROES
    turn: Side = Side.HEROES
    acted: frozenset[str] = frozenset()
    actor: str = ""
    attacks_made: int = 0
    blow: Blow | None = None

    def surprised(self, fighter: CrusaderFighter) -> bool:
        """Whether surprise applies now. It lasts for the other side's first turn (C23)."""
        return fighter.alertness == Alertness.SURPRISED and self.turn != fighter.side

    def in_close_combat(self, fighter: CrusaderFighter) -> bool:
        return any(foe.id in fighter.engaged for foe in self.standing(fighter.side.other))

    def within_reach(self, fighter: CrusaderFighter, attack: Attack) -> list[CrusaderFighter]:
        """The opponents that an attack can reach. Only a missile reaches one who flees (C26)."""
        return [
            foe for foe in self.standing(fighter.side.other) if not (foe.flight and attack.close)
        ]

    def chase_targets(self, fighter: CrusaderFighter) -> list[CrusaderFighter]:
        """The fleeing opponents whom the fighter may chase (C26)."""
        if Statistic.RUN not in fighter.defences:
            return []
        return [foe for foe in self.standing(fighter.side.other) if foe.flight == Flight.HUNTED]

    def defence_barred(self, blow: Blow, defence: Statistic) -> str:
        """Why the target cannot use this defence; blank if they can (C23, C25)."""
        target = self.fighter(blow.target)
        if self.surprised(target):
            return "You are surprised."
        if defence not in target.defences:
            return f"{target.name} has no {defence.label}."
        if blow.manner == Manner.COUNTER and defence != Statistic.DODGE:
            return "A counter-attack can only be dodged."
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
        if self.blow or attacker.flight or victim.flight:
            return True
        armour = victim.armour_class.value
        lowest = armour
        if victim.alertness != Alertness.SURPRISED and Statistic.DODGE in victim.defences:
            lowest = min(
                code.lowest + self.armour_with(victim, defence).value
                for defence, code in victim.defences.items()
                if victim.on_party_side or defence != Statistic.RUN
            )
        return any(
            attack.roll.highest + attack.proficiency > lowest
            and self._can_wound(attacker, attack, victim)
            for attack in attacker.usable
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


def after_penalty(attack: Attack, penalty: int) -> DieCode | None:
    """An attack's dice less `penalty` dice, or None if that leaves less than 1D (C28)."""
    return attack.roll.plus_dice(-penalty) if attack.roll.dice > penalty else None
