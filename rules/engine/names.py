"""Matches typed names, ignoring letter case, accents and plurals."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from rules.engine.words import folded

_IRREGULAR = {"mice": "mouse", "lice": "louse", "geese": "goose", "oxen": "ox", "teeth": "tooth"}
_IRREGULAR |= {
    "salves": "salve",
    "valves": "valve",
    "children": "child",
    "staves": "staff",
    "cyclopes": "cyclops",
}
_ENDINGS = [
    (re.compile(plural + r"\Z", re.IGNORECASE), one)
    for plural, one in (
        (r"(ss|us|is|ops|aos|'s|\bos|\bas|\bomen|domen|\bamen|imen)", r"\1"),
        (r"(m)en", r"\1an"),
        (r"(kni|wi|\bli)ves", r"\1fe"),
        (r"(el|al|ol|ar|ie|ea|oa|oo)ves", r"\1f"),
        (r"(zomb|pix|nix|gen|brown|kelp|selk|faer|valkyr|\bp|\bt|\bl)ies", r"\1ie"),
        (r"ies", "y"),
        (r"(ss|sh|ch|ox|nx|ix|zz|hero|quito)es", r"\1"),
        (r"(..)s", r"\1"),
    )
]


def singular(word: str) -> str:
    """The singular of an English word, in the same letter case."""
    one = _IRREGULAR.get(word.lower())
    if one:
        one = one.capitalize() if word.istitle() else one
    else:
        found = (form.sub(ending, word) for form, ending in _ENDINGS if form.search(word))
        one = next(found, word)
    return one.upper() if word.isupper() else one


@lru_cache(maxsize=4096)
def name_words(name: str) -> tuple[str, ...]:
    """A name's words, normalised for comparison."""
    # Drop a final “e”, so that “bonuses” matches “bonus” and “moustaches” matches “moustache”.
    words = searchable(name).split() or folded(name).split()
    return tuple(re.sub(r"(?<=..)e\Z", "", singular(word)) for word in words)


def same_name(one: str, other: str) -> bool:
    return name_words(one) == name_words(other)


def find_name(typed: str, known: Iterable[str]) -> str | None:
    """The known name that matches the typed one, or None. The closest spelling wins."""
    names = list(known)
    for form in (str, folded, name_words):
        for name in names:
            if form(name) == form(typed):
                return name
    return None


def has_name(text: str, name: str) -> bool:
    """Whether a name's words stand together in a text, as `trolls` does in `Cave Troll 2`."""
    words, wanted = name_words(text), name_words(name)
    starts = range(len(words) - len(wanted) + 1)
    return bool(wanted) and any(words[at : at + len(wanted)] == wanted for at in starts)


def matches_search(text: str, query: str) -> bool:
    """Whether every word of a query, or its singular, is somewhere in a text."""
    plain = searchable(text)
    return all(word in plain or singular(word) in plain for word in searchable(query).split())


def searchable(text: str) -> str:
    """The text as lower-case words. Only Latin letters lose their accents, since й is not и."""
    apart = unicodedata.normalize("NFD", folded(text))
    whole = unicodedata.normalize("NFC", re.sub(r"(?<=[a-z])[\u0300-\u036f]+", "", apart))
    return re.sub(r"[-–—_,.:;/()\[\]'’\"“”]", " ", whole)
