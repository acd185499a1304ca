"""Foes' portraits. They belong to a rulebook, and a foe names its own by key."""

from collections.abc import Iterable

from django.db.models import Q

from combat.models import FoePortrait
from rules.models import Rulebook
from rules.services.pictures import key_of


def store_portrait(rulebook: Rulebook, portrait: bytes) -> str:
    """Keep a picture from `make_portrait`, and return its key."""
    row, _ = rulebook.portraits.get_or_create(key=key_of(portrait), defaults={"data": portrait})
    return row.key


def find_portraits(rulebook_id: int, keys: Iterable[str]) -> dict[str, bytes]:
    """The pictures by key. A foe that was copied from the starter tables uses their picture."""
    rows = FoePortrait.objects.filter(Q(rulebook=rulebook_id) | Q(rulebook__is_starter=True))
    return {row.key: bytes(row.data) for row in rows.filter(key__in=set(keys) - {""})}
