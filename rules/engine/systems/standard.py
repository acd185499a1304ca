"""Standard combat: everyone rolls 3d6 and adds Skill, and the higher total hits (G16-G19)."""

from collections.abc import Mapping
from typing import TypeVar

from msgspec.structs import replace

from rules.engine.checks import CHECK
from rules.engine.codes import DieCode
from rules.engine.derived import Derived, Part
from rules.engine.dice import Roll
from rules.engine.fight import drains, gamebook
from rules.engine.fight.choices import Action, Choice, Offer, Pick, Prompt, Question, Tactics
from rules.engine.fight.events import Event, Notice, Outcome, Total, Wound, beats
from rules.engine.fight.fighter import Side
from rules.engine.fight.gamebook import GamebookFight, GamebookFighter
from rules.engine.fight.registry import CombatSystem
from rules.engine.fight.state import Play, usual_target
from rules.engine.terms import Game

ATTACK = DieCode(3)
K = TypeVar("K")


class Swing(Event, frozen=True, tag="swing"):
    name: str
    hero: bool
    total: Total
    target: str
    against: int

    @property
    def hits(self) -> bool:
        return beats(self.total.value, self.against)

    def public_fields(self) -> tuple[str, ...]:
        shown = ("name", "hero", "hits", "target")
        return (*shown, "total") if self.hero else shown


class StandardFight(GamebookFight, frozen=True, kw_only=True, tag="standard"):
    declared: dict[str, Roll] = {}
    """The attack rolls of the heroes who have named their target for the coming round."""
    deciding: tuple[str, ...] = ()
    """Heroes who have hit, and may yet make a Strength check."""
    began_round: tuple[str, ...] = ()

    @property
    def is_mid_blow(self) -> bool:
        return bool(self.deciding)

    @property
    def rounds_done(self) -> int:
        return self.round - 1 if self.deciding else self.round

    def outcome(self) -> Outcome | None:
        """How the fight ended, or None. A round's blows all land before it can end (G15)."""
        return self.ending if self.deciding else super().outcome()

    def prompts(self) -> tuple[Prompt, ...]:
        if self.deciding:
            return tuple(self._strength_prompt(self.fighter(hero)) for hero in self.deciding)
        waiting = (hero for hero in self.standing(Side.HEROES) if hero.id not in self.declared)
        return tuple(self._round_prompt(hero) for hero in waiting)

    def suggest(self, prompt: Prompt, tactics: Tactics) -> Choice:
        hero = self.fighter(prompt.actor)
        if prompt.question == Question.ROUND:
            return Choice(hero.id, Action.FIGHT)
        foe = self.fighter(hero.target)
        needed = self.damage(hero, foe, None).value < foe.life
        checks = gamebook.wants_check(hero, tactics, needed=needed)
        return Choice(hero.id, Action.CHECK if checks else Action.STRIKE)

    def resolve(self, play: Play["StandardFight"], choice: Choice) -> None:
        if choice.action == Action.FIGHT:
            hero = gamebook.wield(play, choice.actor, choice.weapon)
            play.update_fighter(hero.id, target=choice.target)
            play.set(declared=self.declared | {hero.id: play.roll(hero, ATTACK, "attack")})
            if play.state.prompts():
                if not hero.is_ally:
                    play.add_event(Notice("declared", hero.name))
                return
            _play_round(play)
        else:
            play.set(deciding=tuple(hero for hero in self.deciding if hero != choice.actor))
            land_blow(play, choice.actor, check=choice.action == Action.CHECK)
        if not play.state.deciding:
            gamebook.end_round(play, play.state.began_round)

    def resume_after_ruling(self, play: Play["StandardFight"]) -> None:
        """Drop any blow by or at a fighter whom a ruling took out, and stop waiting for them."""
        felled = {
            each.victim_id for each in play.events if isinstance(each, Wound) and not each.left
        }
        here = {fighter.id for fighter in self.fighters if not fighter.gone} - felled
        play.set(began_round=tuple(each for each in self.began_round if each not in felled))
        play.set(deciding=tuple(h for h in self.deciding if {h, self.fighter(h).target} <= here))
        if not (play.state.outcome() or play.state.prompts()):
            _play_round(play)
        elif not self.deciding:
            return
        if not play.state.deciding:
            gamebook.end_round(play, play.state.began_round)

    def prepare_to_end(self, play: Play["StandardFight"]) -> None:
        """Drop the blows that wait for a Strength check, and announce who fell this round."""
        if self.deciding:
            play.set(deciding=())
            gamebook.announce_falls(play, self.began_round)

    def can_hurt(self, attacker: GamebookFighter, victim: GamebookFighter) -> bool:
        if attacker.id in self.deciding:
            return True
        allies = 0 if attacker.on_party_side else len(self.standing(Side.FOES)) - 1
        weakest = min(arms.standard_skill.value for arms in victim.arms)
        can_pass = attacker.strength > CHECK.lowest
        for arms in attacker.arms:
            arms = arms.against(victim.name)
            best = ATTACK.highest + arms.standard_skill.value + allies
            damage = damage_after_check(arms.damage, passed=True) if can_pass else arms.damage
            if best > ATTACK.lowest + weakest and self.after_armour(damage, victim.reduction).value:
                return True
        return False

    def skill(self, fighter: GamebookFighter) -> Derived:
        """What a fighter adds to their roll (G16), with the bonus for foes who gang up (G17)."""
        skill = fighter.in_hand.against(self.fighter(fighter.target).name).standard_skill
        if fighter.modifier or fighter.story_parts:
            skill = skill.plus(*fighter.modifiers.parts)
        if fighter.on_party_side:
            return skill
        pack = [foe.id for foe in self.standing(Side.FOES) if foe.target == fighter.target]
        return skill.plus(Part("ganging up", pack.index(fighter.id)))

    def damage(
        self, attacker: GamebookFighter, victim: GamebookFighter, passed: bool | None
    ) -> Derived:
        """The damage of a hit: a Strength check scales it, and then armour comes off (G19).

        `passed` is None without a check.
        """
        damage = attacker.in_hand.against(victim.name).damage
        damage = damage if passed is None else damage_after_check(damage, passed=passed)
        return self.after_armour(damage, victim.reduction)

    def _round_prompt(self, hero: GamebookFighter) -> Prompt:
        foes = self.standing(Side.FOES)
        return Prompt(
            actor=hero.id,
            question=Question.ROUND,
            offers=(Offer(Action.FIGHT, "3 dice + Skill each; the higher total hits"),),
            targets=tuple(Pick(foe.id, foe.name) for foe in foes),
            target=usual_target(hero, foes, ()).id,
            weapons=gamebook.damage_picks(hero),
            weapon=hero.in_hand.key,
        )

    def _strength_prompt(self, hero: GamebookFighter) -> Prompt:
        foe = self.fighter(hero.target)
        plain, strong, weak = (self.damage(hero, foe, passed) for passed in (None, True, False))
        blind = gamebook.strength_offer(hero, "for half as much again, else half")
        return Prompt(
            actor=hero.id,
            question=Question.STRENGTH,
            opponent=foe.name,
            offers=(
                Offer(Action.STRIKE, f"{plain} damage", blind_hint="Your weapon's damage"),
                replace(
                    gamebook.strength_offer(hero, f"for {strong} damage, else {weak}"),
                    blind_hint=blind.hint,
                ),
            ),
        )


def damage_after_check(damage: Derived, *, passed: bool) -> Derived:
    """The damage × 1.5, rounded up, if the check passed, or else halved, rounded down (G19)."""
    half = (damage.value + 1) // 2
    return damage.plus(Part("Strength check", half if passed else -half))


def choose_targets(play: Play[StandardFight]) -> None:
    play.state = with_targets(play.state)


def with_targets(state: StandardFight) -> StandardFight:
    """The state with every standing fighter given a target who is standing too (G16, G30)."""
    heroes, foes = state.standing(Side.HEROES), state.standing(Side.FOES)
    if not (heroes and foes):
        return state
    aimed = {}
    for allies, others in ((heroes, foes), (foes, heroes)):
        for place, fighter in enumerate(allies):
            if (target := usual_target(fighter, others, allies).id) != fighter.target:
                allies[place] = aimed[fighter.id] = replace(fighter, target=target)
    return replace(state, fighters=tuple([aimed.get(each.id, each) for each in state.fighters]))


def hitters(aims: Mapping[K, K], totals: Mapping[K, int]) -> list[K]:
    """The fighters who beat their target. One total both attacks and defends (G17, G18)."""
    return [each for each, target in aims.items() if beats(totals[each], totals[target])]


def land_blow(play: Play[StandardFight], attacker_id: str, *, check: bool = False) -> None:
    """Wound the attacker's target.

    A hero makes a Strength check if `check` is true, and a foe whenever it can (G19).
    """
    attacker = play.state.fighter(attacker_id)
    victim = play.state.fighter(attacker.target)
    checks = check if attacker.on_party_side else attacker.strength > 0
    passed = gamebook.check_strength(play, attacker) if checks else None
    play.wound(victim.id, play.state.damage(attacker, victim, passed), attacker.name)
    if attacker.abilities:
        drains.after_hit(play, [attacker], victim.id)


def _play_round(play: Play[StandardFight]) -> None:
    play.begin_round()
    play.set(began_round=gamebook.standing_ids(play.state))
    choose_targets(play)
    hitting = _roll_attacks(play)
    play.set(declared={})
    for foe in hitting:
        if not foe.on_party_side:
            land_blow(play, foe.id)
    # With every hero down the fight is lost, and a Strength check could change nothing.
    fight_goes_on = play.state.players_stand
    for hero in hitting:
        if hero.on_party_side and hero.strength and fight_goes_on:
            play.set(deciding=(*play.state.deciding, hero.id))
        elif hero.on_party_side:
            land_blow(play, hero.id)


def _roll_attacks(play: Play[StandardFight]) -> list[GamebookFighter]:
    """Roll everyone's attack, and return the fighters who hit."""
    state = play.state
    fighters = [fighter for fighter in state.fighters if fighter.standing]
    totals = {
        fighter.id: Total(
            state.declared.get(fighter.id) or play.roll(fighter, ATTACK, "attack"),
            state.skill(fighter),
        )
        for fighter in fighters
    }
    values = {key: total.value for key, total in totals.items()}
    for each in fighters:
        target = state.fighter(each.target)
        play.add_event(
            Swing(each.name, each.on_party_side, totals[each.id], target.name, values[target.id])
        )
    aims = {each.id: each.target for each in fighters}
    return list(map(state.fighter, play.compare_all(hitters, aims, totals)))


SYSTEM = CombatSystem(
    game=Game.GAMEBOOK,
    state=StandardFight,
    events=(Swing,),
    foe_needs=("skill", "damage"),
    foe_may_have=("reduction",),
    hero_needs=("skill", "damage"),
    has_targets=True,
    odds_chain="rules.engine.odds.standard:StandardChain",
    odds_tactics="Fighters keep their weapon and target, then take the foes in order. "
    "No Strength checks, potions or escape.",
)
