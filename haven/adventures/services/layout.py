"""Lays out what a reader may see of their section. Nothing else reaches a template."""

from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString

from rules.engine.adventures import steps
from rules.engine.adventures.amounts import Amount
from rules.engine.adventures.playing import Playing
from rules.engine.adventures.progress import Report


class Button(NamedTuple):
    step: int
    words: SafeString
    shut: str = ""
    """Why it cannot be taken."""
    is_fight: bool = False


class Ware(NamedTuple):
    step: int
    amount: Amount
    price: int
    shut: str
    is_taken: bool
    owned: int


@dataclass
class Layout:
    """The page from the top. Each block is a kind, with its text, report, buttons or wares."""

    blocks: list[tuple[str, object]] = field(default_factory=list)
    choices: list[Button] = field(default_factory=list)
    """Those that end the page: the links of the prose, and any list that no text follows.

    The open ones come first.
    """
    asks: bool = False
    """Whether an answer can be typed."""
    has_way_on: bool = False


def lay_out(playing: Playing) -> Layout:
    layout, listed, inline = Layout(), list[Button](), list[Button]()
    for line in playing.page.lines:
        if isinstance(line, Report):
            layout.blocks.append(("report", line))
            continue
        match step := playing.section.steps[line]:
            case steps.Text():
                if listed:
                    layout.blocks.append(("choices", listed))
                    listed = []
                layout.blocks.append(("text", _text(playing, line, step)))
            case steps.Choice() if (shut := playing.why_shut(line)) is not None:
                (inline if step.is_inline else listed).append(_choice(line, step, shut))
            case steps.Suggestion(is_inline=False) if playing.why_shut(line) == "":
                inline.insert(0, Button(line, SafeString(step.words), is_fight=True))
            case steps.Offer() if not playing.is_over:
                layout.blocks.append(("ware", _ware(playing, line, step)))
            case steps.Shop() if not playing.is_over:
                layout.blocks.append(("shop", None))
            case steps.Answer():
                layout.asks = playing.can_choose
    layout.choices = sorted(inline + listed, key=lambda button: bool(button.shut))
    is_open = (playing.why_shut(index) == "" for index, _ in playing.shown(steps.Choice))
    layout.has_way_on = layout.asks or playing.may_turn_anywhere or any(is_open)
    return layout


def _choice(index: int, choice: steps.Choice, shut: str) -> Button:
    words = f"Turn to {choice.words}" if choice.words.isdecimal() else choice.words
    return Button(index, SafeString(words[:1].upper() + words[1:]), shut)


def _ware(playing: Playing, index: int, offer: steps.Offer) -> Ware:
    owned = playing.adventurer.holding(offer.amount) if offer.amount.item else 0
    shut = playing.why_shut(index) or ""
    return Ware(index, offer.amount, offer.price, shut, playing.is_done(index), owned)


def _text(playing: Playing, index: int, text: steps.Text) -> SafeString:
    return SafeString(
        "".join(
            piece if isinstance(piece, str) else _in_prose(playing, index + piece)
            for piece in text.pieces
        )
    )


def _in_prose(playing: Playing, index: int) -> str:
    """A link or a suggestion. A link is the label of its button, and so wraps as text does."""
    step = playing.section.steps[index]
    assert isinstance(step, steps.Choice | steps.Suggestion)
    words = SafeString(step.words)
    if playing.why_shut(index) != "":
        is_used = index in playing.page.tapped
        return format_html('<span class="tapped">{}</span>', words) if is_used else words
    if isinstance(step, steps.Choice):
        return format_html('<label for="step-{}">{}</label>', index, words)
    return format_html('<button class="phrase" name="step" value="{}">{}</button>', index, words)
