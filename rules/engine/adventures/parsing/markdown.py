"""The Markdown that adventures are written in: CommonMark and tables, without HTML."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

DIRECTIVE_TOKEN = "directive"
_OPENS_DIRECTIVE = re.compile(r"\s*@\s?[^\W\d]")


def _directive_rule(state: StateBlock, line: int, end: int, is_only_asked: bool) -> bool:
    """Make a token of a line that starts with `@`. It ends the paragraph above it."""
    text = state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]
    if not _OPENS_DIRECTIVE.match(text):
        return False
    if not is_only_asked:
        token = state.push(DIRECTIVE_TOKEN, "", 0)
        token.content, token.map, state.line = text.strip(), [line, line + 1], line + 1
    return True


# Indented prose is not code, a rule under a paragraph makes no heading, and `[12]: …` is prose.
MARKDOWN = (
    MarkdownIt("commonmark", {"html": False, "xhtmlOut": False})
    .enable(["table", "strikethrough"])
    .disable(["code", "lheading", "reference", "autolink", "html_block", "html_inline"])
)
MARKDOWN.block.ruler.before(
    "table", DIRECTIVE_TOKEN, _directive_rule, {"alt": ["paragraph", "blockquote", "list"]}
)


def top_blocks(lines: list[str]) -> list[list[Token]]:
    """The tokens of each top-level block. Their inline text is not parsed yet."""
    tokens: list[Token] = []
    MARKDOWN.block.parse("\n".join(lines) + "\n", MARKDOWN, {}, tokens)
    blocks: list[list[Token]] = []
    for token in tokens:
        if token.level == 0 and token.nesting >= 0:
            blocks.append([])
        blocks[-1].append(token)
    return blocks


def paragraph(text: str, index: int) -> list[Token]:
    """The tokens of a paragraph that is on the line with that index."""
    inline = Token("inline", "", 0, map=[index, index + 1], content=text)
    return [Token("paragraph_open", "p", 1), inline, Token("paragraph_close", "p", -1)]


def parse_inline(text: str) -> list[Token]:
    return MARKDOWN.parseInline(text)[0].children or []


def render(tokens: list[Token]) -> str:
    html: str = MARKDOWN.renderer.render(tokens, MARKDOWN.options, {})
    return html


def render_inline(children: list[Token]) -> str:
    return render([Token("inline", "", 0, children=children)]).strip()


def plain_text(children: list[Token]) -> str:
    words = (" " if each.type.endswith("break") else each.content for each in children)
    return " ".join("".join(words).split())
