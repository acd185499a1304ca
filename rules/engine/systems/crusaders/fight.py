"""C&K combat behind the interface that all systems share."""

from typing import ClassVar, Self

from msgspec.structs import replace

from rules.engine.encounters import CrusaderEncounter, check_size
from rules.engine.errors import RuleError
from rules.engine.fight.choices import Action, Choice, Prompt, Tactics
from rules.engine.fight.events import Notice, Outcome
from rules.engine.fight.state import Play, Side
from rules.engine.systems.crusaders import blows, prompts, turns
from rules.engine.systems.crusaders.events import Manner
from rules.engine.systems.crusaders.fighters import Alertness, CrusaderFighter, fighter_from_foe
from rules.engine.systems.crusaders.state import Blow, CrusadersState, after_penalty
from rules.engine.terms import Statistic


class CrusadersFight(CrusadersState, frozen=True, kw_only=True, tag="crusaders"):
    HABITS: ClassVar[tuple[str, ...]] = ("defence", "further")
    ENDINGS: ClassVar[tuple[Outcome, ...]] = (Outcome.SPARED, Outcome.FLED, Outcome.SURRENDERED)

    def with_foes(self, encounter: CrusaderEncounter) -> Self:
        """Add foes. They act with their side, which keeps its place in the order (C21)."""
        check_size(len(encounter.foes))
        named = zip(self.foe_names(encounter.names), encounter.foes, strict=True)
        foes = [fighter_from_foe(foe, fighter_id=key, name=name) for (key, name), foe in named]
        caught = [f for f in (*self.standing(Side.HEROES), *foes) if f.side == encounter.surprised]
        fighters = tuple(
            replace(f, alertness=Alertness.SURPRISED) if f in caught else f
            for f in (*self.fighters, *foes)
        )
        return replace(self, fighters=fighters)

    def begin(self, play: Play["CrusadersFight"]) -> None:
        turns.begin(play)

    def resume_after_ruling(self, play: Play["CrusadersFight"]) -> None:
        """Go on with the present turn, unless the actor or the target of their blow is out."""
        actor, blow = self.fighter(self.actor), self.blow
        if not actor.standing or (blow and not self.fighter(blow.target).standing):
            turns.next_actor(play)
        elif blow and not _has_defence(self, blow):
            _resolve_defence(play, blow, None)
        elif not blow and self.attacks_made and not prompts.further_prompt(self, actor):
            turns.next_actor(play)

    def prompts(self) -> tuple[Prompt, ...]:
        if self.blow:
            return (prompts.defence_prompt(self, self.blow),)
        fighter = self.fighter(self.actor)
        further = prompts.further_prompt(self, fighter) if self.attacks_made else None
        return (further or prompts.turn_prompt(self, fighter),)

    def suggest(self, prompt: Prompt, tactics: Tactics) -> Choice:
        return prompts.usual_choice(self, prompt, tactics)

    def resolve(self, play: Play["CrusadersFight"], choice: Choice) -> None:
        fighter = self.fighter(choice.actor)
        if self.blow:
            _resolve_defence(play, self.blow, prompts.DEFENCE_OF[choice.action])
        elif choice.action == Action.HOLD:
            if not self.attacks_made:
                play.update_fighter(fighter.id, weapon=choice.weapon)
                play.add_event(Notice("holds", fighter.name))
            turns.next_actor(play)
        elif choice.action == Action.CHASE:
            _chase(play, fighter, self.fighter(choice.target))
        else:
            _attack(play, fighter, choice)


def _chase(play: Play[CrusadersFight], fighter: CrusaderFighter, runner: CrusaderFighter) -> None:
    if runner not in play.state.chase_targets(fighter):
        raise RuleError(f"{runner.name} is not running away.")
    blows.chase(play, fighter, runner)
    turns.next_actor(play)


def _attack(play: Play[CrusadersFight], fighter: CrusaderFighter, choice: Choice) -> None:
    """Make an attack (C22), at −1D for a charge (C27) and for each one before it (C28)."""
    state = play.state
    attack = next(attack for attack in fighter.attacks if attack.key == choice.weapon)
    target = state.fighter(choice.target)
    charges = choice.action == Action.CHARGE
    if charges and not attack.close:
        raise RuleError(
            f"{attack.name} is a missile weapon. Charge with a close one or bare hands."
        )
    if target not in state.within_reach(fighter, attack):
        raise RuleError(f"{target.name} is running away. Shoot or give chase.")
    dice = after_penalty(attack, state.attacks_made + (1 if charges else 0))
    if dice is None:
        raise RuleError(f"That would leave {attack.name} less than 1D to roll.")
    if charges:
        manner = Manner.CHARGE
    elif state.attacks_made:
        manner = Manner.FURTHER
    else:
        manner = Manner.PLAIN
    play.update_fighter(fighter.id, target=target.id)
    play.set(attacks_made=state.attacks_made + 1)
    blow = blows.roll_attack(play, fighter, target, attack, dice, manner)
    if blow is None:
        turns.next_actor(play)
    elif _has_defence(play.state, blow):
        play.set(blow=blow)
    else:
        _resolve_defence(play, blow, None)


def _has_defence(state: CrusadersState, blow: Blow) -> bool:
    """Whether the target has a defence to choose.

    A foe never flees of its own accord, so Run/Flee alone gives it nothing to choose (C21).
    """
    hero = state.fighter(blow.target).on_party_side
    return any(hero or defence != Statistic.RUN for defence in state.defences(blow))


def _resolve_defence(play: Play[CrusadersFight], blow: Blow, defence: Statistic | None) -> None:
    """Settle a blow. The turn goes on only if it hit and the attacker can attack again (C28)."""
    play.set(blow=None)
    hit = blows.defend(play, blow, defence)
    if not (hit and prompts.further_prompt(play.state, play.state.fighter(blow.attacker))):
        turns.next_actor(play)
