"""What players are sent of a fight while the foes' numbers are hidden.

Each event and fighter names its own public fields. Whatever is not named is left out.
"""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.fight.choices import Prompt
from rules.engine.fight.events import Event
from rules.engine.fight.fighter import Fighter


class PublicFields(Struct, frozen=True):
    """Stands in for an event or a fighter, and has only some of its attributes."""

    values: tuple[tuple[str, Any], ...]

    def __getattr__(self, name: str) -> Any:
        for known, value in self.values:
            if known == name:
                return value
        raise AttributeError(name)


def public_events(events: Iterable[Event]) -> list[PublicFields]:
    """The events that players are told of, each with its public fields alone."""
    return [_only(event, ("kind", *names)) for event in events if (names := event.public_fields())]


def public_fighter(fighter: Fighter) -> Fighter | PublicFields:
    """The whole fighter if they are in the party, or else the foe without its numbers."""
    return fighter if fighter.on_party_side else _only(fighter, fighter.PUBLIC_FIELDS)


def public_prompt(prompt: Prompt) -> Prompt:
    """The prompt without the foe's attack total, and with hints that give no number away."""
    offers = tuple(replace(offer, hint=offer.blind_hint or offer.hint) for offer in prompt.offers)
    return replace(prompt, offers=offers, threat=None)


def _only(source: object, names: Iterable[str]) -> PublicFields:
    return PublicFields(tuple((name, getattr(source, name)) for name in names))
