"""The fighters in a C&K fight, and how they are made from characters and foes."""

from typing import Any, ClassVar, Self

from msgspec.structs import replace

from rules.engine.abilities import Ability, Condition, State
from rules.engine.codes import HALF_DIE, PIPS_PER_DIE, DieCode
from rules.engine.crusader import Attack, Crusader
from rules.engine.derived import Derived, Part, rating
from rules.engine.encounters import CrusaderFoe
from rules.engine.fight.fighter import Fighter, Side
from rules.engine.gifts import Aid
from rules.engine.items import BARE_HANDS, Slot
from rules.engine.terms import Statistic, Term

DEFENCES = (Statistic.DODGE, Statistic.PARRY, Statistic.RUN)
USUAL_PERCEPTION = rating("Perception", 2 * PIPS_PER_DIE)


class Alertness(Term):
    """Which active defences a fighter has (C23)."""

    SURPRISED = "surprised"
    READY = "ready"
    EXPECTING = "expecting"


class Flight(Term):
    """How far a fleeing fighter has got (C26)."""

    CLEAR = "clear"
    """The fighter has just broken away."""
    HUNTED = "hunted"
    """The other side's next turn has come, in which it may give chase."""


class CrusaderFighter(Fighter, frozen=True, kw_only=True):
    FROM_FIGHT: ClassVar[tuple[str, ...]] = (
        *Fighter.FROM_FIGHT,
        "alertness",
        "traded",
        "engaged",
        "flight",
        "loses_attack",
        "timed",
    )
    PUBLIC_FIELDS: ClassVar[tuple[str, ...]] = (
        *Fighter.PUBLIC_FIELDS,
        "alertness",
        "flight",
        "timed",
        "yielded",
        "known_powers",
    )

    attacks: tuple[Attack, ...]
    defences: dict[Statistic, DieCode]
    armour: Derived = Derived()
    armour_without_shield: Derived = Derived()
    iron_harm: tuple[DieCode, ...] = ()
    power: str = ""
    perception: Derived = USUAL_PERCEPTION
    counter_rolls: dict[str, Derived] = {}
    """The dice against each kind of power, where they are more than Perception (C19)."""
    aids: tuple[Aid, ...] = ()

    alertness: Alertness | None = None
    """What the referee has set. With None, it depends on who has traded blows."""
    traded: frozenset[str] = frozenset()
    engaged: frozenset[str] = frozenset()
    flight: Flight | None = None
    loses_attack: bool = False
    timed: tuple[Condition, ...] = ()
    """The conditions of this fight. `conditions` are the sheet's, and only labels (C38)."""
    powers_used: tuple[tuple[int, int], ...] = ()
    """For each power that has been used, its index and the round of its last use."""
    yielded: bool = False
    morale_tested: bool = False
    discerned: bool = False

    def condition(self, *states: State) -> Condition | None:
        return next((each for each in self.timed if each.is_state(*states)), None)

    @property
    def is_charmed(self) -> bool:
        return bool(self.timed and self.condition(State.CHARMED))

    @property
    def is_held(self) -> bool:
        """Whether the fighter is stunned or asleep (C38)."""
        return bool(self.timed and self.condition(State.STUNNED, State.ASLEEP))

    @property
    def fights_for(self) -> Side:
        return self.side.other if self.is_charmed else self.side

    @property
    def is_own_master(self) -> bool:
        """Whether the fighter is a player's character who is not charmed."""
        return self.is_player and not self.is_charmed

    @property
    def lasting_conditions(self) -> tuple[str, ...]:
        kept = (condition.name for condition in self.timed if condition.kept)
        return tuple(dict.fromkeys((*self.conditions, *kept)))

    @property
    def power_titles(self) -> tuple[str, ...]:
        """Each of its powers' names, with the source."""
        return tuple(filter(None, (*(power.title for power in self.abilities.powers), self.power)))

    @property
    def known_powers(self) -> tuple[str, ...]:
        """The powers that Discernment has shown (C39)."""
        return self.power_titles if self.discerned else ()

    def bare_handed(self) -> Self:
        hands = tuple(attack for attack in self.attacks if attack.key == BARE_HANDS)
        return replace(self, attacks=hands, weapon=BARE_HANDS)

    def counter_roll(self, kind: str) -> Derived:
        return self.counter_rolls.get(kind, self.perception)

    def as_rolled(self, attack: Attack) -> Attack:
        """An attack with the die that fear takes off it (C38)."""
        is_afraid = self.timed and self.condition(State.AFRAID)
        return replace(attack, roll=attack.roll.plus_dice(-1)) if is_afraid else attack

    def shots_left(self, attack: Attack) -> int | None:
        if attack.shots is None:
            return None
        return attack.shots - self.wear.spent.count(attack.ammunition)

    def fault(self, attack: Attack) -> str:
        """Why the fighter cannot use this attack; blank if they can."""
        if self.wear.broken.count(attack.key) >= attack.count:
            return "it is broken."
        if self.shots_left(attack) == 0:
            return f"no ammunition ({attack.ammunition})."
        if self.timed and self.as_rolled(attack).roll.dice < 1:
            return "fear leaves less than 1D to roll."
        return ""

    @property
    def most_dice(self) -> int:
        attacks = (code for attack in self.attacks for code in (attack.roll, attack.damage))
        powers = (code for power in self.abilities.powers for code in (power.roll, power.damage))
        codes = (*attacks, *powers, *self.defences.values())
        return max((code.dice for code in codes if code), default=0)

    @property
    def usable(self) -> list[Attack]:
        return [self.as_rolled(attack) for attack in self.attacks if not self.fault(attack)]

    @property
    def in_hand(self) -> Attack | None:
        """The attack last used, or else the hardest-hitting one that still works."""
        usable = self.usable
        held = next((attack for attack in usable if attack.key == self.weapon), None)
        return held or max(usable, key=lambda attack: attack.final_damage.highest, default=None)

    @property
    def counter(self) -> Attack | None:
        """The attack for a counter: the close weapon in hand, or else bare hands (C25).

        None if it has less than 2D, or if the fighter has lost their attack by fleeing (C26).
        """
        attack = self.in_hand
        if attack and not attack.close:
            attack = next((each for each in self.usable if each.key == BARE_HANDS), None)
        able = attack and attack.roll.dice > 1 and not self.loses_attack
        return attack if able else None

    @property
    def armour_class(self) -> Derived:
        """The Armour Class, without the shield while a two-handed weapon is held (C22)."""
        held = next((a for a in self.attacks if a.key == self.weapon), None)
        both_hands = held and held.hands > 1 and self.wear.broken.count(held.key) < held.count
        return self.armour_without_shield if both_hands else self.armour

    def expects(self, attacker: "CrusaderFighter") -> bool:
        """Whether the fighter expects this attacker's blows, and so may parry them (C23)."""
        if self.alertness in (Alertness.READY, Alertness.EXPECTING):
            return self.alertness == Alertness.EXPECTING
        return attacker.id in self.traded


def fighter_from_crusader(crusader: Crusader, *, life: int, **identity: Any) -> CrusaderFighter:
    return CrusaderFighter(
        side=Side.HEROES,
        life=life,
        max_life=crusader.hit_points.value,
        attacks=crusader.attacks,
        weapon=crusader.in_hand.key,
        defences={defence: crusader.statistic(defence).code for defence in DEFENCES},
        armour=crusader.armour(shield=True),
        armour_without_shield=crusader.armour(shield=False),
        iron_harm=crusader.iron_harm,
        worn=frozenset(o.key for o in crusader.kit if o.equipped and o.item.slot != Slot.WEAPON),
        **identity,
    )


def fighter_from_foe(foe: CrusaderFoe, *, fighter_id: str, name: str) -> CrusaderFighter:
    """Make a fighter of a foe.

    It has endless ammunition, and does 1/2D bare-handed if it can fight that way (C22).
    """
    attacks = []
    if foe.attack in foe.statistics:
        attacks.append(
            Attack(
                key="weapon",
                name=foe.weapon or foe.attack.label,
                style=foe.attack,
                roll=foe.statistics[foe.attack],
                proficiency=foe.proficiency,
                damage=foe.damage,
                damage_bonus=Derived().plus(Part("Proficiency", foe.proficiency)),
                iron=foe.iron,
                breakable=not foe.natural and foe.attack != Statistic.HAND_TO_HAND,
            )
        )
    attacks += (
        attack_from(ability, f"attack{place}")
        for place, ability in enumerate(foe.abilities.attacks)
    )
    if foe.attack != Statistic.HAND_TO_HAND and Statistic.HAND_TO_HAND in foe.statistics:
        style = Statistic.HAND_TO_HAND
        roll = foe.statistics[style]
        attacks.append(
            Attack(key=BARE_HANDS, name="Bare hands", style=style, roll=roll, damage=HALF_DIE)
        )
    return CrusaderFighter(
        id=fighter_id,
        name=name,
        side=Side.FOES,
        life=foe.hit_points - foe.wounds,
        max_life=foe.hit_points,
        attacks=tuple(attacks),
        weapon="attack0" if attacks and attacks[0].key == "attack0" else "weapon",
        defences={key: code for key, code in foe.statistics.items() if key in DEFENCES},
        armour=Derived().plus(Part("Armour Class", foe.armour_class)),
        power=foe.power,
        portrait=foe.portrait,
        person=foe.person,
        abilities=foe.abilities,
        perception=rating("Perception", foe.perception.in_pips)
        if foe.perception
        else USUAL_PERCEPTION,
    )


def attack_from(ability: Ability, key: str) -> Attack:
    """The attack of an ability that has an attack roll."""
    assert ability.style, "Only a counter-roll meets this one."
    assert ability.roll
    return Attack(
        key=key,
        name=ability.name,
        style=ability.style,
        roll=ability.roll,
        damage=ability.damage or DieCode(0),
        iron=ability.iron,
        on_all=ability.on_all,
        counter=ability.counter,
        condition=ability.condition,
    )
