"""The engine's functions that Haven no longer uses, each a thin call to its successor."""

from typing import IO

from rules.engine.stat_blocks.page import decode_file


def text_in(file: IO[bytes]) -> str:
    """Use `decode_file`, which also has notes on the encoding."""
    return decode_file(file).text
