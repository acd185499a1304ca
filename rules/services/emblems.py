"""Draws an emblem from a name: a shield for a character, and a spiked disc for a foe.

The name picks the colours and the pattern. The profession, or the words of a foe's name, pick the
sign in the middle. No text goes into the drawing.
"""

from functools import lru_cache
from hashlib import sha256
from math import cos, pi, sin

from rules.engine.names import name_words
from rules.engine.words import folded
from rules.services.icons import icon_shapes

SHIELD = "M5 3h38v21c0 11-8 18-19 22C13 42 5 35 5 24z"
PATTERNS = (
    "M24 3h19v21c0 11-8 18-19 22z",
    "M5 24h38c0 11-8 18-19 22C13 42 5 35 5 24z",
    "M24 3h19v21H24zM5 24h19v22C13 42 5 35 5 24z",
    "M5 3h38L24 46z",
    "M5 24 24 7l19 17c0 11-8 18-19 22C13 42 5 35 5 24z",
    "M5 3h38v6H5z",
)
SPIKED_DISC = "M{}z".format(
    " ".join(
        f"{24 + radius * sin(step * pi / 14):.1f} {24 - radius * cos(step * pi / 14):.1f}"
        for step, radius in enumerate((23.5, 20) * 14)
    )
)
COLOURS = ("#1f4e8c", "#9c2a22", "#23683f", "#5d3485", "#26262e", "#0f6470", "#94480f", "#7d2350")
METALS = ("#f4cf62", "#f6f1e4")
FOE_COLOURS = ("#6e1c18", "#3d2450", "#2d3d1c", "#4d2c14", "#23232b", "#173a44")
BONE = "#efe3c8"

SIGNS = {
    "sword": "warrior soldier fighter swordsman mercenary guard",
    "compass": "scout ranger explorer",
    "wheat": "farmer peasant",
    "hammer": "craftsman smith dwarf",
    "heart-pulse": "healer doctor",
    "church": "preacher priest monk",
    "book-open": "scholar scribe",
    "coins": "merchant trader",
    "music": "minstrel bard",
    "anchor": "sailor pirate",
    "wrench": "engineer mechanic",
    "rocket": "pilot",
    "rat": "rat mouse",
    "dog": "dog hound mastiff wolf werewolf jackal",
    "paw-print": "bear boar beast ape",
    "cat": "cat lion tiger panther",
    "bird": "bird crow raven eagle hawk vulture harpy bat",
    "fish": "fish eel shark pike",
    "worm": "snake serpent viper worm leech",
    "bug": "spider beetle scorpion wasp ant",
    "flame": "dragon wyrm drake wyvern demon devil",
    "skull": "skeleton zombie ghoul vampire mummy lich",
    "ghost": "ghost wraith spectre spirit phantom",
    "axe": "orc barbarian raider",
    "footprints": "goblin kobold imp",
    "hand-fist": "troll ogre giant golem brute tough thug",
    "wand-sparkles": "sorcerer sorceress wizard witch hag warlock mage",
    "venetian-mask": "bandit thief robber brigand assassin charlatan",
    "bow-arrow": "archer huntsman hunter",
    "chess-knight": "knight rider horseman",
    "crown": "king queen lord chief",
    "crosshair": "gunman sniper",
    "bot": "robot android drone",
}
"""The words that call for each icon."""
OTHER_SIGNS = ("sword", "castle", "sun", "moon", "star", "feather", "key", "mountain", "tree-pine")
OTHER_FOE_SIGNS = ("swords", "eye", "bone", "skull")

_SIGN_OF_WORD = {word: sign for sign, words in SIGNS.items() for word in name_words(words)}


@lru_cache(maxsize=1024)
def character_emblem(name: str, profession: str = "") -> str:
    """The SVG elements of a character's shield, in a square of 48 units."""
    first, second, pattern, metal, other = _numbers_from(name)[:5]
    field = _pick(COLOURS, first)
    contrast = _pick(tuple(colour for colour in COLOURS if colour != field), second)
    sign = _sign_for(profession) or _pick(OTHER_SIGNS, other)
    return (
        f'<path d="{SHIELD}" fill="{field}"/>'
        f'<path d="{_pick(PATTERNS, pattern)}" fill="{contrast}"/>'
        f'<path d="{SHIELD}" fill="none" stroke="#b8923a" stroke-width="2"/>'
        + _draw_sign(sign, _pick(METALS, metal), top=10.5)
    )


@lru_cache(maxsize=1024)
def foe_emblem(name: str) -> str:
    """The SVG elements of a foe's disc. Numbered foes of one kind differ only in colour."""
    kind = name.rstrip("0123456789 ")
    colour, other = _numbers_from(kind)[:2]
    number = int(name[len(kind) :].replace(" ", "") or 1)
    sign = _sign_for(kind) or _pick(OTHER_FOE_SIGNS, other)
    fill = _pick(FOE_COLOURS, colour + number)
    disc = f'<path d="{SPIKED_DISC}" fill="{fill}" stroke="#8d7c62" stroke-width=".8"/>'
    return disc + _draw_sign(sign, BONE, top=12)


def _numbers_from(name: str) -> bytes:
    return sha256(folded(name).encode()).digest()


def _pick(choices: tuple[str, ...], number: int) -> str:
    return choices[number % len(choices)]


def _sign_for(kind: str) -> str | None:
    """The sign of the last word that has one, so that a giant rat is a rat."""
    signs = (_SIGN_OF_WORD.get(word) for word in reversed(name_words(kind)))
    return next(filter(None, signs), None)


def _draw_sign(sign: str, colour: str, top: float) -> str:
    return (
        f'<g transform="translate(12 {top})" fill="none" stroke="{colour}" stroke-width="1.9" '
        f'stroke-linecap="round" stroke-linejoin="round">{icon_shapes(sign)}</g>'
    )
