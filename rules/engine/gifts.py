"""What spiritual gifts and healing supplies do in a C&K fight (C39)."""

from msgspec import Struct

from rules.engine.codes import DieCode
from rules.engine.derived import Derived
from rules.engine.names import find_name
from rules.engine.terms import Term


class GiftEffect(Term):
    HEALS = "heals"
    FREES = "frees", "Ends fear and charm"
    REVEALS = "reveals", "Shows a foe's powers"
    SPARES = "spares", "Makes a foe yield"
    RULING = "ruling", "The referee rules"


BY_NAME = {
    "Healing": GiftEffect.HEALS,
    "Faith": GiftEffect.FREES,
    "Discernment": GiftEffect.REVEALS,
    "Mercy": GiftEffect.SPARES,
}


class Aid(Struct, frozen=True, kw_only=True):
    """A gift or a healing supply that a fighter can use on their turn."""

    key: str
    name: str
    effect: GiftEffect
    roll: Derived | None = None
    """The gift's check. A supply needs none."""
    heals: DieCode | None = None
    times: int = 1
    """How many times `heals` is rolled."""
    left: int | None = None
    """The uses left; None if there is no limit."""


def effect_of(name: str, chosen: str, *, heals: bool) -> GiftEffect:
    """What a gift does in a fight. If nothing was `chosen`, that goes by its dice or its name."""
    if chosen:
        effect = GiftEffect(chosen)
    elif heals:
        effect = GiftEffect.HEALS
    else:
        effect = BY_NAME.get(find_name(name, BY_NAME) or "", GiftEffect.RULING)
    return GiftEffect.RULING if effect == GiftEffect.HEALS and not heals else effect
