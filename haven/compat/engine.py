"""The engine's functions that Haven no longer uses, each a thin call to its successor."""

from typing import IO, Any

from rules.engine.odds.crusaders_party import SimulatedFighter
from rules.engine.stat_blocks.page import decode_file


def text_in(file: IO[bytes]) -> str:
    """Use `decode_file`, which also has notes on the encoding."""
    return decode_file(file).text


class Runner(SimulatedFighter):
    """Use `SimulatedFighter`, whose second field is called `on_party_side`."""

    def __init__(self, id: str, is_hero: bool, *args: Any, **kwargs: Any) -> None:
        super().__init__(id, is_hero, *args, **kwargs)
