"""Turns a user's file into text, however it was saved."""

import codecs

from rules.engine.errors import RuleError


def decode_text(data: bytes) -> str:
    """UTF-8 or UTF-16, with or without a mark; anything else is taken for Windows-1252."""
    try:
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            text = data.decode("utf-16")
        elif b"\0" in data:
            # Digits and spaces have a zero byte in UTF-16, and its side gives the byte order.
            little_endian = data[1::2].count(0) > data[::2].count(0)
            text = data.decode("utf-16-le" if little_endian else "utf-16-be")
        else:
            text = _decode_bytewise(data)
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise RuleError("That is not a text file. Save it as plain text, in UTF-8.")
    return text


def _decode_bytewise(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252")
