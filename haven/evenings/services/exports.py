"""The log as plain text, and all that a member may keep of a campaign's story."""

from collections.abc import Iterator
from itertools import groupby

from django.db.models import QuerySet

from haven.adventures.services import editions
from haven.downloads import file_name
from haven.evenings.models import Person
from haven.evenings.services.pictures import picture_for
from haven.evenings.services.visibility import Card, cards_for
from rules.engine.stat_blocks.writing import stat_block
from rules.models import Campaign, LogEntry, LogKind, Member
from rules.services.log import entries_for


def log_text(campaign: Campaign, entries: QuerySet[LogEntry]) -> str:
    """Times are in UTC. A later line of an entry is indented, so that it cannot pass for one."""
    recaps, lines = dict(campaign.evenings.values_list("number", "recap")), [campaign.name]
    for number, own in groupby(entries.defer("html").iterator(), lambda entry: entry.evening):
        lines += ["", f"Evening {number}", ""]
        lines += map(_line, own)
        lines += ["", _indented(f"Recap:\n{recaps[number]}")] if recaps.get(number) else []
    return "\n".join(lines) + "\n"


def _line(entry: LogEntry) -> str:
    faces = " ".join(f"[{' '.join(map(str, roll.faces))}]" for roll in entry.rolls)
    is_labelled = entry.kind in (LogKind.SCENE, LogKind.PERSON, LogKind.HANDOUT, LogKind.PICTURE)
    marks = ("(private)" * entry.is_private, f"{entry.get_kind_display()}:" * is_labelled)
    return _indented(
        " ".join(filter(None, [f"{entry.at:%Y-%m-%d %H:%M}", *marks, str(entry), faces]))
    )


def _indented(text: str) -> str:
    return "\n    ".join(text.splitlines())


def files_for(member: Member) -> Iterator[tuple[str, str | bytes]]:
    """Each file's name and content. A referee's have the secrets and the adventures too."""
    campaign, (people, handouts, notes) = member.campaign, cards_for(member)
    yield "log.txt", log_text(campaign, entries_for(member))
    yield "notes.txt", "".join(f"{note.by}: {note.text}\n" for note in notes)
    for card in (*people, *handouts):
        name = f"{card.kind}/{file_name(f'{card.pk} {card.name}')}"
        yield f"{name}.txt", "\n\n".join(filter(None, _paragraphs(card))) + "\n"
        if jpeg := card.picture and picture_for(member, card.picture):
            yield f"{name}.jpg", jpeg
    for own in campaign.adventures.all() if member.is_referee else ():
        data, extension = editions.as_file(own.edition)
        yield f"adventure/{file_name(f'{own.pk} {own}')}.{extension}", data
    yield "stash.txt", "".join(f"{each}\n" for each in campaign.stash.all())


def _paragraphs(card: Card) -> Iterator[str]:
    yield from (card.name, card.remark, card.text)
    if isinstance(card.row, Person):
        yield from (card.row.secret, stat_block(card.row.foe) if card.row.foe else "")
    yield from (f"{note.by}: {note.text}" for note in card.notes)
