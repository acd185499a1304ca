"""The difference between two values as JSON holds them, and how to apply one."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import UNSET, Struct

Path = tuple[str | int, ...]


class Edit(Struct, frozen=True, array_like=True):
    """What to put at a path of keys and places. With no value, the key is taken out."""

    path: Path
    value: tuple[Any, ...] = ()


def edits_between(old: Any, new: Any, path: Path = ()) -> Iterator[Edit]:
    """The edits that turn `old` into `new`."""
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            if (was := old.get(key, UNSET)) != (now := new.get(key, UNSET)):
                yield from edits_between(was, now, (*path, key))
    elif _are_records(old) and _are_records(new) and len(old) == len(new):
        for place, pair in enumerate(zip(old, new, strict=True)):
            yield from edits_between(*pair, (*path, place))
    else:
        yield Edit(path, () if new is UNSET else (new,))


def apply_edits(data: dict[str, Any], edits: Sequence[Edit]) -> None:
    for edit in edits:
        *way, last = edit.path
        holder: Any = data
        for key in way:
            holder = holder[key]
        if edit.value:
            holder[last] = edit.value[0]
        else:
            holder.pop(last, None)


def _are_records(value: Any) -> bool:
    """Any other list is replaced whole, since it may be a set, which keeps no order."""
    return isinstance(value, list | tuple) and all(isinstance(each, dict) for each in value)
