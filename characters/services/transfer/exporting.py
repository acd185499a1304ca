"""A character as a JSON file. docs/formats.md describes it."""

from typing import Any, NamedTuple

import msgspec
from django.utils import timezone

from characters.models import Character
from characters.services.journal import own_values
from characters.services.portraits import portrait_of
from characters.services.snapshots import snapshot
from rules.engine.words import listed

FORMAT = "haven-character"
VERSION = 1
MAX_BYTES = 20_000_000
"""The largest file that is imported, and so the largest that is exported."""
ROOM_FOR_NOTICE = 1000
ENTRY_FIELDS = ("at", "kind", "summary", "reason", "rolls", "changes", "undone")


def export_character(character: Character) -> dict[str, Any]:
    campaign = character.campaign
    journal = []
    for entry in character.journal.select_related("author"):
        values = own_values(entry)
        journal.append({"by": entry.by, **{name: values[name] for name in ENTRY_FIELDS}})
    return {
        "format": FORMAT,
        "version": VERSION,
        "campaign": {
            "game": campaign.game,
            "era": campaign.era,
            "combat_system": campaign.combat_system,
            "options": msgspec.to_builtins(campaign.options),
        },
        **snapshot(character),
        "portrait": msgspec.to_builtins(portrait_of(character)),
        "journal": journal,
    }


class Export(NamedTuple):
    text: str
    left_out: str = ""
    """A sentence on what did not fit, if anything."""


def export_file(character: Character) -> Export:
    """The character as a file that is small enough to import.

    A long one loses its layout. If that is not enough, it loses its oldest journal entries, and
    then its oldest bookmarks, and its journal says so.
    """
    data = export_character(character)
    compact = msgspec.json.encode(data)
    if len(compact) <= MAX_BYTES:
        indented = msgspec.json.format(compact, indent=1) + b"\n"
        return Export((indented if len(indented) <= MAX_BYTES else compact).decode())
    excess, counts = len(compact) + ROOM_FOR_NOTICE - MAX_BYTES, []
    for part, noun in (("journal", "journal entries"), ("bookmarks", "bookmarks")):
        count = 0
        while excess > 0 and count < len(data[part]):
            excess -= len(msgspec.json.encode(data[part][count]))
            count += 1
        if count:
            data[part] = data[part][count:]
            counts.append(f"{noun} ({count:,})")
    left_out = (
        f"To stay within {MAX_BYTES // 10**6} MB, the file leaves out the oldest {listed(counts)}."
    )
    notice = {"by": "Haven", "at": timezone.now(), "kind": "roster", "summary": left_out}
    data["journal"].append(notice)
    return Export(msgspec.json.encode(data).decode(), left_out)
