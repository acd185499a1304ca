"""The house rules that a campaign can switch."""

from msgspec import Struct

from rules.engine.terms import Term


class Criticals(Term):
    AUTOMATIC = "automatic"
    FLAGGED = "flagged", "Flagged for the referee"
    OFF = "off"


class Options(Struct, frozen=True, kw_only=True):
    gear_on_skill_checks: bool = False
    """G11."""
    hits_always_hurt: bool = False
    """G14."""
    criticals: Criticals = Criticals.AUTOMATIC
    """C4."""
    initiative_each_round: bool = False
    """C21."""
    armour_with_parry: bool = True
    """C23."""
    defeat_is_death: bool = False
    """C24."""
