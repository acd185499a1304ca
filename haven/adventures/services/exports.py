"""Writes an adventure to a file in the format that the file's ending names."""

from collections.abc import Callable
from pathlib import Path

from haven.adventures.services.files import Manuscript
from rules.engine.adventures.book import AdventureError
from rules.engine.adventures.twine.exporting import twee_of
from rules.engine.words import listed

WRITERS: dict[str, Callable[[Manuscript], str]] = {
    ".md": lambda manuscript: manuscript.source,
    ".twee": lambda manuscript: twee_of(manuscript.source, manuscript.book),
}


def write_path(manuscript: Manuscript, path: Path) -> None:
    """Write the text, and beside it those of its pictures that are not there already."""
    write = WRITERS.get(path.suffix.lower())
    if write is None:
        raise AdventureError(f"End the new file's name with {listed(WRITERS, 'or')}.")
    manuscript.book.require_playable()
    try:
        path.write_bytes(write(manuscript).encode())
        for name, picture in manuscript.pictures.items():
            if not (other := path.parent / name).exists():
                other.parent.mkdir(parents=True, exist_ok=True)
                other.write_bytes(picture.data)
    except OSError as error:
        raise AdventureError(f"Cannot write {error.filename or path}: {error.strerror}.") from error
