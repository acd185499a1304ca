"""The prompts that a fighter is given, and the choices that answer them."""

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.errors import RuleError
from rules.engine.terms import Term


class Question(Term):
    ROUND = "round"
    STRENGTH = "strength"
    TURN = "turn"
    FURTHER = "further"
    DEFENCE = "defence"
    COUNTER_ROLL = "counter_roll"


class Controller(Term):
    """Who makes a fighter's choices, whichever side the fighter is on."""

    PLAYER = "player"
    REFEREE = "referee"
    HAVEN = "haven"


class Action(Term):
    FIGHT = "fight", "Roll the round"
    CHECK = "check", "Strength check"
    STRIKE = "strike", "Plain blow"
    ATTACK = "attack"
    CHARGE = "charge"
    CHASE = "chase"
    HOLD = "hold", "End turn"
    DODGE = "dodge"
    PARRY = "parry"
    FLEE = "flee"
    RESIST = "resist"
    USE = "use"


class Choice(Struct, frozen=True):
    """An answer to a prompt. A blank target or weapon means the prompt's current one."""

    actor: str
    action: Action
    target: str = ""
    weapon: str = ""
    use: str = ""
    """With `Action.USE`, the key of the power, gift or supply."""


class Offer(Struct, frozen=True):
    """An action that a prompt lists."""

    action: Action
    hint: str = ""
    barred: str = ""
    """Why it cannot be chosen now; blank if it can."""
    blind_hint: str = ""
    """Shown in place of `hint` when that would give away a foe's hidden numbers."""


class Pick(Struct, frozen=True):
    """A target or a weapon on offer."""

    key: str
    name: str
    hint: str = ""
    barred: str = ""


class Use(Struct, frozen=True):
    """A power, gift or supply that a fighter could spend their turn on."""

    key: str
    name: str
    hint: str = ""
    barred: str = ""
    targets: tuple[Pick, ...] = ()
    """Whom it can be used on, with the usual one first; empty if it needs nobody."""


class Prompt(Struct, frozen=True, kw_only=True):
    actor: str
    question: Question
    offers: tuple[Offer, ...]
    targets: tuple[Pick, ...] = ()
    weapons: tuple[Pick, ...] = ()
    target: str = ""
    weapon: str = ""
    opponent: str = ""
    """The name of whoever the question is about."""
    threat: int | None = None
    """The attack total that a defence has to match, or a counter-roll's difficulty."""
    uses: tuple[Use, ...] = ()
    compelled: bool = False
    """Whether the fighter is charmed, so that whoever plays the foes answers (C38)."""

    @property
    def actions(self) -> list[Action]:
        return [offer.action for offer in self.offers if not offer.barred]

    def complete(self, choice: Choice) -> Choice:
        """Return the choice with its blanks filled in, or raise `RuleError` if it is not legal."""
        if choice.action == Action.USE:
            return self._complete_use(choice)
        offer = next((offer for offer in self.offers if offer.action == choice.action), None)
        if offer is None:
            raise RuleError(f"“{choice.action.label}” is not a choice just now.")
        if offer.barred:
            raise RuleError(offer.barred)
        target = _picked(self.targets, choice.target, self.target, "target")
        weapon = _picked(self.weapons, choice.weapon, self.weapon, "weapon")
        return Choice(choice.actor, choice.action, target, weapon)

    def _complete_use(self, choice: Choice) -> Choice:
        use = next((use for use in self.uses if use.key == choice.use), None)
        if use is None:
            raise RuleError("That cannot be used just now.")
        if use.barred:
            raise RuleError(f"{use.name}: {use.barred}")
        target = use.targets and _picked(use.targets, choice.target, use.targets[0].key, "target")
        return Choice(choice.actor, choice.action, target or "", use=use.key)


def _picked(picks: tuple[Pick, ...], key: str, current: str, noun: str) -> str:
    if not key or key == current:
        return current
    pick = next((pick for pick in picks if pick.key == key), None)
    if pick is None:
        raise RuleError(f"That {noun} cannot be chosen just now.")
    if pick.barred:
        raise RuleError(f"{pick.name}: {pick.barred}")
    return key


class StrengthHabit(Term):
    ASK = "ask", "Ask me"
    NEVER = "never"
    WISE = "wise", "When it is likely to help"
    ALWAYS = "always"


class DefenceHabit(Term):
    ASK = "ask", "Ask me"
    BEST = "best", "Parry if it is as good as dodging"
    DODGE = "dodge", "Always dodge"
    PARRY = "parry", "Parry whenever I can"
    FLEE = "flee", "Try to flee"


class FurtherHabit(Term):
    ASK = "ask", "Ask me"
    ALWAYS = "always", "Keep attacking until I miss"
    NEVER = "never", "One attack a turn"


class RoundHabit(Term):
    ASK = "ask", "Ask me"
    ATTACK = "attack", "Attack without asking"


class Tactics(Struct, frozen=True, kw_only=True):
    """A fighter's standing choices.

    Where one says to ask but nobody is asked, the fighter does as a foe would (C21).
    """

    rounds: RoundHabit = RoundHabit.ASK
    strength: StrengthHabit = StrengthHabit.ASK
    defence: DefenceHabit = DefenceHabit.ASK
    further: FurtherHabit = FurtherHabit.ASK

    @property
    def carried_over(self) -> "Tactics":
        """The tactics for the next fight. Fleeing and attacking unasked must be chosen anew."""
        defence = DefenceHabit.ASK if self.defence == DefenceHabit.FLEE else self.defence
        return replace(self, defence=defence, rounds=RoundHabit.ASK)

    def settles(self, question: Question) -> bool:
        """Whether a standing choice answers this question, so that the player is not asked."""
        return {
            Question.STRENGTH: self.strength != StrengthHabit.ASK,
            Question.DEFENCE: self.defence != DefenceHabit.ASK,
            Question.COUNTER_ROLL: self.defence != DefenceHabit.ASK,
            Question.FURTHER: self.further != FurtherHabit.ASK,
        }.get(question, self.rounds != RoundHabit.ASK)
