"""Whatever Haven exports, it imports."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.models import Character, Note, Section
from characters.services import notes
from characters.services.bookmarks import save_bookmark
from characters.services.details import fingerprint
from characters.services.journal import Author
from characters.services.transfer import exporting
from characters.services.transfer.importing import import_character
from rules.engine.errors import RuleError
from rules.models import Race
from tests.characters.helpers import fresh
from tests.factories import CrusaderFactory, HeroFactory


def long_reader(user, sections, bookmarks):
    hero = HeroFactory(owner=user)
    Section.objects.bulk_create(Section(character=hero, number=n) for n in range(sections))
    for _ in range(bookmarks):
        save_bookmark(hero, Author(user))
    return hero


def export_and_import(player, character):
    data = player.get(f"{character.get_absolute_url()}export/").content
    token = "0" * 32
    player.post("/characters/import/", file=SimpleUploadedFile("hero.json", data), token=token)
    return data, Character.objects.get(token=token)


def test_a_long_trail_with_a_hundred_bookmarks_comes_back_whole(player):
    hero = long_reader(player.user, 1400, 100)

    _, copy = export_and_import(player, hero)

    assert copy.trail.count() == 1400
    assert [row.saved for row in copy.bookmarks.all()] == [
        row.saved for row in hero.bookmarks.all()
    ]
    assert copy.journal.count() == hero.journal.count()


@pytest.mark.parametrize(("limit", "bookmarks_kept"), [(55_000, 10), (25_000, 4)])
def test_past_the_limit_the_oldest_is_left_out_and_said_to_be(
    player, monkeypatch, limit, bookmarks_kept
):
    """The trail and each bookmark take about 4 kB, and so does each bookmark's journal entry."""
    hero = long_reader(player.user, 100, 10)
    monkeypatch.setattr(exporting, "MAX_BYTES", limit)

    data, copy = export_and_import(player, hero)

    assert len(data) <= limit
    keys = [row.key for row in hero.bookmarks.all()]
    assert [row.key for row in copy.bookmarks.all()] == keys[-bookmarks_kept:]
    assert "leaves out the oldest journal entries" in copy.journal.last().summary
    everything = ZipFile(BytesIO(player.get("/accounts/export/").content))
    whole = json.loads(everything.read(f"too large to import/{hero.pk} Aldric.json"))
    assert len(whole["journal"]) == hero.journal.count()


def test_notes_stop_short_of_what_a_file_can_hold(player):
    hero = HeroFactory(owner=player.user)
    # JSON takes six bytes for each of these, which is the most for any character.
    Note.objects.bulk_create(
        Note(character=hero, clock=0, text="\x01" * 20_000) for _ in range(125)
    )

    with pytest.raises(RuleError, match="2,500,000 characters in all"):
        notes.write_note(hero, Author(player.user), "new", "One more", fingerprint(""))

    _, copy = export_and_import(player, fresh(hero))
    assert copy.notes.count() == 125


@pytest.mark.parametrize("code", ["100D+1000", "-100D-1000"])
def test_the_largest_attribute_that_admin_takes_is_imported(player, code):
    hobbit = Race.objects.get(name="Hobbit")
    hobbit.strength = code
    hobbit.full_clean(exclude=["column_origins"])
    hobbit.save()
    odo = CrusaderFactory(owner=player.user)

    copy = import_character(player.user, exporting.export_file(odo).text.encode())

    assert copy.crusader.race == odo.crusader.race
