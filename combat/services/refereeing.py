"""What only the referee does to a fight that is under way."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django.db import transaction

from characters.models import Character
from characters.services.journal import Author
from characters.services.undo import undo_linked
from combat.models import Fight, Step
from combat.models.fights import fighter_id, is_character
from combat.services import fights
from combat.services.moves import fight_move, lock_fight
from combat.services.redo import keep_for_redo, move_name
from combat.signals import fight_undone
from rules.engine import rulings
from rules.engine.errors import RuleError
from rules.services.campaigns import announce


def apply_ruling(
    fight: Fight, author: Author, ruling: Callable[..., None], *arguments: Any
) -> None:
    """Apply one of `rules.engine.rulings`."""
    with fight_move(fight, author) as move:
        ruling(move.play, *arguments)


def bring_in(fight: Fight, author: Author, character: Character) -> None:
    with fight_move(fight, author) as move:
        hero = fights.read_fit_fighter(fight.campaign, character)
        fights.add_participant(fight, character)
        move.reload_participants()
        rulings.bring_in_hero(move.play, hero)


def remove_from_current_fight(character: Character) -> None:
    """Take a character who is about to be deleted out of their fight, so that it can go on."""
    if fight := fights.current_fight(character):
        referee, paused = Author(fight.campaign.referee), fight.paused
        set_paused(fight, referee, paused=False)
        apply_ruling(fight, referee, rulings.remove, fighter_id(character.pk))
        set_paused(fight, referee, paused=paused)


@transaction.atomic
def set_paused(fight: Fight, author: Author, *, paused: bool) -> None:
    fight.campaign.require_referee(author.user)
    lock_fight(fight, None)
    fight.paused = paused
    fight.save(update_fields=["paused"])


def set_referee_plays_foes(fight: Fight, author: Author, *, plays: bool) -> None:
    """Choose whether the referee or Haven plays the fighters who have no sheet."""
    with fight_move(fight, replace(author, version=None)):
        fight.referee_plays_foes = plays
        fight.save(update_fields=["referee_plays_foes"])


@transaction.atomic
def undo_move(fight: Fight, author: Author) -> str:
    """Undo the fight's latest move, and return its name."""
    fight.campaign.require_referee(author.user)
    lock_fight(fight, author.version)
    step = fight.steps.latest("pk")
    name = move_name(step)
    undo_linked("fight", step.pk, replace(author, version=None))
    announce(fight.campaign, author.user, f"The referee took back {name}.")
    return name


def undo_step(pk: int) -> None:
    """Take a step out of its fight, as the journal's undo restores the sheets."""
    step = Step.objects.select_related("fight").get(pk=pk)
    fight = step.fight
    if fight.steps.filter(pk__gt=pk).exists():
        raise RuleError("The fight has gone on since. Undo its later moves first, on its page.")
    keep_for_redo(step)
    before = step.before
    if before is None:
        fight_undone.send(Fight, fight=fight, removed=True)
        fight.delete()
        return
    here = {participant.fighter_id for participant in fight.participants.all()}
    for fighter in before.fighters:
        if is_character(fighter.id) and not fighter.gone and fighter.id not in here:
            raise RuleError(f"{fighter.name} has been deleted since, so that stands.")
    had_ended = bool(fight.outcome)
    fight.state, fight.outcome, fight.version = before, "", fight.version + 1
    fight.asked = dict.fromkeys((fighter.id for fighter in before.fighters), fight.version)
    fight.sheets_seen = {}
    fight.save()
    step.delete()
    for participant in fight.participants.all():
        if participant.fighter_id not in fight.asked:
            participant.delete()
    if had_ended:
        fight_undone.send(Fight, fight=fight, removed=False)
