"""Applies what one editor has changed to a draft that others may have changed meanwhile.

An editor sends its text with the stamps of the pieces that it was shown. Only the pieces that it
has changed are written, and only if nobody else has changed them too.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher

from rules.engine.adventures.writing.outline import Outline, Piece, joined

Key = tuple[str, int]
"""A stamp, and how many pieces with the same text have come up to there."""
Seen = Sequence[tuple[str, str]]
"""The address and the stamp of each piece that an editor was shown."""


def seen_of(pieces: Iterable[Piece]) -> Seen:
    return [(piece.address, piece.stamp) for piece in pieces]


def merge(stored: Outline, seen: Seen, typed: Sequence[Piece]) -> str | None:
    """The text with the editor's changes, or None if somebody else has changed the same piece."""
    keys = _keys(piece.stamp for piece in stored.pieces)
    texts = {key: [piece.text] for key, piece in zip(keys, stored.pieces, strict=True)}
    before, after = _keys(stamp for _, stamp in seen), _keys(piece.stamp for piece in typed)
    following: dict[Key, list[str]] = {}
    for old, new in _changes(before, after):
        held = [before[at] in texts for at in old]
        if old and new and not any(held) and all(after[at] in texts for at in new):
            continue  # Both have made the same change.
        if not all(held):
            return None
        texts |= {before[at]: [] for at in old}
        earlier = (before[at] for at in reversed(range(old.start + bool(old))))
        place = next((key for key in earlier if key in texts), keys[-1])
        following.setdefault(place, []).extend(typed[at].text for at in new)
    return joined(text for key in keys for text in (*texts[key], *following.get(key, ())))


def overruling(stored: Outline, seen: Seen, typed: Sequence[Piece]) -> Seen:
    """What an editor must have seen for its text to win each clash, and change nothing else."""
    known = {piece.stamp for piece in (*stored.pieces, *typed)}
    return [
        (address, stamp if stamp in known else stored.by_address[address].stamp)
        for address, stamp in seen
        if stamp in known or address in stored.by_address
    ]


def with_piece_of(earlier: Outline, address: str, present: Outline) -> str:
    """The present text with one piece as it was, below the one that it was below."""
    texts = {piece.address: piece.text for piece in present.pieces}
    piece = earlier.by_address.get(address)
    if piece is None or address in texts:
        return joined((texts | {address: piece.text if piece else ""}).values())
    above = reversed(earlier.pieces[: earlier.pieces.index(piece)])
    neighbour = next(each.address for each in above if each.address in texts)
    return joined((texts | {neighbour: joined([texts[neighbour], piece.text])}).values())


def _keys(stamps: Iterable[str]) -> list[Key]:
    counts, keys = Counter[str](), []
    for stamp in stamps:
        counts[stamp] += 1
        keys.append((stamp, counts[stamp]))
    return keys


def _changes(before: list[Key], after: list[Key]) -> Iterator[tuple[range, range]]:
    """The places that differ, in each list. Where as many go as come, they are taken one by one."""
    for tag, i, end_i, j, end_j in SequenceMatcher(
        None, before, after, autojunk=False
    ).get_opcodes():
        if tag == "replace" and end_i - i == end_j - j:
            yield from (
                (range(i + n, i + n + 1), range(j + n, j + n + 1)) for n in range(end_i - i)
            )
        elif tag != "equal":
            yield range(i, end_i), range(j, end_j)
