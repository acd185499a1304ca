"""What the three Gamebook systems share: their fighters, Strength checks and armour."""

from collections.abc import Sequence
from typing import Any, ClassVar, Self, TypeVar

from msgspec.structs import replace

from rules.engine.abilities import Abilities
from rules.engine.checks import chance_below, cost_of, roll_under
from rules.engine.derived import Derived, Part, number
from rules.engine.dice import Roll
from rules.engine.encounters import GamebookEncounter, GamebookFoe
from rules.engine.fight.choices import Action, Offer, Pick, StrengthHabit, Tactics
from rules.engine.fight.events import Event, Falls
from rules.engine.fight.fighter import Fighter, Side
from rules.engine.fight.state import FightState, Play
from rules.engine.fight.story_rules import FOES_SURPRISED, SURPRISED
from rules.engine.hero import Arms, Hero
from rules.engine.terms import Score
from rules.engine.words import percent

CHECK_COST = cost_of(Score.STRENGTH)


class GamebookFighter(Fighter, frozen=True, kw_only=True):
    arms: tuple[Arms, ...]
    strength: int = 0
    psi: int = 0
    reduction: Derived = Derived()
    alternative_reduction: Derived = Derived()

    @property
    def in_hand(self) -> Arms:
        for arms in self.arms:
            if arms.key == self.weapon:
                return arms
        return self.arms[-1]

    def bare_handed(self) -> Self:
        return replace(self, arms=self.arms[-1:], weapon=self.arms[-1].key)


class StrengthCheck(Event, frozen=True, tag="strength_check"):
    name: str
    roll: Roll
    strength: int
    passed: bool
    hero: bool

    def public_fields(self) -> tuple[str, ...]:
        return self.__struct_fields__ if self.hero else ()


class GamebookFight(FightState[GamebookFighter], frozen=True, kw_only=True):
    HABITS: ClassVar[tuple[str, ...]] = ("strength",)

    last_hero: str = ""

    @property
    def acting_hero(self) -> GamebookFighter:
        """The hero whose round it is, in a system where heroes take rounds in turn (G30)."""
        heroes = [fighter for fighter in self.fighters if fighter.on_party_side]
        ids = [hero.id for hero in heroes]
        after = ids.index(self.last_hero) + 1 if self.last_hero in ids else 0
        return next(hero for hero in heroes[after:] + heroes[:after] if hero.standing)

    def with_foes(self, encounter: GamebookEncounter) -> Self:
        encounter.check(self.system)
        named = zip(encounter.foes, self.foe_names(encounter.names), strict=True)
        foes = (fighter_from_foe(foe, key, name) for foe, (key, name) in named)
        return replace(self, fighters=(*self.fighters, *foes))

    def with_surprise(self, side: Side) -> Self:
        part = SURPRISED if side == Side.HEROES else FOES_SURPRISED
        fighters = (
            replace(each, story_parts=(*each.story_parts, part)) if each.on_party_side else each
            for each in self.fighters
        )
        return replace(self, fighters=tuple(fighters))

    def without_abilities(self) -> Self | None:
        """Only a drain of Skill changes a fight in which nobody makes Strength checks."""
        if self.drains(Score.SKILL) or super().without_abilities() is None:
            return None
        fighters = (replace(fighter, abilities=Abilities()) for fighter in self.fighters)
        return replace(self, fighters=tuple(fighters))

    def drains(self, score: Score) -> bool:
        """Whether a standing foe drains that score."""
        drains = (drain for foe in self.standing(Side.FOES) for drain in foe.abilities.drains)
        return any(drain.score == score for drain in drains)

    def after_armour(self, damage: Derived, armour: Derived, hits: int = 1) -> Derived:
        """Take armour off the damage, once for each hit (G13, G14, G22)."""
        if not damage.value and not self.options.hits_always_hurt:
            return damage
        for part in armour.parts:
            damage = damage.plus(Part(part.label, -part.value * hits))
        return damage.at_least(hits if self.options.hits_always_hurt else 0)


S = TypeVar("S", bound=GamebookFight)


def fighter_from_hero(
    hero: Hero, *, life: int, max_life: int, strength: int, **identity: Any
) -> GamebookFighter:
    return GamebookFighter(
        side=Side.HEROES,
        life=life,
        max_life=max_life,
        strength=strength,
        arms=hero.arms,
        weapon=hero.in_hand.key,
        worn=frozenset(o.key for o in hero.kit if o.equipped) - {a.key for a in hero.arms},
        reduction=hero.reduction,
        alternative_reduction=hero.alternative_reduction,
        **identity,
    )


def fighter_from_foe(foe: GamebookFoe, fighter_id: str, name: str) -> GamebookFighter:
    skill = Derived() if foe.skill is None else number("Skill", foe.skill)
    damage = Derived() if foe.damage is None else number("Damage", foe.damage)
    return GamebookFighter(
        id=fighter_id,
        name=name,
        side=Side.FOES,
        life=foe.life_points - foe.wounds,
        max_life=foe.life_points,
        strength=foe.strength,
        arms=(Arms(key="", name="", standard_skill=skill, hybrid_skill=skill, damage=damage),),
        reduction=Derived().plus(Part("Armour", foe.reduction)),
        portrait=foe.portrait,
        person=foe.person,
        abilities=foe.abilities,
    )


def wield(play: Play[S], hero_id: str, weapon: str) -> GamebookFighter:
    """Put a weapon in the hero's hand, and mark it and all that they wear as used."""
    hero = play.state.fighter(hero_id)
    play.update_fighter(hero_id, weapon=weapon, wear=hero.wear_after_using(weapon, *hero.worn))
    return play.state.fighter(hero_id)


def check_strength(play: Play[S], fighter: GamebookFighter) -> bool:
    """Roll a Strength check, then pay its cost. Returns whether it passed.

    A tie fails (G10, G19, G27).
    """
    check = roll_under(fighter.strength, play.dice, f"{fighter.name}: Strength check", fighter.id)
    play.update_fighter(fighter.id, strength=fighter.strength - CHECK_COST)
    play.add_event(
        StrengthCheck(
            fighter.name, check.roll, fighter.strength, check.passed, fighter.on_party_side
        )
    )
    return check.passed


def strength_offer(fighter: GamebookFighter, stakes: str) -> Offer:
    hint = f"{percent(chance_below(fighter.strength))} {stakes}; costs {CHECK_COST} Strength"
    return Offer(Action.CHECK, hint, "" if fighter.strength else "You have no Strength left.")


def wants_check(fighter: GamebookFighter, tactics: Tactics, *, needed: bool = True) -> bool:
    if tactics.strength == StrengthHabit.WISE:
        return needed and chance_below(fighter.strength) * 2 > 1
    return tactics.strength == StrengthHabit.ALWAYS and fighter.strength > 0


def damage_picks(hero: GamebookFighter) -> tuple[Pick, ...]:
    return tuple(Pick(arms.key, arms.name, f"damage {arms.damage}") for arms in hero.arms)


def announce_falls(play: Play[S], were_standing: Sequence[str]) -> None:
    """Add a `Falls` event for each of these fighters who has died at 0 Life Points (G3)."""
    for fighter in play.state.fighters:
        if fighter.id in were_standing and not fighter.life:
            play.add_event(Falls(fighter.name, fighter.on_party_side, dead=True))


def end_round(play: Play[S], were_standing: Sequence[str]) -> None:
    """Announce who fell. If the fight goes on, those who regain Life Points do so (G33)."""
    announce_falls(play, were_standing)
    for fighter in play.state.fighters:
        if fighter.abilities.regains and fighter.standing and not play.state.outcome():
            play.heal(fighter.id, fighter.abilities.regains)


def standing_ids(state: GamebookFight) -> tuple[str, ...]:
    return tuple(fighter.id for fighter in state.fighters if fighter.standing)
