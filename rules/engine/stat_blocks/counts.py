"""Reads how many foes a name stands for: `3 Goblins`, `Goblins (3)` or `Goblin x3`."""

import re

from rules.engine.names import singular
from rules.engine.stat_blocks.tokens import NUMBER_WORDS, number_in

COUNT = rf"(?:[0-9]{{1,3}}|{'|'.join(NUMBER_WORDS)})"
_WITH_A_PLURAL = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"(?:the )?(?P<count>{COUNT}) (?P<name>\D+)",
        rf"(?P<name>\D+?) ?\((?P<count>{COUNT})\)",
    )
]
_WITH_A_SIGN = [
    re.compile(form, re.IGNORECASE)
    for form in (
        r"(?P<count>[0-9]{1,3})(?: ?x | ?× ?)(?P<name>\D+)",
        r"(?P<name>\D+?)(?: \(?x| ?\(?×) ?(?P<count>[0-9]{1,3})\)?",
        r"(?P<name>\D+?) \(?(?P<count>[0-9]{1,3}) ?[x×]\)?",
    )
]
_LOOKS_COUNTED = re.compile(
    rf"\A{COUNT} \w|\b{COUNT} \w+s\b|\({COUNT}\)|(?:\bx|×) ?[0-9]", re.IGNORECASE
)
# In `Knights of the Rose` and `Men-at-arms`, the first part takes the plural.
_HEAD = re.compile(r"\w+(?=[ -](?:of|at|in|with|from)[ -]| \(|\Z)", re.IGNORECASE)


def split_count(name: str) -> tuple[str, int | None]:
    """Split a name like `3 Goblins` into `Goblin` and 3. The count is None if it gives none."""
    for form in (*_WITH_A_SIGN, *_WITH_A_PLURAL):
        found = form.fullmatch(name)
        if not found or re.search(r"\band\b|[,&]", found["name"], re.IGNORECASE):
            continue
        one = _HEAD.sub(lambda head: singular(head[0]), found["name"], count=1)
        if one != found["name"] or form in _WITH_A_SIGN:
            return one, number_in(found["count"])
    return name, None


def looks_counted(name: str) -> bool:
    return bool(_LOOKS_COUNTED.search(name))
