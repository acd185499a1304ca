"""Reads the HAVEN_* variables. A bad one stops Haven with a line that names it."""

import os
import tempfile
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import environ
from platformdirs import user_data_dir

YES, NO = ("1", "true", "yes", "on", "open"), ("0", "false", "no", "off", "closed")


class SetupError(Exception):
    pass


def read_text(name: str) -> str:
    return os.environ.get(name, "").strip()


def read_switch(name: str, *, default: bool) -> bool:
    value = read_text(name).lower()
    if value not in ("", *YES, *NO):
        raise SetupError(f"{name} is “{value}”, and must be on or off, or open or closed.")
    return value in YES if value else default


def read_count(name: str, *, default: int) -> int:
    if read_text(name) and not read_text(name).isdecimal():
        raise SetupError(f"{name} is “{read_text(name)}”, and must be a whole number.")
    return int(read_text(name) or default)


def data_folder() -> Path:
    folder = read_text("HAVEN_DATA_DIR") or user_data_dir("haven", appauthor=False)
    return Path(os.path.expanduser(folder)).absolute()  # noqa: PTH111  (Path raises for ~nobody)


def public_url() -> SplitResult:
    given = read_text("HAVEN_URL").rstrip("/")
    try:
        url = urlsplit(given)
        more = url.path or url.query or url.fragment or "@" in url.netloc or url.port == 0
        if not given or (url.scheme in ("http", "https") and url.hostname and not more):
            return url
    except ValueError:
        pass
    raise SetupError(
        "Write HAVEN_URL like https://haven.example.org, with nothing but a port after the host."
    )


def database(folder: Path) -> dict[str, Any]:
    url = read_text("HAVEN_DATABASE_URL")
    return (_postgresql(url) if url else _sqlite(folder)) | {"CONN_MAX_AGE": None}


def _sqlite(folder: Path) -> dict[str, Any]:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        if not (folder / "haven.sqlite3").exists():
            (folder / "haven.sqlite3").touch(mode=0o600)
    except OSError as error:
        raise SetupError(
            f"Haven cannot write to its data folder {folder}: {error.strerror}. "
            "Set HAVEN_DATA_DIR to a folder that it can."
        ) from error
    return {
        "ENGINE": "haven.sqlite",
        "NAME": folder / "haven.sqlite3",
        "OPTIONS": {
            # A writer waits its turn at BEGIN, where a deferred one would fail half way.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def _postgresql(url: str) -> dict[str, Any]:
    """The settings for a PostgreSQL URL. No error repeats the URL, which may hold a password."""
    try:
        is_postgresql = urlsplit(url).scheme in ("postgres", "postgresql")
        config: dict[str, Any] = environ.Env.db_url_config(url) if is_postgresql else {}
    except ValueError:
        config = {}
    if not config.get("NAME"):
        raise SetupError("Write HAVEN_DATABASE_URL like postgres://user:password@host:5432/haven.")
    if not find_spec("psycopg"):
        raise SetupError(
            "PostgreSQL needs its driver. Install it with: pip install 'psycopg[binary]'"
        )
    # PostgreSQL takes longer to plan these small queries than to run them, so it keeps the plans.
    options = {"connect_timeout": 10, "server_side_binding": True, "prepare_threshold": 2}
    options |= config.get("OPTIONS", {})
    return config | {"OPTIONS": options, "CONN_HEALTH_CHECKS": True}
