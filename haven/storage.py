"""The data folder, which holds the database and the secret key."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path


class DataFolderError(Exception):
    def __init__(self, folder: Path, cause: OSError) -> None:
        super().__init__(
            f"Haven cannot write to its data folder {folder}: {cause.strerror}. "
            "Set HAVEN_DATA_DIR to a folder that it can."
        )


def prepare_folder(folder: Path) -> Path:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise DataFolderError(folder, error) from error
    return folder.resolve()


def stored_secret_key(folder: Path) -> str:
    """Made once and kept, because a new key would sign every guest out of his characters."""
    path = folder / "secret-key"
    try:
        if not path.exists():
            _create_whole(path, secrets.token_urlsafe(50))
        return path.read_text().strip()
    except OSError as error:
        raise DataFolderError(folder, error) from error


def _create_whole(path: Path, text: str) -> None:
    """If two processes start at once, one key wins and neither reads half of it."""
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
        draft.write(text)
        draft.flush()
        os.link(draft.name, path)
