"""The adventures that Haven comes with."""

from random import Random

import pytest

from haven.adventures.models import Adventure
from haven.adventures.services import starters, starting
from rules.engine.adventures import steps
from rules.engine.adventures.conditions import Counts, Is, Knows
from rules.engine.adventures.fights import set_up
from rules.engine.names import find_name
from rules.models import Gift, Language, Race, Skill, Trait
from tests.adventures.random_play import play_by_chance
from tests.factories import UserFactory

BELL, WOLF = (starters.read_starter(name).book for name in starters.STARTERS)
each_starter = pytest.mark.parametrize("name", starters.STARTERS)


def steps_of(book, kind):
    everything = (step for section in book.sections.values() for step in section.steps)
    return [step for step in everything if isinstance(step, kind)]


def conditions_of(book, kind):
    everything = (each for section in book.sections.values() for each in section.conditions())
    return [each for each in everything if isinstance(each, kind)]


@each_starter
def test_it_is_sound(name):
    manuscript = starters.read_starter(name)
    book, reached = manuscript.book, [manuscript.book.head.start]
    assert (book.problems, manuscript.notes) == ((), ())
    for section in reached:
        reached += [link for link in book.sections[section].links if link not in reached]
    assert set(reached) == set(book.sections)
    assert sum(end.ending == "won" for end in steps_of(book, steps.End)) > 1
    noted = {note.codeword for note in steps_of(book, steps.Note)}
    assert noted == {each.codeword for each in conditions_of(book, Counts)}
    assert not steps_of(book, steps.Suggestion)


def test_the_gamebook_uses_every_check_and_system():
    assert len(BELL.sections) >= 60
    assert {test.subject for test in steps_of(BELL, steps.Test)} == {"Skill", "Strength", "Psi"}
    systems = {
        set_up(fight, (s for s in section.steps if isinstance(s, steps.Combat)), "standard")[
            0
        ].system
        for section in BELL.sections.values()
        for fight in section.steps
        if isinstance(fight, steps.Fight)
    }
    assert systems == {"standard", "alternative", "hybrid"}


def test_the_crusaders_adventure_asks_only_for_what_the_tables_have(db):
    assert len(WOLF.sections) >= 25
    known = [row.name for model in (Skill, Gift, Language, Trait) for row in model.objects.all()]
    tested = [test.subject for test in steps_of(WOLF, steps.Test) if not test.resists]
    assert all(find_name(name, known) for name in [*tested, *map(str, conditions_of(WOLF, Knows))])
    races = {race.name.split(" (")[0] for race in Race.objects.all()}
    assert {each.name for each in conditions_of(WOLF, Is)} <= races | {"Shaken"}


@each_starter
def test_play_by_chance_comes_to_an_ending(db, name):
    edition, owner = Adventure.objects.get(starter=name).edition, UserFactory()
    for seed in range(4):
        character = starting.set_out_with_new_character(owner, edition, Random(seed))
        assert play_by_chance(character, Random(seed), 200).is_over


def test_a_starter_that_has_changed_gets_a_new_edition_and_no_second_entry(db):
    bell, wolf, lamp = Adventure.objects.all()
    Adventure.objects.filter(pk=bell.pk).update(files_hash="older", edition=wolf.edition)
    starters.install_starters()
    assert [each.edition for each in Adventure.objects.all()] == [
        each.edition for each in (bell, wolf, lamp)
    ]
