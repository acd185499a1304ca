"""Hybrid combat: 2d6 plus the combat ratio, read from the Combat Results Table (G24-G29)."""

from collections.abc import Sequence
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.checks import CHECK
from rules.engine.codes import DieCode
from rules.engine.derived import Derived, Part, number
from rules.engine.dice import Roll
from rules.engine.encounters import Column, GamebookEncounter, Special, outnumbering
from rules.engine.errors import RuleError
from rules.engine.fight import drains, gamebook
from rules.engine.fight.choices import Action, Choice, Offer, Pick, Prompt, Question, Tactics
from rules.engine.fight.events import Event
from rules.engine.fight.fighter import Side
from rules.engine.fight.gamebook import GamebookFight, GamebookFighter
from rules.engine.fight.registry import CombatSystem
from rules.engine.fight.state import Play
from rules.engine.hero import Arms
from rules.engine.options import Options
from rules.engine.terms import Game

ROLL = DieCode(2)


class Ratio(Struct, frozen=True):
    hero: Derived
    foes: Derived

    @property
    def value(self) -> int:
        return self.hero.value - self.foes.value


class Group(Struct, frozen=True):
    """Foes who came with group Skills: one for all standing, one for one fewer, and so on."""

    foes: frozenset[str]
    skills: tuple[int, ...]


class TableRead(Event, frozen=True, tag="table_read"):
    name: str
    roll: Roll
    ratio: Ratio
    result: int
    column: Column
    special: bool

    def public_fields(self) -> tuple[str, ...]:
        return ("name", "roll")


class HybridFight(GamebookFight, frozen=True, kw_only=True, tag="hybrid"):
    table: tuple[Column, ...]
    groups: tuple[Group, ...] = ()
    specials: tuple[Special, ...] = ()
    last_column: Column | None = None

    @classmethod
    def without_foes(
        cls, heroes: Sequence[GamebookFighter], options: Options, table: Sequence[Column]
    ) -> Self:
        if not table:
            raise RuleError("The Combat Results Table is empty. Ask the referee to fill it in.")
        columns = tuple(sorted(table, key=lambda column: column.result))
        return cls(fighters=tuple(heroes), options=options, table=columns)

    def with_foes(self, encounter: GamebookEncounter) -> Self:
        joined, groups = super().with_foes(encounter), self.groups
        if encounter.group_skills:
            newcomers = frozenset(foe.id for foe in joined.fighters[len(self.fighters) :])
            groups += (Group(newcomers, encounter.group_skills),)
        specials = tuple(dict.fromkeys((*self.specials, *encounter.specials)))
        return replace(joined, groups=groups, specials=specials)

    @property
    def front_foe(self) -> GamebookFighter:
        """The foe that takes the next wound. Foes are killed in their listed order (G28)."""
        return self.standing(Side.FOES)[0]

    @property
    def group_skill(self) -> Derived:
        """The Skill of the standing foes together (G28).

        A group that stands alone uses its own Skill. Otherwise it is the best living Skill plus the
        bonus for numbers, and a group's members count as its Skill less its own such bonus.
        """
        foes = self.standing(Side.FOES)
        skills = {foe.id: foe.in_hand.hybrid_skill.value for foe in foes}
        for group in self.groups:
            left = group.foes.intersection(skills)
            if len(left) == len(foes) > 0:
                return number("Group Skill", group.skills[-len(left)])
            skills |= dict.fromkeys(left, group.skills[-len(left)] - outnumbering(len(left)))
        best = number("Skill", max(skills.values()))
        return best.plus(Part(f"{len(foes)} foes", outnumbering(len(foes))))

    @property
    def next_ratio(self) -> Ratio:
        return self.ratio(self.acting_hero.in_hand)

    def ratio(self, arms: Arms, check: int = 0) -> Ratio:
        """The combat ratio: the hero's effective Skill against the foes' (G24, G26).

        `check` is what a Strength check adds: 1, -1, or 0 without one (G27).
        """
        skill = arms.against(self.front_foe.name).hybrid_skill.plus(Part("Strength check", check))
        modifiers = (foe.modifier_part for foe in self.standing(Side.FOES))
        own = self.acting_hero.modifiers.parts
        return Ratio(skill.plus(*own), self.group_skill.plus(*modifiers))

    def column(self, result: int) -> Column:
        """The table's column for a result. Results past either end use the end column (G24)."""
        return next((c for c in reversed(self.table) if c.result <= result), self.table[0])

    def prompts(self) -> tuple[Prompt, ...]:
        hero = self.acting_hero
        prompt = Prompt(
            actor=hero.id,
            question=Question.ROUND,
            offers=(
                Offer(Action.FIGHT, "2 dice + the combat ratio"),
                gamebook.strength_offer(hero, "for +1 Skill this round, else −1"),
            ),
            weapons=tuple(Pick(a.key, a.name, f"Skill {a.hybrid_skill}") for a in hero.arms),
            weapon=hero.in_hand.key,
        )
        return (prompt,)

    def suggest(self, prompt: Prompt, tactics: Tactics) -> Choice:
        checks = gamebook.wants_check(self.fighter(prompt.actor), tactics)
        return Choice(prompt.actor, Action.CHECK if checks else Action.FIGHT)

    def resolve(self, play: Play["HybridFight"], choice: Choice) -> None:
        hero = gamebook.wield(play, choice.actor, choice.weapon)
        play.begin_round()
        check = 0
        if choice.action == Action.CHECK:
            check = 1 if gamebook.check_strength(play, hero) else -1
        ratio = self.ratio(hero.in_hand, check)
        roll = play.roll(hero, ROLL, "the round")
        result = roll.total + ratio.value
        column, specials = self.column(result), self._specials(result)
        play.set(last_hero=hero.id, last_column=column)
        play.add_event(TableRead(hero.name, roll, ratio, result, column, bool(specials)))
        if (loss := self.hero_loss(hero, result)).parts:
            play.wound(hero.id, loss)
        if loss.value > 0:
            drains.after_hit(play, self.standing(Side.FOES), hero.id)
        for foe in self.standing(Side.FOES):
            if (loss := self.foe_loss(hero.in_hand, foe, result)).parts:
                play.wound(foe.id, loss, hero.name)
        for special in specials:
            if special.condition:
                play.add_label(hero.id, special.condition)
        gamebook.end_round(play, gamebook.standing_ids(self))

    def hero_loss(self, hero: GamebookFighter, result: int) -> Derived:
        """What the hero loses on a result.

        Armour comes off the table's loss, but not off a K or a special result (G26, G29).
        """
        from_table = self.column(result).hero_loses
        if from_table is None:
            return number("K", hero.life)
        loss = Derived()
        if from_table:
            loss = self.after_armour(number("Table", from_table), hero.reduction)
        return loss.plus(*(Part("Special result", s.hero_loses) for s in self._specials(result)))

    def foe_loss(self, arms: Arms, foe: GamebookFighter, result: int) -> Derived:
        """What a foe loses on a result. Only a K reaches past the first foe (G25, G28, G29)."""
        from_table, specials = self.column(result).foe_loses, self._specials(result)
        if from_table is None:
            return number("K", foe.life)
        if foe.id != self.front_foe.id:
            return Derived()
        if any(special.foe_dies for special in specials):
            return number("Special result", foe.life)
        loss = Derived()
        if from_table:
            banes = (Part(f"against {b.foe}", b.damage) for b in arms.banes_of(foe.name))
            loss = number("Table", from_table).plus(*banes).at_least(0)
        return loss.plus(*(Part("Special result", special.foe_loses) for special in specials))

    def can_hurt(self, attacker: GamebookFighter, victim: GamebookFighter) -> bool:
        """Whether any roll hurts the victim.

        Only the first foe is tried, because a hero who can hurt that one will come to the rest.
        """
        hero = attacker if attacker.on_party_side else victim
        # A Strength check takes 1 off the result if it fails, and adds 1 if it can pass (G27).
        lowest = ROLL.lowest - (1 if hero.strength > 0 else 0)
        highest = ROLL.highest + (1 if hero.strength > CHECK.lowest else 0)
        for arms in hero.arms:
            ratio = self.ratio(arms).value
            for result in range(lowest + ratio, highest + ratio + 1):
                if attacker.on_party_side and self.foe_loss(arms, self.front_foe, result).value:
                    return True
                if victim.on_party_side and self.hero_loss(hero, result).value:
                    return True
        return False

    def _specials(self, result: int) -> list[Special]:
        return [special for special in self.specials if special.applies(result)]


SYSTEM = CombatSystem(
    game=Game.GAMEBOOK,
    state=HybridFight,
    events=(TableRead,),
    foe_needs=("skill",),
    hero_needs=("skill",),
    foes_fight_as_one=True,
    odds_tactics="Fighters keep their weapon. No Strength checks, potions or escape.",
)
