"""Rewrites a passage as Markdown. Its links are kept, and its other macros become comments."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from rules.engine.adventures.parsing.directives import directive_named

LINK = r"\[\[(?P<link>[^\[\]]{1,1000})\](?:\[(?P<setter>(?:[^][\n]|\[[^][]{0,99}\])*+)\])?\]"
_STRING = r""" "(?:\\.|[^"\\])*+" | '(?:\\.|[^'\\])*+' """
_COMMON = (
    rf"{LINK}"
    r"|(?P<comment><!--.*?(?:-->|\Z)|<%.*?(?:%>|\Z)"
    r"|<script\b.*?(?:</script>|\Z)|<style\b.*?(?:</style>|\Z))"
    r"|(?P<tag></?[a-zA-Z][^<>]{0,1000}>)"
)
_HARLOWE = (
    r"\((?P<call>[a-zA-Z][\w-]{0,40}):(?!//)"
    r"|(?P<hook>\|\w{1,40}[>)]\[)|(?P<open>\[)|(?P<close>\](?:[<(]\w{1,40}\|)?)"
)
_SUGARCUBE = (
    r"(?P<code><<script>>.*?(?:<</script>>|\Z)|/\*.*?(?:\*/|\Z)|/%.*?(?:%/|\Z)"
    r"|\[[<>]?img\[[^\n]{0,500}?\]\])"
    r"|<<(?P<macro>/?[\w=-]{1,40})(?P<arguments>(?:(?!>>|<<).)*+)>>"
)
_TOKENS = {
    "harlowe": re.compile(f"{_COMMON}|{_HARLOWE}", re.DOTALL),
    "sugarcube": re.compile(f"{_SUGARCUBE}|{_COMMON}", re.DOTALL),
}
_ANY_TOKEN = re.compile(f"{_SUGARCUBE}|{_COMMON}|{_HARLOWE}", re.DOTALL)
# An apostrophe after a word is Harlowe's possessive, and opens no string.
_IN_CALL = re.compile(rf"(?<![\w)\\])(?:{_STRING}) | [()] | (?P<end>\Z)", re.VERBOSE | re.DOTALL)
_ARGUMENT = re.compile(rf"(?P<string>{_STRING}) | {LINK} | [^\s,]+", re.VERBOSE | re.DOTALL)
_HOOK_AHEAD = re.compile(r"[ ]?\[(?!\[[^\[])")

_GO = {"goto", "redirect"}
_LINK_TO = {"linkgoto", "linkrevealgoto", "clickgoto", "link", "button", "click", "choice"}
_LABELLED = {"link", "linkreveal", "linkrepeat", "linkreplace", "linkrerun", "button", "click"}
_LINE_ENDS = re.compile(r"(?i)</?(?:br|p|div|li|h[1-6]|tr|hr)\b")
_ONLY_LINK = re.compile(r"(?:[-*>•]\s*)?(\[(?:\\.|[^\[\]\\])*\]\(#[^()]*\))[.\s]*")
_AT = re.compile(r"(?<![\w\\])@(\w*)")
_HELD = "\0"
"""Stands for a comment while the lines are laid out."""


def split_link(inside: str) -> tuple[str, str]:
    """The words and the target of what stands between `[[` and `]]`."""
    if "->" in inside:
        words, _, target = inside.rpartition("->")
    elif "<-" in inside:
        target, _, words = inside.partition("<-")
    else:
        words, _, target = inside.rpartition("|")
    return words or target, target


def as_comment(text: str) -> str:
    return f"<!-- {text.replace('-->', '-- >')} -->"


@dataclass
class _Hook:
    """An open bracket, or an open SugarCube link."""

    at: int
    """The place, among the pieces of text so far, of its bracket or its label."""
    is_prose: bool = False
    label: str = ""
    """The words that would be clicked, until a `go-to` inside makes a link of them."""


class Converter:
    """`name_for` gives the section that a passage's name means."""

    def __init__(self, story_format: str, name_for: Callable[[str], str]) -> None:
        self.tokens, self.name_for = _TOKENS.get(story_format.lower(), _ANY_TOKEN), name_for
        self.kept: Counter[str] = Counter()
        """How often each macro or tag has been made a comment."""
        self._pieces: list[str] = []
        self._comments: list[str] = []
        self._hooks: list[_Hook] = []

    def convert(self, text: str) -> str:
        self._pieces, self._comments, self._hooks, at = [], [], [], 0
        while found := self.tokens.search(text, at):
            self._pieces.append(_styled(text[at : found.start()]))
            at = self._take(found)
        self._pieces.append(_styled(text[at:]))
        comments = iter(self._comments)
        return re.sub(_HELD, lambda _: next(comments), _laid_out("".join(self._pieces)))

    def _take(self, found: re.Match[str]) -> int:
        """Deal with one token, and return where the text goes on."""
        parts = found.groupdict()
        if parts.get("call"):
            return self._take_call(found)
        if parts["link"]:
            self._add_link(*split_link(parts["link"]))
            if parts["setter"]:
                self._keep(parts["setter"], "a link's setter")
        elif parts.get("macro"):
            self._take_macro(found)
        elif parts.get("hook") or parts.get("open"):
            self._hooks.append(_Hook(len(self._pieces), is_prose=bool(parts["open"])))
            self._pieces.append(parts["open"] or "")
        elif parts.get("close"):
            self._close_hook(has_name=found[0] != "]")
        elif parts["tag"]:
            self._keep(found[0], "HTML")
            self._pieces.append("\n" if _LINE_ENDS.match(found[0]) else "")
        else:
            self._keep(found[0], "" if found[0].startswith(("<!", "/")) else "scripts and pictures")
        return found.end()

    def _close_hook(self, *, has_name: bool) -> None:
        hook = self._hooks.pop() if self._hooks else None
        if hook and hook.is_prose and has_name:
            self._pieces[hook.at] = ""
        elif hook is None or hook.is_prose:
            self._pieces.append("]")

    def _take_call(self, found: re.Match[str]) -> int:
        text, depth = found.string, 1
        for mark in _IN_CALL.finditer(text, found.end()):
            depth += {"(": 1, ")": -1}.get(mark[0], 0)
            if not depth:
                break
        name, end = found["call"], mark.end()
        arguments = text[found.end() : mark.start()]
        label = self._add_macro(name, arguments, text[found.start() : end], f"({name}:)")
        if hook := _HOOK_AHEAD.match(text, end):
            self._hooks.append(_Hook(len(self._pieces) - 1, label=label))
        return hook.end() if hook else end

    def _take_macro(self, found: re.Match[str]) -> None:
        name = found["macro"]
        if name.startswith("/") and name[1:] in _LABELLED:
            del self._hooks[-1:]
        elif name.startswith(("/", "end")):
            self._keep(found[0], "")
        else:
            label = self._add_macro(name, found["arguments"], found[0], f"<<{name}>>")
            if name in _LABELLED:
                self._hooks.append(_Hook(len(self._pieces) - 1, label=label))

    def _add_macro(self, name: str, arguments: str, whole: str, kind: str) -> str:
        """Add a macro as a link or a comment. Returns the words that it shows to be clicked."""
        name, values = re.sub("[-_]", "", name.lower()), _literals(arguments)
        is_link = name in _LINK_TO and len(values) > (name in _LABELLED)
        if is_link or (name in _GO and values):
            self._add_link(values[0] if is_link else self._take_label(), values[-1])
            return ""
        self._keep(whole, kind)
        label = values[0] if values and name in _LABELLED else ""
        self._pieces.append(_styled(label))
        return label

    def _take_label(self) -> str:
        for hook in reversed(self._hooks[-20:]):
            if hook.label:
                self._pieces[hook.at] = ""
                return hook.label
        return "Go on"

    def _add_link(self, words: str, target: str) -> None:
        words = re.sub(r"(?<!\\)[\[\]]", r"\\\g<0>", " ".join(_styled(words).split()))
        if re.match(r"\s*https?://", target):
            self._pieces.append(target if words == target else f"{words} ({target.strip()})")
        else:
            self._pieces.append(f"[{words or 'Go on'}](#{self.name_for(target)})")

    def _keep(self, text: str, kind: str) -> None:
        self.kept.update([kind] if kind else [])
        self._comments.append(as_comment(text.removeprefix("<!--").removesuffix("-->")))
        self._pieces.append(_HELD)


def _literals(arguments: str) -> list[str]:
    """A macro's arguments, or none if any is worked out as the story runs."""
    values: list[str] = []
    for found in _ARGUMENT.finditer(arguments):
        if found["link"]:
            values += split_link(found["link"])
        elif found["string"]:
            values.append(re.sub(r"\\(.)", r"\1", found["string"][1:-1]))
        else:
            return []
    return values


def _styled(text: str) -> str:
    """Twine's bold and italics as Markdown's, and an `@` that is no directive as a plain one."""
    text = re.sub(r"''(?=\S)(.{1,500}?)''", r"**\1**", text)
    text = re.sub(r"(?<!:)//(?=\S)(.{1,500}?)(?<!:)//", r"*\1*", text)
    text = re.sub(r"(?m)(?:\\$|^\\(?![^\w\s]))", "", text).replace("<!--", "<\\!--")
    return _AT.sub(lambda at: at[0] if directive_named(at[1]) else f"\\{at[0]}", text)


def _laid_out(text: str) -> str:
    """Each line as a paragraph, as Twine shows it; or as a choice, if it is only a link."""
    lines: list[str] = []
    for line in text.split("\n"):
        bare, held = line.replace(_HELD, "").strip(), _HELD * line.count(_HELD)
        if link := _ONLY_LINK.fullmatch(bare):
            lines.append(f"- {link[1]}{held}\n")
        elif heading := re.fullmatch(r"#+\s*(.*)", bare):
            lines.append(f"#### {heading[1]}{held}\n")
        elif bare.startswith(("```", "~~~")):
            lines.append(f"\\{bare}{held}\n")
        elif bare.strip("{} "):
            lines.append(f"{line.strip()}\n")
        elif held:
            lines.append(held)
    return "\n".join(lines).rstrip()
