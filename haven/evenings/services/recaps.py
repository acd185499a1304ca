"""Ends an evening, and drafts the “Previously” that players see when they come back."""

import re
from collections.abc import Iterator
from itertools import groupby

from django.db.models import Q

from characters.services.details import ConflictError, fingerprint
from characters.services.journal import Author
from characters.services.party.checks import clear_calls
from haven.accounts.models import User
from haven.evenings.services.fights import RESULT
from haven.evenings.services.locking import as_referee
from haven.evenings.services.stash import FINDS
from rules.engine.errors import RuleError
from rules.engine.words import shortened
from rules.models import Campaign, LogEntry, LogKind
from rules.models.log import RECAP_LENGTH, STORY
from rules.services.campaigns import notify
from rules.services.log import present_evening

RETOLD = (*STORY, LogKind.FIGHT, LogKind.TREASURE, LogKind.TRAVEL, LogKind.ENDING)
MOST_ENTRIES = 300
LINE_LENGTH = 600
_FIRST_SENTENCE = re.compile(r".{30,}?[.!?](?=\s|\Z)|.*")


def draft_recap(campaign: Campaign) -> str:
    """A line for each scene, the last passage in full, and the treasure.

    It has only what every player was told.
    """
    wanted = Q(kind=LogKind.SCENE) | Q(kind__in=RETOLD, is_private=False)
    tonight = campaign.log.filter(wanted, evening=present_evening(campaign))
    entries = list(tonight.defer("html", "words").reverse()[:MOST_ENTRIES])[::-1]
    last = next((each for each in reversed(entries) if each.kind == LogKind.PASSAGE), None)
    runs = groupby(entries, lambda entry: entry.kind == LogKind.SCENE)
    lines = [" ".join(_sentences(list(run), last)) for is_scene, run in runs if not is_scene]
    if found := [each for each in entries if each.kind == LogKind.TREASURE]:
        lines.append(f"You got {'; '.join(each.text.removeprefix(FINDS)[:-1] for each in found)}.")
    return "\n".join(shortened(each, LINE_LENGTH) for each in lines if each)[-RECAP_LENGTH:]


def _sentences(scene: list[LogEntry], last_passage: LogEntry | None) -> Iterator[str]:
    # A first sentence of somebody's speech would make no sense by itself.
    told = (each for each in scene if each.kind == LogKind.PASSAGE and each.text[:1] not in '“"')
    opening = next(told, None)
    for entry in scene:
        if entry == last_passage or entry.kind == LogKind.ENDING:
            yield entry.text
        elif entry == opening and (found := _FIRST_SENTENCE.match(entry.text)):
            yield found[0]
        elif entry.kind == LogKind.PERSON:
            yield f"You met {entry.by}."
        elif entry.kind == LogKind.HANDOUT:
            yield f"You were shown “{entry.by}”."
        elif entry.kind == LogKind.TRAVEL:
            yield entry.text.partition(",")[0].replace("The party travels", "You travelled") + "."
        elif entry.kind == LogKind.FIGHT and entry.url.endswith(RESULT):
            yield entry.text


def end_evening(campaign: Campaign, author: Author, number: int, recap: str) -> None:
    """`number` is that of the evening whose recap it is."""
    with as_referee(campaign, author.user):
        if number != present_evening(campaign):
            raise RuleError(f"Evening {number} has been ended already. Edit its recap in the log.")
        clear_calls(campaign.characters.all(), author)
        campaign.evenings.create(number=number, recap=recap)
        notify(campaign, author.user, f"Evening {number} is over.")


def edit_recap(campaign: Campaign, referee: User, number: int, recap: str, seen: str) -> None:
    """`seen` is the fingerprint of the text that was edited."""
    with as_referee(campaign, referee):
        evening = campaign.evenings.filter(number=number).first()
        if evening is None:
            raise RuleError("That evening has not ended.")
        if recap != evening.recap and fingerprint(evening.recap) != seen:
            raise ConflictError(["recap"])
        evening.recap = recap
        evening.save(update_fields=["recap"])
