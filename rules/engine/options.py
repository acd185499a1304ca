"""The house rules that a campaign can switch."""

from msgspec import Struct

from rules.engine.terms import Term


class Criticals(Term):
    AUTOMATIC = "automatic"
    FLAGGED = "flagged", "Flagged for the referee"
    OFF = "off"


class Options(Struct, frozen=True, kw_only=True):
    gear_on_skill_checks: bool = False
    """Gear's Skill bonus counts on Skill checks as well as in fights (G11)."""
    hits_always_hurt: bool = False
    """A hit always does at least 1 damage (G14)."""
    criticals: Criticals = Criticals.AUTOMATIC
    """How rolls of all sixes or all ones are handled (C4)."""
    initiative_each_round: bool = False
    """Initiative is rolled each round instead of once a fight (C21)."""
    armour_with_parry: bool = True
    """Armour Class counts when the defender parries (C23)."""
    defeat_is_death: bool = False
    """A fighter at 0 Hit Points is dead instead of defeated (C24)."""
    morale: bool = False
    """A foe at a third of its Hit Points makes one counter-roll, and yields if it fails (C41)."""
