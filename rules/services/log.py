"""Writes to the table's log, and finds the entries that a member may read."""

from typing import Any

from django.db.models import Q, QuerySet

from haven.queries import compiled_once, first
from rules.engine.names import searchable, singular
from rules.models import Campaign, Evening, LogEntry, LogKind, Member

MOST_SEARCH_WORDS = 10


def add_entry(campaign: Campaign, kind: LogKind, text: str, **values: Any) -> None:
    """Call it while the campaign is locked. Solo play has no log."""
    if not campaign.is_solo:
        words = searchable(f"{values.get('by', '')} {text}")
        evening = present_evening(campaign)
        campaign.log.create(evening=evening, kind=kind, text=text, words=words, **values)


def latest_evening(campaign: Campaign) -> Evening | None:
    """The last one that has ended."""
    return first(_latest_evening(campaign.pk))


def present_evening(campaign: Campaign) -> int:
    return evening_after(latest_evening(campaign))


def evening_after(ended: Evening | None) -> int:
    return ended.number + 1 if ended else 1


def entries_for(member: Member) -> QuerySet[LogEntry]:
    """A player reads what is public or was meant for them, and a referee reads everything."""
    return _entries(member.campaign_id, member.pk, member.is_referee)


def latest_entries(member: Member, count: int) -> list[LogEntry]:
    """The last that the member may read, newest first."""
    return _latest_entries(member.campaign_id, member.pk, is_referee=member.is_referee, count=count)


def matching(entries: QuerySet[LogEntry], query: str) -> QuerySet[LogEntry]:
    """Those that have each of the query's words, or its singular."""
    for word in searchable(query).split()[:MOST_SEARCH_WORDS]:
        entries = entries.filter(Q(words__contains=word) | Q(words__contains=singular(word)))
    return entries


def _entries(campaign: int, member: int, is_referee: bool) -> QuerySet[LogEntry]:
    entries = LogEntry.objects.filter(campaign=campaign).defer("words")
    return entries if is_referee else entries.filter(Q(is_private=False) | Q(reader=member))


@compiled_once
def _latest_entries(
    campaign: int, member: int, *, is_referee: bool, count: int
) -> QuerySet[LogEntry]:
    return _entries(campaign, member, is_referee).reverse()[:count]


@compiled_once
def _latest_evening(campaign: int) -> QuerySet[Evening]:
    return Evening.objects.filter(campaign=campaign).reverse()[:1]
