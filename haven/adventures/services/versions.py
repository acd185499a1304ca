"""Decides which earlier texts of a draft are kept. Call these with the draft locked."""

from collections import Counter
from datetime import datetime, timedelta
from itertools import pairwise

from django.utils import timezone

from haven.accounts.models import User
from haven.adventures.models import Draft

KEEP_EVERY = timedelta(minutes=10)
LEAST_CUT = 30
"""In characters. A text is kept before a change takes this much that no version has out of it."""
MOST_VERSIONS = 200
MOST_CHARACTERS = 40_000_000
NEWEST_KEPT = 5


def keep_before_change(draft: Draft, author: User, text: str, remark: str) -> None:
    latest = draft.versions.first()
    is_due = latest is None or timezone.now() - latest.written_at > KEEP_EVERY
    if latest and not remark and _cut_size(draft.text, text, latest.text) >= LEAST_CUT:
        remark = "Before a cut"
    if remark or is_due or draft.changed_by_id != author.pk:
        keep_present(draft, remark)


def keep_present(draft: Draft, remark: str) -> None:
    _keep(draft, draft.text, remark, draft.changed_at, draft.changed_by_id)


def keep_clashing(draft: Draft, author: User, text: str) -> None:
    """Keep both texts, since the author will now choose one."""
    if not draft.versions.filter(written_at=draft.changed_at).exists():
        keep_present(draft, "Saved, while another clashed")
    _keep(draft, text, "Not saved, since it clashed", timezone.now(), author.pk)


def _cut_size(old: str, new: str, kept: str) -> int:
    """About how much of the old text is in neither of the others, going by its words."""
    gone = Counter(old.split()) - (Counter(new.split()) | Counter(kept.split()))
    return sum((len(word) + 1) * count for word, count in gone.items())


def _keep(draft: Draft, text: str, remark: str, at: datetime, by: int | None) -> None:
    latest = draft.versions.first()
    if latest and latest.text == text and (not remark or latest.remark == remark):
        return
    draft.versions.create(text=text, size=len(text), remark=remark, written_at=at, written_by_id=by)
    _thin(draft)


def _thin(draft: Draft) -> None:
    """Past a limit, drop the version that is nearest in time to the one before it."""
    kept = list(draft.versions.defer("text"))
    while len(kept) > MOST_VERSIONS or sum(each.size for each in kept) > MOST_CHARACTERS:
        pairs = pairwise(kept[NEWEST_KEPT:])
        nearest, _ = min(pairs, key=lambda two: abs(two[0].written_at - two[1].written_at))
        kept.remove(nearest)
        nearest.delete()
