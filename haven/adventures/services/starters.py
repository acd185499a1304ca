"""Installs the adventures that Haven comes with."""

from functools import cache
from hashlib import sha256
from pathlib import Path

from django.db import transaction

from haven.adventures.models import Adventure, Edition
from haven.adventures.models.library import EDITION_KEY_LENGTH
from haven.adventures.services import editions
from haven.adventures.services.files import Manuscript, read_path
from haven.adventures.services.tables import packaged_tables

FOLDER = Path(__file__).parent.parent / "starters"
BLIND_WINS = {"drowned-bell": 0.42, "wolf-of-harrow-ford": 0.29}
"""From `haven adventure odds --hero middling`, so that no site has to work them out."""
STARTERS = tuple(BLIND_WINS)
FIRST_EVENING = "lamp-of-blackmere"
"""The one for a referee."""


@transaction.atomic
def install_starters() -> None:
    """Add each starter that the library lacks, and give a new edition to one that has changed."""
    installed = dict(Adventure.objects.exclude(starter=None).values_list("starter", "files_hash"))
    for name in (*STARTERS, FIRST_EVENING):
        if installed.get(name) != _hash_of(name):
            edition = editions.store_edition(read_starter(name))
            Edition.objects.filter(pk=edition.pk).update(
                is_rated=True, blind_win=BLIND_WINS.get(name)
            )
            Adventure.objects.update_or_create(
                starter=name, defaults={"edition": edition, "files_hash": _hash_of(name)}
            )


@cache
def read_starter(name: str) -> Manuscript:
    return read_path(FOLDER / name / "adventure.md", packaged_tables)


def _hash_of(name: str) -> str:
    whole = sha256()
    for path in sorted((FOLDER / name).iterdir()):
        whole.update(path.read_bytes())
    return whole.hexdigest()[:EDITION_KEY_LENGTH]
