"""An example and a sentence for each directive. Their text is in `rules/data/directives.toml`."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import msgspec

from rules.engine.terms import Game


class Help(NamedTuple):
    name: str
    example: str
    does: str


@cache
def help_for(game: Game, *, is_refereed: bool = False) -> list[Help]:
    text = files("rules").joinpath("data", "directives.toml").read_bytes()
    return [
        Help(name, example, row["does"])
        for name, row in msgspec.toml.decode(text, type=dict[str, dict[str, str]]).items()
        if (example := row.get(game) or row.get("example") or (is_refereed and row.get("refereed")))
    ]
