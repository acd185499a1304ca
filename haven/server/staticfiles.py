"""The storage for static files, which versions their URLs."""

from functools import cache
from hashlib import sha256
from pathlib import Path

from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage


class VersionedStorage(StaticFilesStorage):
    """Puts a hash of each file in its address, so that an upgrade gets past browsers' caches."""

    def url(self, name: str | None) -> str:
        return super().url(name) + _version(name or "")


@cache
def _version(name: str) -> str:
    found = finders.find(name)
    if not found or not Path(found).is_file():
        return ""
    return f"?v={sha256(Path(found).read_bytes()).hexdigest()[:10]}"
