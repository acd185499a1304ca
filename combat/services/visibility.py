"""What one visitor may see of a fight. Its pages are drawn from this, not from its state."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from django.contrib.auth.models import AnonymousUser

from haven.accounts.models import User
from rules.engine.fight import hiding
from rules.engine.fight.choices import Prompt
from rules.engine.fight.events import Event
from rules.engine.fight.fighter import Fighter
from rules.engine.fight.hiding import PublicFields
from rules.engine.fight.state import FightState
from rules.models import Campaign


@dataclass(frozen=True)
class Viewer:
    """Filters a fight for one visitor. Each method returns what they may see of its argument."""

    sees_foes: bool
    """Whether they may see the foes' numbers."""

    @classmethod
    def of(cls, campaign: Campaign, user: User | AnonymousUser) -> Self:
        return cls(sees_foes=not campaign.hides_foes_from(user))

    def events(self, events: Sequence[Event]) -> Sequence[Event | PublicFields]:
        return events if self.sees_foes else hiding.public_events(events)

    def fighter(self, fighter: Fighter) -> Fighter | PublicFields:
        return fighter if self.sees_foes else hiding.public_fighter(fighter)

    def prompt(self, prompt: Prompt) -> Prompt:
        return prompt if self.sees_foes else hiding.public_prompt(prompt)

    def state(self, state: FightState[Any]) -> FightState[Any] | None:
        """The whole state, from which a system's board is drawn, or None."""
        return state if self.sees_foes else None
