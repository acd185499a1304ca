"""Turns prose into safe HTML, with its links as choices and its phrases as suggestions."""

import re
from html import escape
from urllib.parse import unquote

from markdown_it.token import Token

from rules.engine.adventures import steps
from rules.engine.adventures.parsing import markdown, suggestions
from rules.engine.adventures.parsing.context import Context
from rules.engine.adventures.parsing.links import with_markdown_links
from rules.engine.adventures.parsing.source import Part
from rules.engine.adventures.steps import Step
from rules.engine.errors import RuleError
from rules.engine.words import shortened

MARK = "\0"
"""Sets off a step's offset in rendered HTML. No text has it: the source's are taken out."""
_OTHER_SITE = re.compile(r"[a-z][a-z0-9+.-]*:|//|www\.", re.IGNORECASE)
_ONLY_A_LINK = re.compile(r"[\s*_]*\[(?!!)[^\[\]]*\]\([^()]*\)[\s*_.!]*")


def links_in(text: str) -> list[str]:
    """The address of each link to a section."""
    children = markdown.parse_inline(with_markdown_links(text))
    addresses = (_address(token) for token in children if token.type == "link_open")
    return [address for address in addresses if not _OTHER_SITE.match(address)]


def is_only_a_link(text: str) -> bool:
    return bool(_ONLY_A_LINK.fullmatch(with_markdown_links(text))) and len(links_in(text)) == 1


def _address(token: Token, name: str = "href") -> str:
    return unquote(str(token.attrs.get(name, ""))).replace(MARK, "")


def _html(text: str) -> Token:
    return Token("html_inline", "", 0, content=text)


class Prose:
    """Renders the prose of one section, or of the introduction."""

    def __init__(self, context: Context, part: Part, *, suggests: bool = False) -> None:
        self.context, self.part, self.suggests = context, part, suggests
        self._after: list[Step] = []

    def read_block(self, tokens: list[Token]) -> list[Step]:
        """A block as a `Text`, followed by the steps of its links and suggestions."""
        self._after = []
        for token in tokens:
            if token.type == "inline":
                self.context.findings.line = self.part.number_of((token.map or [0])[0])
                text = with_markdown_links(token.content)
                text = suggestions.with_suggestions(text) if self.suggests else text
                token.children = self._converted(markdown.parse_inline(text), flat=False)
            elif token.type.startswith("heading"):
                token.tag = "h2"
            # The content security policy allows no inline style, which a table's cells would have.
            token.attrs.pop("style", None)
        pieces = markdown.render(tokens).split(MARK)
        both = (int(piece) if place % 2 else piece for place, piece in enumerate(pieces))
        return [steps.Text(tuple(both)), *self._after]

    def has_suggestion(self, text: str) -> bool:
        linked = with_markdown_links(text)
        return self.suggests and suggestions.with_suggestions(linked) != linked

    def read_choice(self, text: str) -> tuple[str, str, bool]:
        """A text with one link as a choice's words, its target, and whether that is missing."""
        (address,) = links_in(text)
        children = self._converted(markdown.parse_inline(with_markdown_links(text)), flat=True)
        words = markdown.render_inline(children)
        return f"Turn to {words}" if words.isdecimal() else words, *self._link(address)

    def read_plain(self, tokens: list[Token]) -> str:
        """A block as HTML in which a link is only its words."""
        text, *after = self.read_block(tokens)
        assert isinstance(text, steps.Text)
        words = (
            getattr(after[each - 1], "words", "") if isinstance(each, int) else each
            for each in text.pieces
        )
        return "".join(words)

    def _converted(self, children: list[Token], *, flat: bool) -> list[Token]:
        done: list[Token] = []
        opened, address = 0, ""
        for token in children:
            if token.type == "link_open":
                opened, address = len(done), _address(token)
            elif token.type == "link_close":
                done[opened:] = self._in_place_of_link(address, done[opened:], flat=flat)
            elif token.type == "image":
                done.append(self._picture(token))
            else:
                self.context.findings.line += not flat and token.type.endswith("break")
                done.append(token)
        return done

    def _in_place_of_link(self, address: str, inside: list[Token], *, flat: bool) -> list[Token]:
        if address == suggestions.ADDRESS:
            step = None if flat else suggestions.step_for(markdown.plain_text(inside), self.context)
            if step is None:
                return inside
            return self._marked(
                steps.Suggestion(markdown.render_inline(inside), 2), step, steps.Stay()
            )
        if _OTHER_SITE.match(address):
            return [*inside, Token("text", "", 0, content=f" ({address})")]
        if flat:
            return inside
        target, is_dead = self._link(address)
        words = markdown.render_inline(inside) or escape(target)
        return self._marked(
            steps.Choice(
                words, 1, is_inline=True, is_dead=is_dead, line=self.context.findings.line
            ),
            steps.Turn(target),
        )

    def _marked(self, *more: Step) -> list[Token]:
        """Add steps after the text, and return what stands for the first of them in it."""
        mark = _html(f"{MARK}{len(self._after) + 1}{MARK}")
        self._after += more
        return [mark]

    def _link(self, address: str) -> tuple[str, bool]:
        if not address.startswith("#"):
            raise RuleError(
                f"A link to a section has a # before its name: (#{shortened(address)})."
            )
        return self.context.link(address)

    def _picture(self, token: Token) -> Token:
        path, alt = _address(token, "src"), markdown.plain_text(token.children or [])
        picture = None if _OTHER_SITE.match(path) else self.context.find_picture(path)
        if picture is None:
            self.context.findings.note(f"The picture “{shortened(path, 80)}” is not in the file.")
            return Token("text", "", 0, content=alt)
        url, width, height = picture
        return _html(
            f'<img src="{escape(url)}" alt="{escape(alt)}" width="{width}" height="{height}">'
        )
