"""What one member may see of the cast, the handouts and the notes about them."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from django.db.models import Q, QuerySet

from haven.evenings.models import Handout, Person, SharedNote
from rules.models import Member


@dataclass
class Card:
    """A person or a handout as players see it. Only a referee's has the `row`, with the rest."""

    kind: str
    pk: int
    name: str
    text: str
    picture: str
    remark: str = ""
    is_private: bool = False
    is_seen: bool = True
    """Whether any player has seen it."""
    notes: list[SharedNote] = field(default_factory=list)
    row: Person | Handout | None = None

    @property
    def address(self) -> str:
        return f"{self.kind}-{self.pk}"


def people_for(member: Member) -> QuerySet[Person]:
    people = Person.objects.filter(campaign=member.campaign_id)
    return people if member.is_referee else people.filter(is_met=True)


def handouts_for(member: Member) -> QuerySet[Handout]:
    handouts = Handout.objects.filter(campaign=member.campaign_id)
    if member.is_referee:
        return handouts
    held = Handout.holders.through.objects.filter(member=member).values("handout")
    return handouts.filter(Q(is_for_all=True) | Q(pk__in=held))


def row_at(member: Member, address: str) -> Person | Handout | None:
    """The person or handout of a card's address, if the member may see it."""
    found = re.fullmatch(r"(person|handout)-([0-9]{1,18})", address)
    if found is None:
        return None
    rows = people_for(member) if found[1] == "person" else handouts_for(member)
    return rows.filter(pk=found[2]).first()


def cards_for(member: Member) -> tuple[list[Card], list[Card], list[SharedNote]]:
    """The people, the handouts, and the notes that are about neither."""
    notes: dict[tuple[int | None, int | None], list[SharedNote]] = defaultdict(list)
    for note in SharedNote.objects.filter(campaign=member.campaign_id):
        if not note.removed or note.author_id == member.user_id:
            notes[note.person_id, note.handout_id].append(note)
    people = [
        Card(
            kind="person",
            pk=each.pk,
            name=each.name,
            text=each.known,
            picture=each.portrait,
            remark=each.get_role_display(),
            is_seen=each.is_met,
            notes=notes[each.pk, None],
            row=each if member.is_referee else None,
        )
        for each in people_for(member)
    ]
    handouts = handouts_for(member).reverse()
    held = [
        Card(
            kind="handout",
            pk=each.pk,
            name=each.name,
            text=each.text,
            picture=each.picture,
            is_private=not each.is_for_all,
            is_seen=not member.is_referee or each.is_seen,
            notes=notes[None, each.pk],
            row=each if member.is_referee else None,
        )
        for each in (handouts.prefetch_related("holders") if member.is_referee else handouts)
    ]
    return people, held, notes[None, None]
