"""An encounter calls a foe by its present name, unless another was typed. Its bands follow."""

import pytest

from combat.models import GamebookEncounter, GamebookFoe
from rules.services.catalogue import tables_of
from rules.services.table_files import read_table
from rules.services.table_writer import write_lines
from tests.admin_forms import edit_row


@pytest.fixture
def hunt(gamebook_group):
    return gamebook_group.row(GamebookEncounter, "The Huntsman and his dog")


def foes(encounter):
    return [(foe.name, foe.life_points) for foe in encounter.spec().foes]


def band_names(encounter):
    return {(band.standing, band.target) for band in encounter.bands.exclude(target="")}


def test_a_swapped_foe_brings_its_name(gamebook_group, hunt):
    edit_row(
        gamebook_group.referee, hunt, {"members-0-foe": gamebook_group.row(GamebookFoe, "Ogre").pk}
    )
    assert foes(hunt) == [("Ogre", 18), ("Hunting Dog", 6)]
    assert band_names(hunt) == {("", "Hunting Dog"), ("Ogre", "Ogre")}


def test_a_renamed_foe_has_its_new_name(gamebook_group, hunt):
    edit_row(
        gamebook_group.referee, gamebook_group.row(GamebookFoe, "Hunting Dog"), {"name": "Mastiff"}
    )
    assert foes(hunt) == [("Huntsman", 12), ("Mastiff", 6)]
    assert band_names(hunt) == {("", "Mastiff"), ("Huntsman", "Huntsman")}


def test_a_typed_name_stays(gamebook_group, hunt):
    edit_row(gamebook_group.referee, hunt, {"members-1-name": "Fang"})
    edit_row(
        gamebook_group.referee, hunt, {"members-1-foe": gamebook_group.row(GamebookFoe, "Ogre").pk}
    )
    assert foes(hunt) == [("Huntsman", 12), ("Fang", 18)]
    assert band_names(hunt) == {("", "Fang"), ("Huntsman", "Huntsman")}


@pytest.mark.parametrize(
    ("order", "dog"), [(("Hunting Dog", "Huntsman"), "Hunting Dog"), (("Huntsman", "Orc"), "Orc")]
)
def test_an_import_reorders_or_swaps_foes(gamebook_group, hunt, order, dog):
    table = tables_of(GamebookEncounter)[1]
    text = "encounter,foe\n" + "".join(f"{hunt},{name}\n" for name in order)
    write_lines(table, hunt.rulebook, read_table(table, text.encode())[0], whole=False)
    assert band_names(hunt) == {("", dog), ("Huntsman", "Huntsman")}
