"""A campaign's tables start as whole copies of the site's, and refer only to one another."""

import pytest

from rules.engine.terms import Game
from rules.models import Origin, Rulebook
from rules.services.catalogue import TABLES
from rules.services.starters import copy_starter
from rules.services.table_files import stored_lines


@pytest.mark.parametrize("game", Game)
def test_a_copy_has_every_cell_and_none_of_the_starters_rows(db, game):
    starter, tables = Rulebook.starter(game), [table for table in TABLES if table.game == game]
    first = tables[0].rows(starter).first()
    tables[0].model.objects.filter(pk=first.pk).update(retired=True, origin=Origin.HOUSE)

    copy = copy_starter(game, "Ours")

    assert tables[0].rows(copy).get(retired=True).origin == Origin.HOUSE
    for table in tables:
        assert stored_lines(table, copy) == stored_lines(table, starter), table.slug
        relations = [column for column in table.columns.values() if column.is_relation]
        for column in relations:
            assert not table.rows(copy).filter(**{f"{column.name}__rulebook": starter}), column
