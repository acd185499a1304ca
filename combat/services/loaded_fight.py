"""A fight loaded together with its characters' sheets."""

from functools import cached_property
from typing import Any

from django.db.models import QuerySet, Subquery

from characters.models import Character
from characters.models.character import stats_model
from characters.services.sheets import Sheet, build_sheet
from combat.models import Fight, Participant
from combat.models.fights import fighter_id
from haven.accounts.models import User
from haven.queries import compiled_once
from rules.engine.errors import RuleError
from rules.engine.fight.choices import Controller, Tactics
from rules.engine.fight.events import SheetChanged
from rules.engine.fight.fighter import Fighter
from rules.engine.fight.state import FightState

FIGHTING_FIELDS = {"life", "life_initial", "strength", "skill", "unarmed_damage", "conditions"}
FIGHTING_FIELDS |= {"wounds", "adjustments", "level", "picks", "equipped", "quantity"}
"""The columns of a sheet whose change shows in a fight."""


def fighter_from(sheet: Sheet) -> Any:
    return sheet.as_fighter(fighter_id(sheet.character.pk))


def _changes_since_last_move(character: Character) -> list[SheetChanged]:
    entries = character.journal.filter(undone=False)
    last_move = entries.filter(kind="fight").order_by("-pk").values("pk")[:1]
    since = entries.filter(pk__gt=Subquery(last_move), undoable=True)
    return [
        SheetChanged(character.name, entry.summary, entry.rolls)
        for entry in since
        if any(FIGHTING_FIELDS.intersection(row.after or row.before or ()) for row in entry.changes)
    ]


@compiled_once
def _participants(fight: int, *, stats: str) -> QuerySet[Participant]:
    rows = Participant.objects.filter(fight=fight).select_related(f"character__{stats}")
    return rows.order_by("pk")


class LoadedFight:
    """A fight with its participants and sheets. It caches, so make a new one after a change."""

    after_move: "LoadedFight | None" = None
    """The fight as it now stands, if a move has been made on these very rows."""

    def __init__(self, fight: Fight) -> None:
        self.fight = fight

    @cached_property
    def participants(self) -> dict[str, Participant]:
        stats = stats_model(self.fight.campaign.game).RELATION
        found = {row.fighter_id: row for row in _participants(self.fight.pk, stats=stats)}
        for row in found.values():
            row.fight = self.fight
            if row.character.campaign_id == self.fight.campaign_id:
                row.character.campaign = self.fight.campaign
        return found

    @cached_property
    def sheets(self) -> dict[str, Sheet]:
        return {key: build_sheet(row.character) for key, row in self.participants.items()}

    @cached_property
    def state(self) -> FightState[Any]:
        """The state, updated from the current sheets. A finished fight stays as it ended."""
        state: FightState[Any] = self.fight.state
        for fighter in self._fighters_with_sheets():
            if self._needs_reading(fighter):
                state = state.with_fresh_fighter(fighter_from(self.sheets[fighter.id]))
        return state

    def _fighters_with_sheets(self) -> list[Fighter]:
        """The characters who are still in the fight; none if it is over."""
        if self.fight.outcome:
            return []
        present = (fighter for fighter in self.fight.state.fighters if not fighter.gone)
        return [fighter for fighter in present if fighter.id in self.participants]

    def _needs_reading(self, fighter: Fighter) -> bool:
        return self._sheet_is_newer(fighter)

    def _sheet_is_newer(self, fighter: Fighter) -> bool:
        character = self.participants[fighter.id].character
        return self.fight.sheets_seen.get(fighter.id) != character.version

    @cached_property
    def sheet_changes(self) -> dict[str, list[SheetChanged]]:
        """Each fighter's sheet changes since the last move, which no step has logged yet."""
        return {
            fighter.id: _changes_since_last_move(self.participants[fighter.id].character)
            for fighter in self._fighters_with_sheets()
            if self._sheet_is_newer(fighter)
        }

    @property
    def unlogged_events(self) -> list[SheetChanged]:
        return [event for events in self.sheet_changes.values() for event in events]

    @property
    def standing_choices(self) -> dict[str, Tactics]:
        return {key: row.tactics for key, row in self.participants.items()}

    def controller_of(self, fighter: Fighter) -> Controller:
        if fighter.id in self.participants:
            return Controller.PLAYER
        if fighter.is_ally:
            if fighter.played_by in self.participants:
                return Controller.PLAYER
            return (
                Controller.REFEREE if fighter.played_by == Controller.REFEREE else Controller.HAVEN
            )
        return Controller.REFEREE if self.fight.referee_plays_foes else Controller.HAVEN

    def owned_by(self, user: Any) -> list[str]:
        return [key for key, row in self.participants.items() if row.character.owner_id == user.pk]

    def played_by(self, user: Any) -> list[str]:
        """The user's own fighters, and then the allies whom the referee has given them."""
        own = self.owned_by(user)
        return own + [ally.id for ally in self.fight.state.fighters if ally.played_by in own]

    def require_control(self, user: User, actor: str) -> None:
        if actor not in self.played_by(user) and not self.fight.campaign.is_refereed_by(user):
            raise RuleError("Only the referee can act for someone else.")
