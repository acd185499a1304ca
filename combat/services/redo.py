"""Redoes a move that was undone, with the same dice."""

from dataclasses import replace

from django.db import transaction

from characters.models import Character
from characters.services.journal import Author
from characters.services.redo import redo_linked
from combat.models import Fight, Step, UndoneStep
from combat.models.fights import edits_back
from combat.services.moves import lock_fight
from combat.signals import fight_ended, fight_started
from rules.engine.errors import RuleError
from rules.engine.fight.events import Notice, RoundBegins
from rules.services.campaigns import announce

MOVE_NAMES = {
    "round_begins": "round {0.number}",
    "attacks": "{0.name}'s attack on {0.target}",
    "defends": "{0.name}'s defence",
    "chases": "{0.name}'s chase",
    "strength_check": "{0.name}'s Strength check",
    "wound": "the blow to {0.victim}",
    "resists": "{0.name}'s counter-roll",
    **dict.fromkeys(("uses_power", "uses_aid"), "{0.name}'s move"),
    **dict.fromkeys(("gains_condition", "lifted", "kept", "new_player"), "the ruling on {0.name}"),
    "declared": "{0.name}'s move",
    "holds": "{0.name}'s move",
    "joins": "{0.name}'s joining",
    "leaves": "{0.name}'s leaving",
    "ends": "the end of the fight",
    **dict.fromkeys(("modifier", "foe_modifier"), "{0.name}'s modifier"),
    **dict.fromkeys(("surprised", "ready", "expecting"), "the ruling on surprise"),
    **dict.fromkeys(("turns_on", "may_charge", "breaks"), "the ruling on {0.name}"),
}
"""What to call a move, by the kind of its first event or by what a notice is about."""


def move_name(step: Step | UndoneStep) -> str:
    """What Undo and Redo call a move. The name reveals none of a foe's numbers."""
    if step.is_start:
        return "the start of the fight"
    rounds = [event.number for event in step.events if isinstance(event, RoundBegins)]
    if len(rounds) > 1:
        return f"rounds {rounds[0]} to {rounds[-1]}"
    for event in step.events:
        if name := MOVE_NAMES.get(event.about if isinstance(event, Notice) else event.kind):
            return name.format(event)
    return "the last move"


def keep_for_redo(step: Step) -> None:
    """Save what Redo will need. Call it before the fight's latest step is undone."""
    fight = step.fight
    follows = fight.steps.filter(pk__lt=step.pk).values_list("pk", flat=True).last()
    # This move was made in place of any that was undone at the same point.
    UndoneStep.objects.filter(
        campaign=fight.campaign_id, fight_number=fight.pk, follows=follows
    ).delete()
    UndoneStep.objects.create(
        id=step.pk,
        campaign_id=fight.campaign_id,
        fight_number=fight.pk,
        follows=follows,
        title=fight.title,
        started_at=fight.started_at,
        version=fight.version,
        events=step.events,
        after=fight.state,
        tactics=tuple((row.character_id, row.tactics) for row in fight.participants.order_by("pk")),
    )


def step_to_redo(fight: Fight, latest: Step) -> UndoneStep | None:
    undone = UndoneStep.objects.filter(campaign=fight.campaign_id, follows=latest.pk)
    return undone.defer("after").first()


@transaction.atomic
def redo_move(fight: Fight, author: Author) -> str:
    """Redo the move that was last undone, and return its name."""
    fight.campaign.require_referee(author.user)
    lock_fight(fight, author.version)
    undone = step_to_redo(fight, fight.steps.latest("pk"))
    if undone is None:
        raise RuleError("There is nothing to redo.")
    redo_linked("fight", undone.pk, replace(author, version=None))
    announce(fight.campaign, author.user, f"The referee put back {move_name(undone)}.")
    return move_name(undone)


def redo_step(pk: int) -> None:
    """Put an undone step back into its fight, as the journal's redo restores the sheets."""
    undone = UndoneStep.objects.filter(pk=pk).first()
    if undone is None or not _comes_next(undone):
        raise RuleError("The fight is not where it was, so that cannot be redone.")
    characters = Character.objects.filter(pk__in=dict(undone.tactics))
    if characters.count() < len(undone.tactics):
        raise RuleError("One of the fighters has been deleted since, so that cannot be redone.")
    fight, is_new = Fight.objects.get_or_create(
        pk=undone.fight_number,
        defaults={"campaign": undone.campaign, "title": undone.title, "state": undone.after},
    )
    edits = None if is_new else edits_back(undone.after, fight.state)
    Step.objects.create(pk=pk, fight=fight, events=undone.events, edits=edits)
    fight.state, fight.outcome = undone.after, undone.after.outcome() or ""
    fight.started_at, fight.version = undone.started_at, max(fight.version, undone.version) + 1
    fight.asked = dict.fromkeys((fighter.id for fighter in undone.after.fighters), fight.version)
    fight.sheets_seen = {}
    fight.save()
    for character_pk, tactics in undone.tactics:
        fight.participants.get_or_create(character_id=character_pk, defaults={"tactics": tactics})
    undone.delete()
    if is_new:
        fight_started.send(Fight, fight=fight)
    if fight.outcome:
        fight_ended.send(Fight, fight=fight)


def _comes_next(undone: UndoneStep) -> bool:
    steps = Step.objects.filter(fight=undone.fight_number)
    return steps.values_list("pk", flat=True).last() == undone.follows
