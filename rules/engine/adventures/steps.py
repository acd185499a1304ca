"""The steps of a section. They run in order, and some pass over the `span` steps after them.

Editions store these values, so a new field needs a default and a class keeps its name.
"""

from msgspec import Struct

from rules.engine import recovery
from rules.engine.adventures.amounts import Amount
from rules.engine.adventures.conditions import Condition
from rules.engine.adventures.progress import Ending
from rules.engine.codes import DieCode
from rules.engine.encounters import Encounter
from rules.engine.fight.allies import Ally
from rules.engine.fight.story_rules import StoryRules
from rules.engine.terms import SystemName


class BaseStep(
    Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="step", tag=str.lower
):
    line: int = 0
    """Where it is written, for the steps that a problem can be about."""


# What the reader is shown.


class Text(BaseStep, frozen=True):
    pieces: tuple[str | int, ...]
    """Safe HTML. A number stands for the choice or suggestion that is so many steps further on."""


class Choice(BaseStep, frozen=True):
    """A way on. Its span is what taking it does, and ends in a `Turn`."""

    words: str
    """Safe HTML."""
    span: int
    needs: tuple[Condition, ...] = ()
    is_inline: bool = False
    is_once: bool = False
    is_secret: bool = False
    """Whether it is hidden while it is shut, whatever the reason."""
    is_dead: bool = False
    """Whether it leads to a section that is missing."""


class Suggestion(BaseStep, frozen=True):
    """A phrase or a stat block in the prose, which the reader may tap. Its span ends in `Stay`."""

    words: str
    """Safe HTML."""
    span: int
    is_inline: bool = True


class Offer(BaseStep, frozen=True):
    amount: Amount
    price: int = 0
    is_once: bool = True


class Shop(BaseStep, frozen=True):
    """The whole shop."""


class Answer(BaseStep, frozen=True):
    words: str
    target: str


# What only a refereed adventure has.


class Handout(BaseStep, frozen=True):
    title: str
    text: str
    """Markdown, with no link and no picture."""
    picture: str = ""
    """Its address."""


class Person(BaseStep, frozen=True):
    name: str
    known: str
    secret: str
    picture: str = ""
    foe: Ally | None = None


class Remark(BaseStep, frozen=True):
    """A comment in the text."""

    text: str


class Travel(BaseStep, frozen=True):
    days: int


# Where it stops for the reader.


class Test(BaseStep, frozen=True):
    __test__ = False  # pytest would collect it by its name.

    subject: str
    modifier: int = 0
    against: int | DieCode = 0
    resists: bool = False


class RollDice(BaseStep, frozen=True):
    code: DieCode


class Fight(BaseStep, frozen=True):
    encounter: Encounter
    is_optional: bool = False
    """Whether it was found in the prose, so that the reader judges how it may end."""


class Go(BaseStep, frozen=True):
    target: str
    is_dead: bool = False


# What changes the character or the play.


class Gain(BaseStep, frozen=True):
    amount: Amount


class Lose(BaseStep, frozen=True):
    amount: Amount


class Note(BaseStep, frozen=True):
    """Add `change` to a counter, or else set it to `value`. With neither, note a codeword."""

    codeword: str
    change: int = 0
    value: int | None = None


class Curse(BaseStep, frozen=True):
    curse: recovery.Curse


class Afflict(BaseStep, frozen=True):
    condition: str


class Cure(BaseStep, frozen=True):
    name: str


class Wait(BaseStep, frozen=True):
    hours: int
    resting: bool = False


class Eat(BaseStep, frozen=True):
    pass


class NewLevel(BaseStep, frozen=True):
    pass


class Combat(BaseStep, frozen=True):
    rules: StoryRules = StoryRules()
    system: SystemName | None = None
    allies: tuple[Ally, ...] = ()


class End(BaseStep, frozen=True):
    ending: Ending


# What decides which step is next.


class If(BaseStep, frozen=True):
    condition: Condition
    span: int


class Once(BaseStep, frozen=True):
    span: int


class Skip(BaseStep, frozen=True):
    span: int


class Turn(BaseStep, frozen=True):
    target: str


class Stay(BaseStep, frozen=True):
    pass


Shown = Text | Choice | Suggestion | Offer | Shop | Answer
Stop = Test | RollDice | Fight | Go
Happening = Gain | Lose | Note | Curse | Afflict | Cure | Wait | Eat | NewLevel | Combat | End
Refereed = Handout | Person | Remark | Travel
Step = Shown | Refereed | Stop | Happening | If | Once | Skip | Turn | Stay
