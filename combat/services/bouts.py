"""A fight together with its characters. Each move reads their sheets, and writes the toll back."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from typing import Any

from django.db import transaction
from django.db.models import F, Subquery

from characters.models import Character
from characters.services.after_fight import record_toll
from characters.services.gamebook.sheet import HeroSheet
from characters.services.journal import Author, StaleError, changing
from characters.services.sheets import Sheet, build_sheet
from combat.models import Fight, Participant, Step
from combat.models.fights import fighter_id
from haven.accounts.models import User
from rules.engine.errors import RuleError
from rules.engine.fight import driver, gamebook
from rules.engine.fight.choices import Tactics
from rules.engine.fight.events import SheetChanged
from rules.engine.fight.state import Fighter, FightState, Play, Wear
from rules.engine.systems.crusaders import fighters
from rules.services.campaigns import hold

FIGHTING_FIELDS = {"life", "life_initial", "strength", "skill", "unarmed_damage", "conditions"}
FIGHTING_FIELDS |= {"wounds", "adjustments", "level", "picks", "equipped", "quantity"}
"""The columns of a sheet whose change shows in a fight."""


def fighter_from(sheet: Sheet) -> Any:
    character = sheet.character
    shared: dict[str, Any] = {
        "id": fighter_id(character.pk),
        "name": character.name,
        "life": sheet.life,
        "conditions": character.conditions,
    }
    if isinstance(sheet, HeroSheet):
        strength = sheet.stats.strength
        return gamebook.enlist(sheet.build, max_life=sheet.max_life, strength=strength, **shared)
    return fighters.enlist(sheet.build, **shared)


def _changes_since_last_move(character: Character) -> list[SheetChanged]:
    standing = character.journal.filter(undone=False)
    last_move = standing.filter(kind="fight").order_by("-pk").values("pk")[:1]
    since = standing.filter(pk__gt=Subquery(last_move), undoable=True)
    return [
        SheetChanged(character.name, entry.summary, entry.rolls)
        for entry in since
        if any(FIGHTING_FIELDS.intersection(row.after or row.before or ()) for row in entry.changes)
    ]


class Bout:
    """It reads each thing once, so a new one is made after every change."""

    def __init__(self, fight: Fight) -> None:
        self.fight = fight

    @cached_property
    def participants(self) -> dict[str, Participant]:
        stats = "hero" if self.fight.campaign.is_gamebook else "crusader"
        rows = self.fight.participants.select_related(f"character__{stats}")
        found = {row.fighter_id: row for row in rows.order_by("pk")}
        for row in found.values():
            if row.character.campaign_id == self.fight.campaign_id:
                row.character.campaign = self.fight.campaign
        return found

    @cached_property
    def sheets(self) -> dict[str, Sheet]:
        return {key: build_sheet(row.character) for key, row in self.participants.items()}

    @cached_property
    def state(self) -> FightState[Any]:
        """An open fight goes by the sheets as they are now; one that is over stays as it ended."""
        state: FightState[Any] = self.fight.state
        for fighter in () if self.fight.outcome else state.fighters:
            if fighter.is_hero and not fighter.gone and self._needs_reading(fighter):
                state = state.refreshed(fighter_from(self.sheets[fighter.id]))
        return state

    def _needs_reading(self, hero: Fighter) -> bool:
        return self._sheet_is_newer(hero)

    def _sheet_is_newer(self, hero: Fighter) -> bool:
        return self.fight.sheets_seen.get(hero.id) != self.participants[hero.id].character.version

    @cached_property
    def sheet_changes(self) -> dict[str, list[SheetChanged]]:
        """By fighter, what has changed their numbers since the last move and is in no step yet."""
        found = {}
        for fighter in () if self.fight.outcome else self.fight.state.fighters:
            if fighter.is_hero and not fighter.gone and self._sheet_is_newer(fighter):
                found[fighter.id] = _changes_since_last_move(
                    self.participants[fighter.id].character
                )
        return found

    @property
    def unlogged_events(self) -> list[SheetChanged]:
        return [event for events in self.sheet_changes.values() for event in events]

    @property
    def standing_choices(self) -> dict[str, Tactics]:
        return {key: row.tactics for key, row in self.participants.items()}

    def owned_by(self, user: Any) -> list[str]:
        return [key for key, row in self.participants.items() if row.character.owner_id == user.pk]

    def require_control(self, user: User, actor: str) -> None:
        if actor not in self.owned_by(user) and not self.fight.campaign.is_refereed_by(user):
            raise RuleError("Only the referee can act for someone else.")


class Move(Bout):
    """One change to a fight, with whatever follows from it without a player."""

    play: Play[Any]
    asks = False
    """Whether the next question goes to the player, whatever his standing choices."""

    def __init__(self, fight: Fight, author: Author, actor: str = "") -> None:
        super().__init__(fight)
        self.author, self.actor = replace(author, version=None), actor

    def _needs_reading(self, hero: Fighter) -> bool:
        """Wear that is already on his sheet must not be written to it again."""
        return hero.wear != Wear() or super()._needs_reading(hero)

    def count_again(self) -> None:
        """After someone has joined."""
        for name in ("participants", "sheets"):
            vars(self).pop(name, None)

    def settle(self, *, first: bool = False) -> None:
        fight, play = self.fight, self.play
        habits = {} if self.asks else self.standing_choices
        driver.carry_on(play, habits, foes=not fight.referee_plays_foes)
        if not (first or play.events or play.state != self.state):
            return
        events = (*(() if first else self.unlogged_events), *play.events)
        step = Step.objects.create(
            fight=fight, events=events, before=None if first else fight.state
        )
        fight.asked = self._asked()
        fight.state, fight.outcome = play.state, play.state.outcome() or ""
        result = (fight.get_outcome_display() or f"round {play.state.round}").lower()
        summary = (
            f"Began a fight against {fight}." if first else f"Fight against {fight}: {result}."
        )
        for key in self.participants:
            self._write_back(key, step, summary)
        fight.sheets_seen = {key: row.character.version for key, row in self.participants.items()}
        fight.save(update_fields=["state", "outcome", "asked", "sheets_seen"])

    def _asked(self) -> dict[str, int]:
        """A prompt that others' moves have not changed can still be answered from an old page."""
        fight, before, after = self.fight, self.state, self.play.state
        waiting = driver.open_prompts(before) if before.round == after.round else ()
        return {
            prompt.actor: fight.asked.get(prompt.actor, 0)
            if prompt in waiting and prompt.actor != self.actor
            else fight.version
            for prompt in driver.open_prompts(after)
        }

    def _write_back(self, key: str, step: Step, summary: str) -> None:
        """In a group, a journal gets only its own character's dice, so it gives no foe away."""
        sheet, fighter = self.sheets[key], self.play.state.fighter(key)
        before = next((each for each in self.state.fighters if each.id == key), None)
        if before and before.gone and fighter.gone:
            return
        solo, fighting = self.fight.campaign.is_solo, not (self.fight.outcome or fighter.gone)
        rolls = [roll for roll in self.author.dice.rolls if solo or roll.by == key]
        # The entry also marks where the log has got to in the journal.
        was_logged = step.before is not None and self.sheet_changes.get(key)
        if solo or rolls or was_logged or fighter != before or sheet.character.fighting != fighting:
            with changing(sheet.character, self.author, "fight") as change:
                change.summary, change.link, change.rolls = summary, step.pk, rolls
                record_toll(change, sheet, fighter, self.play.state.options)
                change.update(sheet.character, fighting=fighting)


@contextmanager
def moving(fight: Fight, author: Author, actor: str = "") -> Iterator[Move]:
    """Hold the fight for a move by one fighter, or with no actor, by the referee."""
    with transaction.atomic():
        claim(fight, author.version, actor)
        move = Move(fight, author, actor)
        move.require_control(author.user, actor)
        if fight.outcome:
            raise RuleError("This fight is over.")
        if fight.paused:
            raise RuleError("The referee has paused this fight.")
        for key, row in move.participants.items():
            if row.character.deleted and not fight.state.fighter(key).gone:
                raise RuleError(f"{row.character} is deleted. Bring them back first.")
        move.play = Play(move.state, author.dice)
        yield move
        move.settle()


def claim(fight: Fight, seen: int | None, actor: str = "") -> None:
    """An answer is stale only if its own prompt has changed, so two players can act at once."""
    hold(fight.campaign)
    row, bump = Fight.objects.filter(pk=fight.pk), {"version": F("version") + 1}
    if row.filter(version=fight.version).update(**bump):
        fight.version += 1
    elif row.update(**bump):
        fight.refresh_from_db()
    else:
        raise StaleError
    latest = fight.version - 1
    if seen is not None and not fight.asked.get(actor, latest) <= seen <= latest:
        raise StaleError
