"""The names of sections, and which one a link means."""

import re
from collections.abc import Iterable

from rules.engine.errors import RuleError
from rules.engine.words import NAME_LENGTH, folded, shortened

_GIVEN = re.compile(r"\{ ?#([^{}]*)\}\s*\Z")
_NUMBERED = re.compile(r"(?:(?:section|paragraph|chapter)-)?([0-9]+)(?:-|\Z)")


def name_of(text: str) -> str:
    """A text in lower case, with hyphens between its words."""
    name = "-".join(re.findall(r"\w+", re.sub(r"['’]", "", folded(text)).strip("_")))
    return name.lstrip("0") or "0" if name.isdecimal() else name


def number_in_name(name: str) -> str:
    """The number of a section such as `12`, `section-12` or `12-the-hall`. Blank if it has none."""
    found = _NUMBERED.match(name)
    return name_of(found[1]) if found else ""


def read_heading(heading: str) -> tuple[str, str]:
    """A heading's name and its title."""
    given = _GIVEN.search(heading)
    title = (heading[: given.start()] if given else heading).strip(" \t*_")
    name = name_of(given[1] if given else title)
    if not name:
        raise RuleError(f"“{shortened(heading)}” makes no name. Give it one, like {{#cellar}}.")
    if len(name) > NAME_LENGTH:
        raise RuleError(f"A name has at most {NAME_LENGTH} characters. Give one, like {{#cellar}}.")
    return name, shortened(title or name, 2 * NAME_LENGTH)


class SectionNames:
    """Finds a section by its name, or by a form of it that only one section can mean.

    So `#farbank` finds “Far bank”, and `#12` finds “Section 12” or “12. The hall”.
    """

    def __init__(self, names: Iterable[str]) -> None:
        self.names = dict.fromkeys(names)
        self._others: dict[str, str | None] = {}
        for name in self.names:
            for other in {_joined(name), number_in_name(name) or _joined(name)}:
                self._others[other] = None if other in self._others else name

    def find(self, typed: str) -> str | None:
        name = name_of(typed)
        return name if name in self.names else self._others.get(_joined(name))


def _joined(name: str) -> str:
    return re.sub(r"(?<![0-9])[-_]|[-_](?![0-9])", "", name)
