"""Playing a fight. Each move reads the fighter from his sheet, and writes the toll back."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.db.models import F

from characters.models import Character, JournalEntry
from characters.services.journal import Author, Change, StaleError, changing
from characters.services.sheets import HeroSheet, Sheet, build_sheet
from characters.services.wear import record_toll
from combat.models import Fight, Participant, Step
from combat.models.fights import fighter_id
from rules.engine import battles
from rules.engine.encounters import CrusaderEncounter, Encounter
from rules.engine.errors import RuleError
from rules.engine.fight import driver, gamebook
from rules.engine.fight.choices import Choice, Tactics
from rules.engine.fight.events import Outcome
from rules.engine.fight.state import FightState, Play
from rules.engine.systems.crusaders import fighters
from rules.engine.terms import SystemName
from rules.services import tables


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


def present_state(fight: Fight, sheet: Sheet) -> FightState[Any]:
    """An open fight goes by the sheet as it is now; one that is over stays as it ended."""
    return fight.state if fight.outcome else fight.state.refreshed(fighter_from(sheet))


def fights_of(character: Character, most: int) -> list[Fight]:
    """His latest fights, newest first."""
    fights = Fight.objects.filter(participants__character=character).defer("state")
    return list(fights.order_by("-pk")[:most])


def why_unfit(sheet: Sheet) -> str:
    if sheet.dead:
        return f"{sheet.character} is dead."
    return "" if sheet.life else f"{sheet.character} is defeated, and must heal before fighting."


def choose_system(character: Character, author: Author, system: SystemName) -> None:
    with changing(character, author, "campaign") as change:
        change.summary = f"Chose {system.label} combat."
        change.update(character.campaign, combat_system=system.value)


def start_fight(character: Character, author: Author, encounter: Encounter) -> Fight:
    with changing(character, author, "fight") as change:
        sheet, campaign = build_sheet(character), character.campaign
        if character.fighting:
            raise RuleError(f"{character} is already in a fight.")
        if reason := why_unfit(sheet):
            raise RuleError(reason)
        heroes, options = [fighter_from(sheet)], campaign.options
        if isinstance(encounter, CrusaderEncounter):
            play = battles.start_crusaders(heroes, encounter, options, author.dice)
        else:
            system, table = SystemName(campaign.combat_system), tables.combat_results(campaign)
            play = battles.start_gamebook(heroes, encounter, system, table, options, author.dice)
        last = Participant.objects.filter(character=character).last()
        fight = Fight.objects.create(campaign=campaign, title=encounter.name, state=play.state)
        participant = fight.participants.create(
            character=character, tactics=last.tactics.carried_over if last else Tactics()
        )
        _settle(change, sheet, participant, play)
        change.summary = f"Began a fight against {fight}."
    return fight


def make_choice(participant: Participant, author: Author, choice: Choice) -> None:
    _move(participant, author, lambda play: driver.choose(play, choice))


def run_fight(participant: Participant, author: Author, until_life: int, **picks: str) -> None:
    actor = participant.fighter_id
    standing = {actor: participant.tactics}
    _move(
        participant,
        author,
        lambda play: driver.run(play, standing, actor, until_life, **picks),
        ask=True,
    )


def leave_fight(participant: Participant, author: Author, outcome: Outcome) -> None:
    _move(participant, author, lambda play: driver.leave(play, outcome))


@transaction.atomic
def set_tactics(participant: Participant, author: Author, tactics: Tactics) -> None:
    """A new standing choice answers the question that is waiting, too."""
    participant.tactics = tactics
    participant.save(update_fields=["tactics"])
    _move(participant, author, lambda play: None)


@transaction.atomic
def _move(
    participant: Participant,
    author: Author,
    move: Callable[[Play[Any]], None],
    *,
    ask: bool = False,
) -> None:
    """With `ask`, the next question goes to the player whatever his standing choices."""
    fight = participant.fight
    _claim(fight, author.version)
    with changing(participant.character, replace(author, version=None), "fight") as change:
        sheet = build_sheet(participant.character)
        play = Play(present_state(fight, sheet), author.dice)
        move(play)
        _settle(change, sheet, participant, play, ask=ask)
        if play.events or change.rows:
            result = fight.get_outcome_display() or f"round {play.state.round}"
            change.summary = f"Fight against {fight}: {result.lower()}."


def undo_step(entry: JournalEntry) -> None:
    """The fight's half of undoing a journal entry."""
    step = Step.objects.filter(pk=entry.link or 0).first()
    if step is None:
        return
    fight = Fight.objects.filter(pk=step.fight_id)
    if step.before is None:
        fight.delete()
    else:
        fight.update(state=step.before, outcome="", version=F("version") + 1)
        step.delete()


def _claim(fight: Fight, version: int | None) -> None:
    unchanged = Fight.objects.filter(pk=fight.pk, version=fight.version)
    if version not in (None, fight.version) or not unchanged.update(version=F("version") + 1):
        raise StaleError
    if fight.outcome:
        raise RuleError("This fight is over.")
    fight.version += 1


def _settle(
    change: Change, sheet: Sheet, participant: Participant, play: Play[Any], *, ask: bool = False
) -> None:
    driver.carry_on(play, {} if ask else {participant.fighter_id: participant.tactics})
    fight = participant.fight
    before = fight.state if fight.version else None
    fight.state, fight.outcome = play.state, play.state.outcome() or ""
    fight.save(update_fields=["state", "outcome"])
    if play.events or not before:
        change.link = Step.objects.create(fight=fight, events=tuple(play.events), before=before).pk
    record_toll(change, sheet, play.state.fighter(participant.fighter_id))
    change.update(sheet.character, fighting=not fight.outcome)
