"""The regular expressions for the labels, numbers and phrases of stat blocks."""

import re
from functools import lru_cache

_LIFE = r"life\s+points?|life|lp|(?:stamina|vigou?r|endurance)(?:[ ]points?)?"
LABELS = {
    "life_points": _LIFE,
    "hit_points": r"hit\s+points?|hp",
    "skill": r"(?:close\s+)?combat\s+skill|skill",
    "damage": r"damage|dmg",
    "armour_class": r"armou?r\s+class|ac",
    "reduction": r"armou?r",
    "strength": r"strength",
    "proficiency": r"proficiency",
    "aim": r"aim",
    "melee": r"m[eê]l[eé]e",
    "hand_to_hand": r"hand[-\s]+to[-\s]+hand",
    "dodge": r"dodge",
    "parry": r"parry",
    "run": r"run\s?/\s?flee|run|flee",
    "perception": r"perception",
}
LABEL = rf"(?<![^\W\d])(?:{'|'.join(LABELS.values())})(?![^\W\d])"

_WORDS = "one two three four five six seven eight nine ten eleven twelve"
NUMBER_WORDS = {word: value for value, word in enumerate(_WORDS.split(), start=1)}
_NUMBER = rf"(?:[0-9]{{1,3}}|{'|'.join(NUMBER_WORDS)})\b"
_TO = r"\s*(?:-|to|or)\s*"
_RANGE = (
    rf"(?P<low>[0-9]{{1,2}})(?![0-9])(?:{_TO}(?P<high>[0-9]{{1,2}})(?![0-9])"
    r"|\s*(?P<up>\+|or\s+(?:more|higher|above))|\s*(?P<down>or\s+(?:less|lower|below)))?"
)
# A value runs on through whatever is joined to it, so that `7.5` or `2d6` is never read as 7 or 2.
_VALUE = (
    r"[0-9](?:\w|[.,][0-9]|\s*/\s*[0-9]|-[0-9]|(?<=[d6])\s*[+-]\s*[0-9]|\s?\([0-9]-[0-9]\)){0,80}"
)
_SO_MANY = r"[0-9]+\s+(?:hits|times|wounds|blows|successes|(?:extra\s+)?points?)\b"

# The number comes first: `9 Skill, 14 Life Points`. Not so in `Raider 1 Skill 13 Life Points 10`.
_AMOUNT = rf"(?<![\w./+-])[0-9][0-9dD/+]{{0,20}}+\s(?>{LABEL})"
_AMOUNTS = (
    rf"{_AMOUNT}(?:(?:[,;]|,?\sand)\s{_AMOUNT}){{1,15}}+"
    rf"|{_AMOUNT}(?:\s{_AMOUNT}){{0,15}}+(?!\s*[:=]|(?:[\s,(-]|\.\.|\bof\b){{0,60}}[0-9?])"
)
AMOUNT = re.compile(rf"(?P<value>[0-9][0-9d/+]*)(?P<link>\s)(?P<label>{LABEL})", re.IGNORECASE)

OTHER_LABEL = (
    r"\b(?:psi|luck|magic|attacks|will(?:power)?|speed|agility|wisdom|intelligence|courage|morale"
    r"|fear|faith|honou?r|defen[cs]e|level|move(?:ment)?|initiative|mana|charisma|dexterity)"
)
"""Labels that other books give a foe and Haven does not use."""

_USUAL = r"(?:of|the|your|normal|usual|weapon(?:'s)?)\s+"
_WEAPON = (
    rf"\b(?:(?:(?P<scale>double|half)\s+|(?P<twice>twice)\s+{_USUAL})(?:{_USUAL}){{0,4}}"
    r"|(?:weapon|normal)\s+)damage\b"
    r"(?:[\s,(]{0,3}(?P<scaled>doubled|halved|[x×] ?2\b|times\s+(?:2|two)\b|/ ?2\b)\)?)?"
    r"(?:[\s,(]{0,3}round(?:ed|ing)?\s+down\)?)?"
    rf"(?:,?\s*\(?(?P<sign>[+-]|plus|minus|less)\s*(?P<modifier>{_NUMBER})(?!{_TO}[0-9]))?"
)

TOKEN = re.compile(
    "|".join(
        [
            rf"(?P<band>(?:\bscore(?:\s+of)?\s*:?\s*(?!{_SO_MANY})"
            rf"|^(?:- )?(?=[0-9]{{1,2}}{_TO}[0-9])){_RANGE})",
            rf"(?P<loss>\b(?P<verb>loses?)\s+(?P<points>{_NUMBER})(?![.,][0-9])"
            rf"(?:\s+(?:points?\s+of\s+)?(?P<of>{LABEL}|psi|dice|die))?)",
            rf"(?P<weapon>{_WEAPON})",
            rf"(?P<yours>\byour\s+(?:\w+\s+)?{LABEL})",
            rf"(?P<amounts>{_AMOUNTS})",
            rf"(?P<stat>(?P<label>{LABEL})(?P<link>(?:[\s:=,(-]|\.{{2}}\.*+|\bof\b){{0,60}}+)"
            rf"(?P<value>{_VALUE}|\?))",
            rf"(?P<stray>{LABEL})",
        ]
    ),
    re.IGNORECASE | re.MULTILINE,
)


@lru_cache(maxsize=256)
def field_of(label: str) -> str:
    return next(name for name, form in LABELS.items() if re.fullmatch(form, label, re.IGNORECASE))


def number_in(text: str) -> int:
    return int(text) if text.isdigit() else NUMBER_WORDS.get(text.casefold(), 0)
