"""The interface of a combat system: a frozen state that can be asked and answered."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain, count
from typing import Any, ClassVar, Generic, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.codes import DieCode
from rules.engine.derived import Derived
from rules.engine.dice import Dice, Roll
from rules.engine.fight.choices import Choice, Prompt, Tactics
from rules.engine.fight.events import (
    Event,
    Notice,
    Outcome,
    Recovers,
    RoundBegins,
    Total,
    Wound,
    beats,
)
from rules.engine.fight.fighter import Fighter, Side
from rules.engine.fight.story_rules import StoryRules
from rules.engine.names import find_name
from rules.engine.options import Options
from rules.engine.terms import SystemName


class Lull(Struct, frozen=True):
    """How long a running fight has gone without anyone being worse off than ever before."""

    round: int
    since: int
    lowest: dict[str, int]
    """Each fighter's lowest Life so far."""


F = TypeVar("F", bound=Fighter)


class FightState(Struct, Generic[F], frozen=True, kw_only=True, dict=True, tag_field="system"):
    """A fight that is waiting for a choice, or is over.

    Each system implements the methods that raise `NotImplementedError`. They are not marked
    abstract, because a `Struct` takes no notice of `abstractmethod`.
    """

    HABITS: ClassVar[tuple[str, ...]] = ()
    """The fields of `Tactics` that matter in this system."""
    ENDINGS: ClassVar[tuple[Outcome, ...]] = (
        Outcome.ESCAPED,
        Outcome.SPARED,
        Outcome.FLED,
        Outcome.SURRENDERED,
    )
    """How the story can end it early (G31)."""
    OWN_ENDINGS: ClassVar[tuple[Outcome, ...]] = ()
    """Those that a player may choose whatever an adventure says."""

    fighters: tuple[F, ...]
    options: Options = Options()
    round: int = 0
    ending: Outcome | None = None
    lull: Lull | None = None
    """Set when a running fight pauses, so that the next run goes on counting."""
    story: StoryRules | None = None
    """An adventure's rules for the fight. With None, whoever referees may end it as they like."""
    waiting: tuple[F, ...] = ()
    """The foes who have yet to come on, if they come one at a time."""

    @classmethod
    def without_foes(cls, heroes: Sequence[F], options: Options, table: Sequence[Any]) -> Self:
        """A new fight, before its foes are added. `table` is the Combat Results Table."""
        return cls(fighters=tuple(heroes), options=options)

    @property
    def system(self) -> SystemName:
        return SystemName(str(self.__struct_config__.tag))

    @cached_property
    def open_prompts(self) -> tuple[Prompt, ...]:
        """The prompts, or none if the fight is over."""
        return () if self.outcome() else self.prompts()

    def fighter(self, fighter_id: str) -> F:
        for fighter in self.fighters:
            if fighter.id == fighter_id:
                return fighter
        raise KeyError(fighter_id)

    def standing(self, side: Side) -> list[F]:
        return [fighter for fighter in self.fighters if fighter.side == side and fighter.standing]

    @property
    def players_stand(self) -> bool:
        return any(fighter.standing and fighter.is_player for fighter in self.fighters)

    @property
    def rounds_done(self) -> int:
        return self.round

    @property
    def is_mid_blow(self) -> bool:
        """Whether a blow has been struck, and has yet to land."""
        return False

    @property
    def endings(self) -> tuple[Outcome, ...]:
        """The ways in which it may be ended early just now."""
        if self.story is None or self.story.is_refereed:
            return self.ENDINGS
        wait = self.story.escape_after
        may_escape = wait is not None and self.rounds_done >= wait
        return (*([Outcome.ESCAPED] if may_escape else []), *self.OWN_ENDINGS)

    def outcome(self) -> Outcome | None:
        """How the fight ended, or None.

        A hero who falls with the last foe has lost (G15), whether or not an ally stands (G32).
        """
        if self.ending:
            return self.ending
        if not self.players_stand:
            stayed = [fighter for fighter in self._not_removed(Side.HEROES) if not fighter.is_ally]
            return Outcome.LOST if stayed and not any(f.life for f in stayed) else Outcome.ESCAPED
        if self.standing(Side.FOES):
            return None
        return Outcome.WON if self._not_removed(Side.FOES) else Outcome.FLED

    def _not_removed(self, side: Side) -> list[F]:
        """A side's fighters, except those removed alive: removal does not undo a fall."""
        return [f for f in self.fighters if f.side == side and not (f.removed and f.life)]

    def with_fresh_fighter(self, fresh: F) -> Self:
        """The state with a fighter updated from their sheet, which may have changed."""
        old = self.fighter(fresh.id)
        fresh = fresh.bare_handed() if self.story and self.story.unarmed else fresh
        new = replace(fresh, **{name: getattr(old, name) for name in old.FROM_FIGHT})
        return replace(self, fighters=tuple(new if f is old else f for f in self.fighters))

    def begin(self, play: "Play[Any]") -> None:
        """Roll whatever comes before the first choice."""

    def resume_after_ruling(self, play: "Play[Any]") -> None:
        """Go on to a prompt that makes sense, after the referee has changed the fighters."""

    def prepare_to_end(self, play: "Play[Any]") -> None:
        """Finish what cannot be left half done, before the story ends the fight."""

    def foe_names(self, names: Sequence[str]) -> list[tuple[str, str]]:
        """An id and a name that nobody here has, for each new foe."""
        first = sum(not fighter.on_party_side for fighter in self.fighters)
        taken, named = {fighter.name for fighter in self.fighters}, []
        for place, name in enumerate(names, first):
            stem = re.sub(r" [0-9]+\Z", "", name)
            options = chain([name], (f"{stem} {number}" for number in count(2)))
            free = next(option for option in options if option not in taken)
            taken.add(free)
            named.append((f"foe{place}", free))
        return named

    def without_abilities(self) -> Self | None:
        """A fight with the same odds, and no ability or ally; None if there is no such fight."""
        if self.waiting or (self.story and self.story.changes_course):
            return None
        standing = (fighter for fighter in self.fighters if fighter.standing)
        return None if any(f.is_ally or f.abilities.regains for f in standing) else self

    def with_foes(self, encounter: Any) -> Self:
        """The state with an encounter's foes added."""
        raise NotImplementedError

    def with_surprise(self, side: Side) -> Self:
        """The state, before its first round, with one side taken by surprise."""
        raise NotImplementedError

    def prompts(self) -> tuple[Prompt, ...]:
        """What can be chosen now, and by whom. Asked only of a fight without an outcome."""
        raise NotImplementedError

    def suggest(self, prompt: Prompt, tactics: Tactics) -> Choice:
        """What a fighter with these standing choices would answer."""
        raise NotImplementedError

    def resolve(self, play: "Play[Any]", choice: Choice) -> None:
        """Carry out a choice that its prompt has accepted, up to the next prompt."""
        raise NotImplementedError

    def can_hurt(self, attacker: F, victim: F) -> bool:
        """Whether any choice and any dice could take Life from the victim."""
        raise NotImplementedError


S = TypeVar("S", bound=FightState[Any])
Hitters = Callable[[Mapping[str, str], Mapping[str, int]], list[str]]


class Play(Generic[S]):
    """A move in progress: it holds the latest frozen state and the dice, and collects events."""

    def __init__(self, state: S, dice: Dice) -> None:
        self.state = state
        self.dice = dice
        self.events: list[Event] = []
        self._thrown_before = dice.thrown

    @property
    def dice_thrown(self) -> int:
        return self.dice.thrown - self._thrown_before

    def add_event(self, event: Event) -> None:
        self.events.append(event)

    def set(self, **fields: object) -> None:
        self.state = replace(self.state, **fields)

    def update_fighter(self, fighter_id: str, **fields: object) -> None:
        fighters = [replace(f, **fields) if f.id == fighter_id else f for f in self.state.fighters]
        self.state = replace(self.state, fighters=tuple(fighters))

    def roll(self, fighter: Fighter, code: DieCode, what: str) -> Roll:
        return self.dice.roll(code, f"{fighter.name}: {what}", fighter.id)

    def contest(self, total: Total, against: Total) -> bool:
        """Whether `total` wins. The odds override this to try both results, not every roll."""
        return beats(total.value, against.value)

    def compare_all(
        self, rule: Hitters, aims: dict[str, str], totals: dict[str, Total]
    ) -> list[str]:
        """Who hits their target, by a rule that sees every total. The odds override this too."""
        return rule(aims, {each: total.value for each, total in totals.items()})

    def run_damage_step(self, step: Callable[["Play[Any]", Any], None], cause: Any) -> None:
        """Run a step that changes nothing but Life, so that the odds can weigh it by itself."""
        step(self, cause)

    def begin_round(self) -> None:
        self.set(round=self.state.round + 1)
        self.add_event(RoundBegins(self.state.round))

    def wound(
        self, victim_id: str, damage: Derived, attacker: str = "", rolls: Iterable[Roll] = ()
    ) -> None:
        """Take damage, never below 0, from a fighter's life. Any surplus is lost (G14, G15)."""
        victim = self.state.fighter(victim_id)
        damage = damage.at_least(0)
        left = max(0, victim.life - damage.value)
        self.update_fighter(victim_id, life=left)
        self.add_event(
            Wound(
                victim.name, victim.on_party_side, damage, left, attacker, tuple(rolls), victim.id
            )
        )

    def heal(self, fighter_id: str, points: int, rolls: Iterable[Roll] = ()) -> None:
        """Give back life, up to the fighter's full total."""
        fighter = self.state.fighter(fighter_id)
        if points := min(max(0, points), fighter.max_life - fighter.life):
            self.update_fighter(fighter_id, life=fighter.life + points)
            self.add_event(Recovers(fighter.name, fighter.on_party_side, points, tuple(rolls)))

    def add_label(self, fighter_id: str, condition: str) -> None:
        """Give a fighter a condition that has no rule, unless they have it already."""
        fighter = self.state.fighter(fighter_id)
        if not find_name(condition, fighter.conditions):
            self.update_fighter(fighter_id, conditions=(*fighter.conditions, condition))
            self.add_event(Notice("condition", condition, other=fighter.name))


def usual_target(
    fighter: F, candidates: Sequence[F], allies: Iterable[F], *, as_foe: bool = False
) -> F:
    """The target that a fighter takes when nobody chooses one (C21).

    That is their last target, if it is a candidate. Otherwise a hero takes the first listed, and a
    foe, or one who fights `as_foe`, takes the first of the least attacked.
    """
    for candidate in candidates:
        if candidate.id == fighter.target:
            return candidate
    if (fighter.on_party_side and not as_foe) or len(candidates) == 1:
        return candidates[0]
    attacked = [ally.target for ally in allies]
    return min(candidates, key=lambda candidate: attacked.count(candidate.id))
