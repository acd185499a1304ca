"""One move of a fight: it reads the sheets, plays, and writes the result back."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from django.db import transaction
from msgspec import structs

from characters.services.after_fight import write_fighter_to_sheet
from characters.services.journal import Author, StaleError, change_under_lock
from combat.models import Fight, Step
from combat.models.fights import edits_back
from combat.services.loaded_fight import LoadedFight
from combat.signals import fight_ended
from haven.queries import insert, raise_version, save_fields
from rules.engine.errors import RuleError
from rules.engine.fight import driver
from rules.engine.fight.fighter import Fighter, Wear
from rules.engine.fight.state import Play
from rules.services.campaigns import lock_campaign, lock_if_unchanged


class Move(LoadedFight):
    """One change to a fight, and all that follows from it until a person has to choose."""

    play: Play[Any]
    always_asks = False
    """Whether the next question goes to the player, whatever their standing choices."""

    def __init__(self, fight: Fight, author: Author, actor: str = "") -> None:
        super().__init__(fight)
        self.author, self.actor = replace(author, version=None), actor

    def _needs_reading(self, fighter: Fighter) -> bool:
        """Also re-read a fighter with wear, so that it is not written to the sheet twice.

        To mark a thing as used a second time changes nothing.
        """
        return fighter.wear != Wear(used=fighter.wear.used) or super()._needs_reading(fighter)

    def reload_participants(self) -> None:
        """Forget the cached participants and sheets, after someone has joined."""
        for name in ("participants", "sheets"):
            vars(self).pop(name, None)

    def finish(self, *, first: bool = False) -> None:
        """Play the automatic choices, then save the step, the sheets and the fight.

        `first` is for the move that starts the fight. Any other is saved only if it did something.
        """
        fight, play = self.fight, self.play
        habits = {} if self.always_asks else self.standing_choices
        driver.play_automatic_choices(play, habits, self.controller_of)
        if not (first or play.events or play.state != self.state):
            return
        unlogged = [] if first else self.unlogged_events
        events = (*unlogged, *play.events)
        edits = None if first else edits_back(play.state, fight.state)
        step = insert(Step(fight=fight, events=events, edits=edits))
        fight.asked = self._prompt_versions()
        fight.state, fight.outcome = play.state, play.state.outcome() or ""
        result = (fight.get_outcome_display() or f"round {play.state.round}").lower()
        summary = (
            f"Began a fight against {fight}." if first else f"Fight against {fight}: {result}."
        )
        for key in self.participants:
            self._write_back(key, step, summary)
        fight.sheets_seen = {key: row.character.version for key, row in self.participants.items()}
        save_fields(fight, "state", "outcome", "asked", "sheets_seen")
        if fight.outcome:
            fight_ended.send(Fight, fight=fight)

    def _prompt_versions(self) -> dict[str, int]:
        """The version at which each open prompt was put.

        A prompt that others' moves have not changed keeps its version, so it can still be answered
        from an old page.
        """
        fight, before, after = self.fight, self.state, self.play.state
        waiting = driver.open_prompts(before) if before.round == after.round else ()
        return {
            prompt.actor: fight.asked.get(prompt.actor, 0)
            if prompt in waiting and prompt.actor != self.actor
            else fight.version
            for prompt in driver.open_prompts(after)
        }

    def _write_back(self, key: str, step: Step, summary: str) -> None:
        """Write a fighter's changes to their sheet and journal.

        In a group, a journal gets only its own character's dice, so that it reveals no foe's
        numbers.
        """
        sheet, fighter = self.sheets[key], self.play.state.fighter(key)
        before = next((each for each in self.state.fighters if each.id == key), None)
        if before and before.gone and fighter.gone:
            return
        solo, fighting = self.fight.campaign.is_solo, not (self.fight.outcome or fighter.gone)
        if not fighting:
            fighter = structs.replace(fighter, conditions=fighter.lasting_conditions)
        rolls = [roll for roll in self.author.dice.rolls if solo or roll.by == key]
        # The entry also marks where the log has got to in the journal.
        was_logged = step.edits is not None and self.sheet_changes.get(key)
        if solo or rolls or was_logged or fighter != before or sheet.character.fighting != fighting:
            with_gear = not fighting or self._gear_needs_writing(before, fighter)
            with change_under_lock(sheet.character, self.author, "fight") as change:
                change.summary, change.link, change.rolls = summary, step.pk, rolls
                if (story := self.play.state.story) and story.unarmed:
                    # Bare hands were not their choice, so the sheet keeps its weapon in hand.
                    fighter = structs.replace(fighter, weapon="")
                options = self.play.state.options
                write_fighter_to_sheet(change, sheet, fighter, options, with_gear=with_gear)
                change.update(sheet.character, fighting=fighting)

    def _gear_needs_writing(self, before: Fighter | None, after: Fighter) -> bool:
        """Whether the sheet has changed since the last move, or the weapon or wear in this one."""
        if before is None or self._sheet_is_newer(after):
            return True
        return (before.weapon, before.wear) != (after.weapon, after.wear)


@contextmanager
def fight_move(
    fight: Fight, author: Author, actor: str = "", loaded: LoadedFight | None = None
) -> Iterator[Move]:
    """Lock the fight and yield a `Move`, which is saved on exit.

    With no actor, the move is the referee's. `loaded` is this same `fight`, as a request has just
    read it. Unless the campaign has changed since, the move is made on its rows, and sets its
    `after_move`. After a rollback, neither it nor the campaign in memory can be used again.
    """
    with transaction.atomic():
        move = Move(fight, author, actor)
        if loaded and lock_if_unchanged(fight.campaign):
            move.participants = loaded.participants
        else:
            loaded = None
            lock_campaign(fight.campaign)
        _lock_and_check_version(fight, author.version, actor)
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
        move.finish()
    # At a fight's end, other apps may change the sheets.
    if loaded and not fight.outcome:
        loaded.after_move = LoadedFight(fight)
        loaded.after_move.participants = move.participants


def lock_fight(fight: Fight, seen: int | None, actor: str = "") -> None:
    """Lock the fight and raise its version, or raise `StaleError` if `seen` is out of date.

    An actor's answer is stale only if their own prompt has changed, so two players can act at once.
    """
    lock_campaign(fight.campaign)
    _lock_and_check_version(fight, seen, actor)


def _lock_and_check_version(fight: Fight, seen: int | None, actor: str) -> None:
    if raise_version(fight, seen=fight.version):
        fight.version += 1
    elif raise_version(fight):
        fight.refresh_from_db()
    else:
        raise StaleError
    latest = fight.version - 1
    if seen is not None and not fight.asked.get(actor, latest) <= seen <= latest:
        raise StaleError
