"""Decodes an uploaded file, detecting its encoding."""

from typing import NamedTuple

from rules.engine.errors import RuleError

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
NOT_TEXT = "That is not a text file. Save it as plain text, in UTF-8."
WINDOWS_1252 = "The file was read as Windows-1252. If letters look wrong, save it as UTF-8."


class Decoded(NamedTuple):
    text: str
    notes: tuple[str, ...]
    """What the user should be told about how it was read."""


def decode(data: bytes) -> Decoded:
    # Imported here, so that workers that never need it save the memory.
    from chardet import detect

    found = detect(data, include_encodings=ENCODINGS, max_bytes=len(data) or 1, compat_names=False)
    try:
        text = data.decode(found["encoding"] or "")
    except (LookupError, UnicodeDecodeError) as error:
        raise RuleError(NOT_TEXT) from error
    if "\0" in text:
        raise RuleError(NOT_TEXT)
    is_doubtful = found["encoding"] == "cp1252" and not text.isascii()
    return Decoded(text, (WINDOWS_1252,) if is_doubtful else ())


def decode_text(data: bytes) -> str:
    return decode(data).text
