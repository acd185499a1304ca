"""Holds a file that has been read while its author looks at what was found. One for each user."""

from secrets import token_urlsafe

from django.core.cache import cache

from haven.accounts.models import User
from haven.adventures.services.files import Manuscript
from rules.engine.errors import RuleError

KEEP_SECONDS = 60 * 60
MOST_HELD = 30
_LATEST = "adventure-previews"


def hold(user: User, manuscript: Manuscript) -> str:
    """Return the token by which it can be taken."""
    token = token_urlsafe(16)
    cache.set(_key(user), (token, manuscript), KEEP_SECONDS)
    # The cache drops a row that has run out only when it is read, and these rows are large.
    keys = [_key(user), *(key for key in cache.get(_LATEST, ()) if key != _key(user))]
    cache.delete_many(keys[MOST_HELD:])
    cache.set(_LATEST, keys[:MOST_HELD], None)
    return token


def held(user: User, token: str) -> Manuscript:
    kept: tuple[str, Manuscript] | None = cache.get(_key(user))
    if kept is None or kept[0] != token:
        raise RuleError(
            "That preview is over an hour old, or you have made another. Choose the file again."
        )
    return kept[1]


def forget(user: User) -> None:
    cache.delete(_key(user))


def _key(user: User) -> str:
    return f"adventure-preview:{user.pk}"
