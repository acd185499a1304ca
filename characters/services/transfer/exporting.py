"""A character as a JSON file. docs/formats.md describes it."""

import json
from typing import Any

import msgspec

from characters.models import Character
from characters.services.journal import own_values
from characters.services.snapshots import snapshot

FORMAT = "haven-character"
VERSION = 1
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
        "journal": journal,
    }


def export_text(character: Character) -> str:
    return json.dumps(export_character(character), ensure_ascii=False, indent=1) + "\n"
