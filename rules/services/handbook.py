"""The rules as players read them. Their text is in `rules/data/handbook`."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct

from rules.engine.terms import Game, Term


class Mark(Term):
    GAME = "game", "The game's own"
    RULING = "ruling"
    STAND_IN = "stand_in", "Stand-in"
    OPTION = "option"


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    rules: tuple[str, ...]
    """The codes of the rules that the section explains, such as G17."""
    text: tuple[tuple[Mark, str], ...]
    charts: tuple[str, ...] = ()
    brief: str = ""
    """The section's one-line summary on the printed reference."""

    @property
    def anchor(self) -> str:
        return self.rules[0]


class Chapter(Struct, frozen=True, forbid_unknown_fields=True):
    slug: str
    title: str
    sections: tuple[Section, ...]


class Handbook(Struct, frozen=True, forbid_unknown_fields=True):
    credit: str
    chapters: tuple[Chapter, ...]

    def sections(self) -> Iterator[tuple[Chapter, Section]]:
        return ((chapter, section) for chapter in self.chapters for section in chapter.sections)


@cache
def handbook(game: Game) -> Handbook:
    text = files("rules").joinpath("data", "handbook", f"{game}.toml").read_bytes()
    return msgspec.toml.decode(text, type=Handbook)


@cache
def place_of(rule: str) -> tuple[Game, Chapter, Section]:
    """The game, chapter and section that explain a rule such as G17."""
    places = ((game, *place) for game in Game for place in handbook(game).sections())
    return next(place for place in places if rule in place[2].rules)
