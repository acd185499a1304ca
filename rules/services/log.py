"""Writes to the table's log, and finds the entries that a member may read."""

from typing import Any

from django.db.models import Q, QuerySet

from rules.engine.names import searchable, singular
from rules.models import Campaign, LogEntry, LogKind, Member

MOST_SEARCH_WORDS = 10


def add_entry(campaign: Campaign, kind: LogKind, text: str, **values: Any) -> None:
    """Call it while the campaign is locked. Solo play has no log."""
    if not campaign.is_solo:
        words = searchable(f"{values.get('by', '')} {text}")
        evening = present_evening(campaign)
        campaign.log.create(evening=evening, kind=kind, text=text, words=words, **values)


def present_evening(campaign: Campaign) -> int:
    return campaign.evenings.count() + 1


def entries_for(member: Member) -> QuerySet[LogEntry]:
    """A player reads what is public or was meant for them, and a referee reads everything."""
    entries = LogEntry.objects.filter(campaign=member.campaign_id).defer("words")
    return entries if member.is_referee else entries.filter(Q(is_private=False) | Q(reader=member))


def matching(entries: QuerySet[LogEntry], query: str) -> QuerySet[LogEntry]:
    """Those that have each of the query's words, or its singular."""
    for word in searchable(query).split()[:MOST_SEARCH_WORDS]:
        entries = entries.filter(Q(words__contains=word) | Q(words__contains=singular(word)))
    return entries
