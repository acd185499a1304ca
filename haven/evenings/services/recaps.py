"""Ends an evening, and drafts the “Previously” that players see when they come back."""

import re
from collections.abc import Iterator

from characters.services.details import ConflictError, fingerprint
from characters.services.journal import Author
from characters.services.party.checks import clear_calls
from haven.accounts.models import User
from haven.evenings.services.locking import as_referee
from rules.engine.errors import RuleError
from rules.engine.words import shortened
from rules.models import Campaign, LogEntry, LogKind
from rules.models.log import RECAP_LENGTH
from rules.services.campaigns import notify
from rules.services.log import present_evening, public_entries

RETOLD = (
    *(LogKind.PASSAGE, LogKind.PERSON, LogKind.HANDOUT),
    *(LogKind.FIGHT, LogKind.TREASURE, LogKind.TRAVEL),
)
MOST_LINES = 60
LINE_LENGTH = RECAP_LENGTH // MOST_LINES - 2
_FIRST_SENTENCE = re.compile(r".{30,}?[.!?][”’]?(?=\s|\Z)|.*")


def draft_recap(campaign: Campaign) -> str:
    """It has only what every player was told."""
    entries = public_entries(campaign).filter(evening=present_evening(campaign), kind__in=RETOLD)
    latest = list(entries.defer("html").reverse()[: 2 * MOST_LINES])[::-1]
    lines = list(dict.fromkeys(shortened(each, LINE_LENGTH) for each in _lines(latest)))
    return "\n".join(lines[-MOST_LINES:])


def _lines(entries: list[LogEntry]) -> Iterator[str]:
    before = ""
    for entry in entries:
        if entry.kind == LogKind.PERSON:
            yield f"You met {entry.by}."
        elif entry.kind == LogKind.HANDOUT:
            yield f"You were shown “{entry.by}”."
        elif entry.kind == LogKind.PASSAGE:
            found = _FIRST_SENTENCE.match(entry.text)
            yield from [found[0]] if found and before != LogKind.PASSAGE else []
        elif entry.kind != LogKind.FIGHT or "#" in entry.url:
            yield entry.text.replace("The party gets", "You got").replace(
                "The party travels", "You travelled"
            )
        before = entry.kind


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
