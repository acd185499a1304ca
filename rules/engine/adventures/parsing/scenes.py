"""Reads what only a refereed adventure has: people, handouts and comments."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator

from markdown_it.token import Token
from msgspec.structs import replace

from rules.engine.adventures import steps
from rules.engine.adventures.parsing.context import Context
from rules.engine.adventures.parsing.foes import Foes
from rules.engine.adventures.parsing.names import as_name
from rules.engine.adventures.parsing.source import LineError, Part, comments_in
from rules.engine.errors import RuleError
from rules.engine.fight.allies import Ally
from rules.engine.stat_blocks.abilities import OPENING, TRAIT
from rules.engine.stat_blocks.tokens import LABEL
from rules.engine.words import folded, shortened

MAX_TEXT = 5000
_KINDS = re.compile(r"(?i)@?(?:(?P<handout>hand-?outs?)|persons?|people)\b[\s:]*(?P<name>.*)")
_PICTURE = re.compile(r"!\[[^\[\]]*\]\(<?([^()<>]+)>?\)")
_LINK = re.compile(r"\[([^\[\]]*)\]\(#[^()]*\)")
_NUMBERS = re.compile(rf"(?i)(?:[^:.]{{1,80}}: )?{LABEL}\W{{0,3}}[0-9]")
_ABILITY = re.compile(rf"(?i){OPENING}|{TRAIT}\W*\Z")
_ABILITY_WITHIN = re.compile(rf"(?i)(?:\A|[,;.] ?)(?:{OPENING}|{TRAIT})")


def is_scene_block(token: Token) -> bool:
    return token.type == "fence" and bool(_KINDS.fullmatch(token.info.strip()))


def read_scene_block(token: Token, context: Context) -> steps.Handout | steps.Person:
    found = _KINDS.fullmatch(token.info.strip())
    assert found
    if not context.head.is_refereed:
        raise RuleError("People and handouts need a referee. Put “play: refereed” under the title.")
    if not found["name"]:
        raise RuleError("Put a name on the block's first line, such as ```person Odo.")
    name, (text, picture) = as_name(found["name"]), _without_picture(token.content, context)
    if len(text) > MAX_TEXT:
        raise RuleError(f"A person or a handout has at most {MAX_TEXT:,} characters.")
    if text or picture:
        described = (bool(found["handout"]), folded(name))
        if context.described.setdefault(described, context.findings.line) != context.findings.line:
            raise RuleError(
                f"{name} is described twice, first on line {context.described[described]}. "
                "Give this one another name, or leave its block empty to mean the same."
            )
    if found["handout"]:
        return steps.Handout(name, text, picture)
    lines = text.split("\n")
    known = [line.lstrip()[1:].strip() for line in lines if line.lstrip().startswith(">")]
    others = "\n".join(line for line in lines if not line.lstrip().startswith(">"))
    secret, foe = split_statistics(name, others, context.foes)
    return steps.Person(name, "\n".join(known).strip(), secret, picture, foe)


def require_plain_passage(block: list[Token], part: Part) -> None:
    """Markdown takes a line right under a quotation as part of it, and players would be sent it."""
    start, end = block[0].map or (0, 0)
    for index, line in enumerate(part.lines[start:end], start):
        if line.strip() and (not line.lstrip().startswith(">") or line.lstrip("> ")[:3] == "```"):
            raise LineError(
                part.number_of(index),
                "This would be read aloud with the passage above. "
                "Put an empty line before it, or start it with > if it is part of the passage.",
            )


def split_statistics(name: str, text: str, foes: Foes) -> tuple[str, Ally | None]:
    """The words without the lines that are only a stat block, and any foe that it makes."""
    words: list[str] = []
    numbers: list[str] = []
    for line in map(str.strip, text.split("\n")):
        is_numbers = _NUMBERS.match(line) or (numbers and _ABILITY.match(line))
        numbers += [line] if is_numbers else []
        words += [line] if not is_numbers or _has_other_words(line, name) else []
    foe = read_statistics(name, "\n".join(numbers), foes) if numbers else None
    return "\n".join(words).strip(), foe


def _has_other_words(line: str, name: str) -> bool:
    ability = _ABILITY_WITHIN.search(line)
    numbers = line[: ability.start()] if ability else line
    return bool(re.search(r"[^\W\d]{2}", re.sub(rf"(?i)\A{re.escape(name)}:|{LABEL}", "", numbers)))


def read_statistics(name: str, text: str, foes: Foes) -> Ally:
    """One foe, from a stat block that need not have its name."""
    # A name may hold what the reader would take for a count or a label.
    named = text if re.match(rf"(?i)(?!{LABEL})[^:\n]{{1,80}}:", text) else f"Somebody: {text}"
    try:
        found: tuple[Ally, ...] = foes.from_stat_block(named).foes
    except RuleError as error:
        raise RuleError(str(error).replace("Somebody", name)) from error
    if len(found) > 1:
        raise RuleError(f"Those are the numbers of {len(found)} foes, and {name} is one person.")
    return replace(found[0], name=name)


def _without_picture(text: str, context: Context) -> tuple[str, str]:
    """The text, with its links as words, and the address of its picture."""
    paths, address = _PICTURE.findall(text), ""
    if len(paths) > 1:
        raise RuleError("A person or a handout has one picture at most.")
    for path in paths:
        if picture := context.find_picture(path):
            address = picture.url
        else:
            context.findings.note(f"The picture “{shortened(path, 80)}” is not in the file.")
    return _LINK.sub(r"\1", _PICTURE.sub("", text)).strip(), address


def remarks_by_part(text: str, parts: list[Part]) -> dict[int, list[steps.Remark]]:
    """The comments under each heading, by its line."""
    starts, found = [part.line for part in parts], defaultdict(list)
    for line, words in comments_in(text):
        if words and (place := bisect(starts, line)):
            found[starts[place - 1]].append(steps.Remark(words))
    return found


def scene_blocks(blocks: list[list[Token]]) -> Iterator[Token]:
    return (block[0] for block in blocks if is_scene_block(block[0]))
