"""One registration makes a table part of undo, copy, export, import and bookmarks."""

from dataclasses import replace
from uuid import uuid4

import pytest
from django.apps import apps

from characters.models import CrusaderStats, HeroStats
from characters.models.character import SheetRow
from characters.services import bookmarks, sheet_parts
from characters.services.gamebook import book
from characters.services.journal import Author
from characters.services.sheet_parts import UnknownTableError, all_parts, register_part
from characters.services.transfer.copying import copy_character
from characters.services.transfer.exporting import export_character, export_file
from characters.services.transfer.importing import import_character
from characters.services.undo import undo_latest
from tests.factories import HeroFactory


@pytest.fixture
def trail(monkeypatch):
    """The trail's registration, taken out of the registry for the length of a test."""
    parts = dict(sheet_parts._PARTS)
    monkeypatch.setattr(sheet_parts, "_PARTS", parts)
    return parts.pop("trail")


def sections(character):
    return list(character.trail.values_list("number", flat=True))


def test_every_table_of_a_sheet_is_registered():
    tables = {model for model in apps.get_models() if issubclass(model, SheetRow)}
    assert {part.model for part in all_parts()} == tables - {HeroStats, CrusaderStats}


def test_undo_refuses_a_table_that_it_does_not_know(player, trail):
    hero, author = HeroFactory(owner=player.user, life=14), Author(player.user)
    book.turn_to(hero, author, "12")

    with pytest.raises(UnknownTableError, match="section"):
        undo_latest(hero, author)

    assert HeroStats.objects.get(character=hero).life == 14
    assert sections(hero) == ["12"]
    assert not hero.journal.filter(undone=True).exists()


def test_a_registered_part_is_undone_copied_exported_imported_and_bookmarked(player, trail):
    register_part(replace(trail, name="footsteps"))
    hero, author = HeroFactory(owner=player.user), Author(player.user)
    book.turn_to(hero, author, "12")

    assert sections(copy_character(hero, author, uuid4())) == ["12"]
    assert export_character(hero)["footsteps"][0]["number"] == "12"
    assert sections(import_character(player.user, export_file(hero).text.encode())) == ["12"]

    bookmarks.save_bookmark(hero, author)
    book.turn_to(hero, author, "40")
    bookmarks.return_to_bookmark(hero, author, hero.bookmarks.get().key)
    assert sections(hero) == ["12"]

    undo_latest(hero, author)
    assert sections(hero) == ["12", "40"]
