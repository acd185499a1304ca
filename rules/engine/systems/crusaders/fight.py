"""C&K combat behind the interface that all systems share."""

from typing import ClassVar, Self

from msgspec.structs import replace

from rules.engine.encounters import CrusaderEncounter, check_size
from rules.engine.errors import RuleError
from rules.engine.fight.choices import Action, Choice, Prompt, Tactics
from rules.engine.fight.events import Notice, Outcome
from rules.engine.fight.fighter import Side
from rules.engine.fight.state import Play
from rules.engine.systems.crusaders import aids, blows, conditions, flow, powers, prompts, turns
from rules.engine.systems.crusaders.events import Manner, UsesPower
from rules.engine.systems.crusaders.fighters import (
    Alertness,
    CrusaderFighter,
    attack_from,
    fighter_from_foe,
)
from rules.engine.systems.crusaders.state import CrusadersState, Demand, after_penalty


class CrusadersFight(CrusadersState, frozen=True, kw_only=True, tag="crusaders"):
    HABITS: ClassVar[tuple[str, ...]] = ("defence", "further")
    ENDINGS: ClassVar[tuple[Outcome, ...]] = (Outcome.SPARED, Outcome.FLED, Outcome.SURRENDERED)
    OWN_ENDINGS: ClassVar[tuple[Outcome, ...]] = (Outcome.SURRENDERED,)

    @property
    def rounds_done(self) -> int:
        return max(0, self.round - 1)

    @property
    def is_mid_blow(self) -> bool:
        return bool(self.blow)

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

    def with_surprise(self, side: Side) -> Self:
        fighters = (
            replace(each, alertness=Alertness.SURPRISED) if each.side == side else each
            for each in self.fighters
        )
        return replace(self, fighters=tuple(fighters))

    def begin(self, play: Play["CrusadersFight"]) -> None:
        turns.begin_round(play)
        flow.carry_on(play)

    def resume_after_ruling(self, play: Play["CrusadersFight"]) -> None:
        """Go on with the present turn, unless the ruling has ended it."""
        flow.carry_on(play)

    def prompts(self) -> tuple[Prompt, ...]:
        if self.demands:
            return (prompts.counter_roll_prompt(self, self.demands[0]),)
        if self.blow:
            prompt = prompts.defence_prompt(self, self.blow)
        else:
            fighter = self.fighter(self.actor)
            further = prompts.further_prompt(self, fighter) if self.attacks_made else None
            prompt = further or prompts.turn_prompt(self, fighter)
        return (
            replace(prompt, compelled=True) if self.fighter(prompt.actor).is_charmed else prompt,
        )

    def suggest(self, prompt: Prompt, tactics: Tactics) -> Choice:
        return prompts.usual_choice(self, prompt, tactics)

    def resolve(self, play: Play["CrusadersFight"], choice: Choice) -> None:
        if self.demands:
            conditions.make_counter_roll(play)
        elif self.blow:
            flow.meet_blow(play, prompts.DEFENCE_OF[choice.action])
        else:
            _act(play, self.fighter(choice.actor), choice)
            play.set(turn_is_over=True)
        flow.carry_on(play)


def _act(play: Play[CrusadersFight], fighter: CrusaderFighter, choice: Choice) -> None:
    match choice.action:
        case Action.HOLD:
            if not play.state.attacks_made:
                play.update_fighter(fighter.id, weapon=choice.weapon)
                play.add_event(Notice("holds", fighter.name))
        case Action.CHASE:
            _chase(play, fighter, play.state.fighter(choice.target))
        case Action.USE if fighter.is_player:
            aids.use_aid(play, fighter, choice.use, choice.target)
        case Action.USE:
            _use_power(play, fighter, choice)
        case _:
            _attack(play, fighter, choice)


def _chase(play: Play[CrusadersFight], fighter: CrusaderFighter, runner: CrusaderFighter) -> None:
    if runner not in play.state.chase_targets(fighter):
        raise RuleError(f"{runner.name} is not running away.")
    blows.chase(play, fighter, runner)


def _attack(play: Play[CrusadersFight], fighter: CrusaderFighter, choice: Choice) -> None:
    """Make an attack (C22), at −1D for a charge (C27) and for each one before it (C28)."""
    state = play.state
    attack = next(attack for attack in fighter.usable if attack.key == choice.weapon)
    target = state.fighter(choice.target)
    charges = choice.action == Action.CHARGE
    if charges and not attack.close:
        raise RuleError(
            f"{attack.name} is a missile weapon. Charge with a close one or bare hands."
        )
    if charges and attack.on_all:
        raise RuleError(f"{attack.name} is an attack on all, so it cannot be a charge.")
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
    flow.strike(play, fighter, target, attack, dice, manner)


def _use_power(play: Play[CrusadersFight], fighter: CrusaderFighter, choice: Choice) -> None:
    """Use a power, which is met by a defence or else by a counter-roll (C35-C37)."""
    state, place = play.state, int(choice.use.removeprefix(powers.PREFIX))
    power = fighter.abilities.powers[place]
    reached = powers.targets_of(state, fighter, power)
    targets = reached if power.on_all else [state.fighter(choice.target)]
    used = dict(fighter.powers_used) | {place: state.round}
    play.update_fighter(fighter.id, powers_used=tuple(sorted(used.items())))
    if not power.on_all:
        play.update_fighter(fighter.id, target=choice.target)
    play.add_event(UsesPower(fighter.name, power.name, "" if power.on_all else targets[0].name))
    if power.roll:
        attack = fighter.as_rolled(attack_from(power, choice.use))
        flow.strike(play, fighter, targets[0], attack, attack.roll, Manner.POWER)
    elif power.counter:
        for target in targets:
            waiting = Demand(
                target=target.id,
                cause=power.name,
                counter=power.counter,
                attacker=fighter.id,
                damage=power.damage,
                condition=power.condition,
            )
            conditions.demand(play, waiting)
