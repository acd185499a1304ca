"""Reads a line such as `-2 Life Points, 3 Meals, ¥15` into what is gained and lost."""

import re
import unicodedata
from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.codes import DieCode, parse_code
from rules.engine.errors import RuleError
from rules.engine.names import find_name, name_words
from rules.engine.stat_blocks.tokens import NUMBER_WORDS
from rules.engine.terms import Attribute, Term
from rules.engine.words import with_hyphens

GAIN, LOSS = 1, -1


class Kind(Term):
    """What is gained or lost. A game has only some of the scores."""

    THING = "thing"
    MONEY = "money"
    HOURS = "hours"
    LIFE = "life", "Life Points"
    PSI = "psi"
    STRENGTH = "strength"
    SKILL = "skill"
    FAITH = "faith"
    OTHER_SCORE = "other_score"


class Phrase(Struct, frozen=True, kw_only=True):
    """One thing that is gained or lost."""

    kind: Kind
    name: str
    sign: int = 0
    """`GAIN` or `LOSS`, or 0 if the line does not say."""
    count: int | DieCode | None = None
    is_all: bool = False
    is_initial: bool = False
    """Whether it moves a score's initial value too (G2)."""
    verb: str = ""
    reason: str = ""


_VERBS = {
    GAIN: "gain gained get got find found add receive restore regain heal recover",
    LOSS: "lose lost drop spend spent pay paid remove deduct subtract cure",
    0: "take took suffer rest wait buy sell eat drink use condition",
}
_NAMES = {
    Kind.MONEY: "¥|$|£|€|yen|money|gold|gold piece|gold coin|piece of gold|gp|coin|dollar|credit",
    Kind.HOURS: "hour|hr|hrs|h",
    Kind.LIFE: "life|lp|hit|hp|health|stamina|vigour|vigor|endurance|damage|wound",
    Kind.PSI: "psi",
    Kind.STRENGTH: "strength|str",
    Kind.SKILL: "skill",
    Kind.FAITH: "faith",
    Kind.OTHER_SCORE: "luck|level|xp|experience|day|minute|"
    + "|".join(each for each in Attribute if each != Attribute.STRENGTH),
}
_SIGN_OF_VERB = {verb: sign for sign, verbs in _VERBS.items() for verb in verbs.split()}
_KIND_OF = {name_words(name): kind for kind, names in _NAMES.items() for name in names.split("|")}
_HARM = (name_words("damage"), name_words("wound"))

_NUMBER = r"[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+"
_DICE = r"(?:[0-9]*|1/2)d(?:[0-9]+)?(?:\s?[+-]\s?[0-9]+)?"
_COUNT = (
    rf"(?:{_DICE})(?=\s|$)|(?:{_NUMBER})(?![0-9.,/])|(?:all|an?|{'|'.join(NUMBER_WORDS)})(?=\s)"
)
_UNIT = r"[ -]?(?:ft|foot|feet|inch|metre|meter|m|mm|lb|kg|st|nd|rd|th)\b"
_VERB = re.compile(rf"(?:you\s+)?({'|'.join(_SIGN_OF_VERB)})\s+", re.IGNORECASE)
_COUNT_FIRST = re.compile(
    rf"(?P<sign>[+-]?)\s*(?P<coin>[¥$£€]?)\s*(?P<late_sign>[+-]?)"
    rf"(?:(?P<count>{_COUNT})(?!{_UNIT})\s*(?:[x×]\s+)?)?"
    r"(?:(?:of|the|your|my)\s+)*(?P<name>.*)",
    re.IGNORECASE,
)
_COUNT_LAST = re.compile(
    rf"(?P<name>.+?)(?::?\s*(?P<sign>[+-])\s*|\s*(?P<times>\bx|×)\s*|:?\s+(?:by\s+)?)"
    rf"(?P<count>{_DICE}|{_NUMBER})",
    re.IGNORECASE,
)
_REASON = re.compile(r"\s*(?::|\s(?=(?:for|from|because|to|in|at|by|of)\s))\s*", re.IGNORECASE)
_SEPARATOR = re.compile(r"\s*(?:;|,(?![0-9]{3}\b)|(?<![0-9]),)\s*(?:and\s+)?", re.IGNORECASE)
_AND = re.compile(r"\s+(?:and|&)\s+", re.IGNORECASE)
_EVENT = re.compile(
    r"^no\b|\b(?:you|your|he|she|they|is|are|was|were|takes|loses|steals|stolen|robbed|breaks)\b",
    re.IGNORECASE,
)
_AMOUNT = re.compile(r"[¥$£€]\s?[0-9]|[0-9]\s+(\w+)")


def read_line(text: str, known: Collection[str] = ()) -> list[Phrase]:
    """Split a line into phrases. A `known` name is never taken apart, whatever is in it."""
    text = with_hyphens(unicodedata.normalize("NFKC", text)).strip(" .!")
    phrases: list[Phrase] = []
    for part in _split(text, known):
        phrase = _read_phrase(part, known)
        if phrases and phrases[-1].verb and not (phrase.verb or phrase.sign):
            # In “lose 2 Skill and 1 Strength” the verb holds for both.
            verb = phrases[-1].verb
            phrase = replace(phrase, verb=verb, sign=_SIGN_OF_VERB[verb])
        phrases.append(phrase)
    if not phrases:
        raise RuleError("Type what is gained or lost, such as 3 Meals.")
    return phrases


def reads_as_event(name: str) -> bool:
    """Whether what would be a thing's name seems to tell what happens, as “sword breaks” does."""
    amounts = _AMOUNT.findall(name)
    return bool(_EVENT.search(name)) or any(
        not unit or kind_of(unit) != Kind.THING for unit in amounts
    )


def _split(text: str, known: Collection[str]) -> list[str]:
    """Split at commas, and at an “and” that is not within a name such as Flint and steel."""
    if _names_known_thing(text, known):
        return [text]
    parts: list[str] = []
    for clause in filter(None, _SEPARATOR.split(text)):
        first, *rest = [clause] if _names_known_thing(clause, known) else _AND.split(clause)
        parts.append(first)
        for piece in rest:
            if _stands_alone(piece, known):
                parts.append(piece)
            else:
                parts[-1] += f" and {piece}"
    return parts


def _names_known_thing(text: str, known: Collection[str]) -> bool:
    return bool(find_name(_count_first(_without_verb(text)[1])["name"], known))


def _stands_alone(text: str, known: Collection[str]) -> bool:
    verb, rest = _without_verb(text)
    found = _count_first(rest)
    return bool(verb or found["sign"] or found["count"] or find_name(found["name"], known))


def _without_verb(text: str) -> tuple[str, str]:
    found = _VERB.match(text)
    return (found[1].lower(), text[found.end() :]) if found else ("", text)


def _count_first(text: str) -> re.Match[str]:
    found = _COUNT_FIRST.match(text)
    assert found, "Every part of the pattern is optional."
    return found


def _read_phrase(text: str, known: Collection[str]) -> Phrase:
    if _count_first(text)["name"] == text and find_name(text, known):
        return Phrase(kind=Kind.THING, name=text)
    verb, rest = _without_verb(text)
    if re.match(r"(?i)half (?:of|your|my)\b", rest):
        raise RuleError("Work out the half, and give it as a number.")
    found = _count_first(rest)
    sign, count, name = found["sign"] or found["late_sign"], found["count"], found["name"]
    if found["coin"]:
        kind, reason = Kind.MONEY, name
    else:
        if not (count or find_name(name, known)) and (last := _count_last(name)):
            sign, count, name = last["sign"] or sign, last["count"], last["name"]
        kind, name, reason = _read_subject(name, known)
    if kind == Kind.THING and not any(map(str.isalpha, name)):
        raise RuleError(f"“{text}” does not say of what. Write it like 3 Meals or ¥15.")
    return Phrase(
        kind=kind,
        name=name,
        sign=_read_sign(text, verb, sign, is_harm=name_words(name) in _HARM),
        count=_read_count(count),
        is_all=(count or "").lower() == "all",
        is_initial=kind != Kind.THING and name.lower().startswith("initial "),
        verb=verb,
        reason=reason,
    )


def _count_last(text: str) -> re.Match[str] | None:
    """A count after its name, as in `Skill +1` or `Meal x3`. In `Key 37` it is part of the name."""
    found = _COUNT_LAST.fullmatch(text)
    return found if found and (found["times"] or kind_of(found["name"]) != Kind.THING) else None


def _read_subject(text: str, known: Collection[str]) -> tuple[Kind, str, str]:
    """The kind, its name, and any words after a score or money that say why."""
    if not find_name(text, known):
        for name, *reason in ([text], _REASON.split(text, maxsplit=1)):
            if (kind := kind_of(name)) != Kind.THING:
                return kind, name, "".join(reason)
    return Kind.THING, text, ""


def kind_of(name: str) -> Kind:
    """What a name stands for. Any that is not a score, money or time is a thing."""
    bare = re.sub(r"(?i)^(?:initial|points? of)\s+|\s+(?:points?|pts?)$", "", name)
    if (kind := _KIND_OF.get(name_words(bare))) is not None:
        return kind
    return Kind.OTHER_SCORE if re.search(r"(?i)\bpoints?$", name) else Kind.THING


def _read_sign(text: str, verb: str, sign: str, *, is_harm: bool) -> int:
    said, marked = _SIGN_OF_VERB.get(verb, 0), {"+": GAIN, "-": LOSS}.get(sign, 0)
    if said * marked < 0 or (is_harm and marked == GAIN):
        raise RuleError(f"Is “{text}” a gain or a loss? Write it like +2 or -2 Life Points.")
    return said or marked or (LOSS if is_harm else 0)


def _read_count(text: str | None) -> int | DieCode | None:
    word = (text or "all").lower().replace(",", "")
    if word == "all":
        return None
    if word.isdecimal():
        return int(word)
    return 1 if word in ("a", "an") else NUMBER_WORDS.get(word) or parse_code(word)
