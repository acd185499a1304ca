"""What a foe can do beyond its plain attack (C35-C39, G33)."""

from msgspec import Struct

from rules.engine.codes import DieCode
from rules.engine.terms import Score, Source, Statistic, Term
from rules.engine.words import counted, listed

MAX_TURNS = 20


class State(Term):
    """The conditions that have a rule (C38). Any other name is a label."""

    AFRAID = "afraid"
    STUNNED = "stunned"
    ASLEEP = "asleep"
    POISONED = "poisoned"
    CHARMED = "charmed"


class CounterRoll(Struct, frozen=True):
    """The counter-roll that a power calls for (C37). Its kind is one of `RESISTED`."""

    kind: str
    difficulty: int


class Condition(Struct, frozen=True):
    """A condition in a C&K fight (C38)."""

    name: str
    turns: int | None = None
    """How many of its bearer's turns are left; None if it lasts for the fight."""
    points: int = 0
    """What poison takes at the start of each turn."""
    repeat: CounterRoll | None = None
    """The counter-roll that ends a charm."""
    kept: bool = False
    """Whether the referee has ruled that it stays on the sheet after the fight."""

    def __str__(self) -> str:
        return f"{self.name} {self.points}" if self.points else self.name

    def is_state(self, *states: State) -> bool:
        return self.name.lower() in states

    @property
    def duration(self) -> str:
        return f"for {counted(self.turns, 'turn')}" if self.turns else "for the fight"


class Ability(Struct, frozen=True, kw_only=True):
    """A further attack or, if it names its source, a power (C35)."""

    name: str
    source: Source | None = None
    style: Statistic | None = None
    roll: DieCode | None = None
    damage: DieCode | None = None
    iron: bool = False
    on_all: bool = False
    counter: CounterRoll | None = None
    condition: Condition | None = None
    once: bool = False
    every: int = 0
    """The rounds from one use to the next; 0 if there is no such limit."""

    def __str__(self) -> str:
        """The line that a stat block has for it."""
        counter, condition = self.counter, self.condition
        parts = (
            f"Power: {self.title}" if self.source else f"Attack: {self.name}",
            self.style and f"{self.style.label} {self.roll}",
            self.damage and f"Damage {self.damage}",
            self.iron and "iron",
            self.on_all and "all",
            counter and f"resist {counter.kind} {counter.difficulty}",
            condition and f"{str(condition).lower()} {condition.duration}",
            self.once and "once",
            self.every and f"every {counted(self.every, 'round')}",
        )
        return ", ".join(str(part) for part in parts if part)

    @property
    def title(self) -> str:
        return f"{self.name} ({self.source})" if self.source else self.name

    @property
    def in_words(self) -> str:
        sentences = [f"{self.title}:"]
        if self.style:
            whom = "every opponent" if self.on_all else "one opponent"
            harm = f", for {self.damage} damage" if self.damage else ""
            sentences.append(f"attacks {whom} with {self.style.label} {self.roll}{harm}.")
        if self.counter or self.condition:
            sentences.append(self._effect_in_words)
        if self.once or self.every:
            sentences.append("Once a fight." if self.once else f"Once in {self.every} rounds.")
        return " ".join(sentences)

    @property
    def _effect_in_words(self) -> str:
        results = [f"takes {self.damage} damage"] if self.damage and not self.style else []
        if condition := self.condition:
            label = "" if condition.is_state(*State) else ", which is only a label"
            results.append(f"is {str(condition).lower()} {condition.duration}{label}")
        who = "Whoever is hit" if self.style else f"{'every' if self.on_all else 'one'} opponent"
        if counter := self.counter:
            roll = f"must beat {counter.difficulty} on a counter-roll against {counter.kind}"
            return f"{who} {roll}, or {listed(results)}."
        return f"{who} {listed(results)}."


class Drain(Struct, frozen=True):
    """Points of a Gamebook score that a hit takes (G33)."""

    score: Score
    points: int


class Abilities(Struct, frozen=True, kw_only=True):
    """All of one foe's. Only `regains` is common to both games."""

    attacks: tuple[Ability, ...] = ()
    powers: tuple[Ability, ...] = ()
    regains: int = 0
    never_yields: bool = False
    drains: tuple[Drain, ...] = ()
    gives: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return self != Abilities()

    @property
    def can_act(self) -> bool:
        """Whether they give a foe something to do with its turn."""
        return bool(self.attacks or self.powers)

    @property
    def lines(self) -> list[str]:
        """The lines that a stat block has for them."""
        return [
            *map(str, (*self.attacks, *self.powers)),
            *(f"Drains {drain.points} {drain.score.label}" for drain in self.drains),
            *(f"Gives {name}" for name in self.gives),
            *([f"Regains {self.regains}"] if self.regains else []),
            *(["Never yields"] if self.never_yields else []),
        ]

    @property
    def names(self) -> list[str]:
        """A word or two for each."""
        named = (*self.attacks, *self.powers)
        return [*(ability.name for ability in named), *self.lines[len(named) :]]

    @property
    def in_words(self) -> list[str]:
        until = {Score.SKILL: ", until that is cured"}
        return [
            *(ability.in_words for ability in (*self.attacks, *self.powers)),
            *(
                f"Its hit drains {drain.points} {drain.score.label}{until.get(drain.score, '')}."
                for drain in self.drains
            ),
            *(f"Its hit gives the condition {name}." for name in self.gives),
            *([f"It regains {self.regains} each round while it stands."] if self.regains else []),
            *(["It never yields."] if self.never_yields else []),
        ]
