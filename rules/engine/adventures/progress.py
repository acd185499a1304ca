"""Where a reader has got to. These values are stored, and bookmarked with the character."""

from msgspec import Struct

from rules.engine.dice import Roll
from rules.engine.terms import Term


class Ending(Term):
    WON = "won", "You have won"
    LOST = "lost", "Your adventure ends here"
    OVER = "over", "The end"
    """An ending in a book that does not say which of them win."""


class Result(Term):
    """How a test or a fight went, as a condition names it."""

    PASSED = "passed"
    FAILED = "failed"
    WON = "won"
    SPARED = "spared"
    ESCAPED = "escaped"
    UNFINISHED = "unfinished"
    DEFEATED = "defeated"


class Tone(Term):
    GOOD = "good"
    BAD = "bad"
    PLAIN = "plain"


class Report(Struct, frozen=True, omit_defaults=True):
    """What a directive did, with its dice."""

    text: str
    tone: Tone = Tone.PLAIN
    rolls: tuple[Roll, ...] = ()


class Page(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The section that the reader is in, as far as they have been let into it."""

    section: str
    lines: tuple[int | Report, ...] = ()
    """In order, the steps that have been shown, by their index, and what the others did."""
    waiting: int | None = None
    """The index of the roll, test, fight or `@go` at which it has stopped."""
    is_tied: bool = False
    test: Result | None = None
    rolled: int | None = None
    fight: Result | None = None
    tapped: tuple[int, ...] = ()
    """The suggestions that have been used on this visit."""
    has_shop: bool = False
    ending: Ending | None = None


class Memory(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a play carries from one section to the next. A step's key is `section:index`."""

    codewords: dict[str, int] = {}
    counters: tuple[str, ...] = ()
    """The codewords that have been given a number, and so are shown with it."""
    visited: tuple[str, ...] = ()
    """Of the sections that a condition asks about, those that the reader has been in and left."""
    done: tuple[str, ...] = ()
    """The keys of the steps that happen once, and have."""
    next_fight: tuple[str, ...] = ()
    """The keys of the `@combat` steps since the last fight."""
    stand_ins: dict[str, str] = {}
    """What the reader chose to test in place of each attribute that the game lacks."""
