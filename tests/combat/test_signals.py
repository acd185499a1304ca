"""Another app can learn that a fight has ended, or that its end or start was undone."""

import pytest

from characters.services.journal import Author
from characters.services.redo import redo_latest
from characters.services.undo import undo_latest
from combat import signals
from combat.models import Fight
from combat.services import fights
from rules.engine.errors import RuleError
from rules.engine.fight.choices import Choice
from rules.engine.fight.events import Outcome
from tests.characters.helpers import fresh
from tests.factories import FightFactory, GamebookFoeFactory, HeroFactory

pytestmark = pytest.mark.django_db


@pytest.fixture
def heard():
    heard = []

    def ended(fight, **kwargs):
        heard.append(f"ended: {fight.outcome}")

    def undone(fight, removed, **kwargs):
        heard.append("removed" if removed else "reopened")

    signals.fight_ended.connect(ended)
    signals.fight_undone.connect(undone)
    yield heard
    signals.fight_ended.disconnect(ended)
    signals.fight_undone.disconnect(undone)


@pytest.fixture
def hero():
    hero = HeroFactory(gear=["Sword"])
    FightFactory(characters=[hero], foes=[GamebookFoeFactory.build(life_points=500, damage=1)])
    return hero


def escape(hero):
    fights.leave_fight(Fight.objects.get(), Author(hero.owner), Outcome.ESCAPED)


def undo(hero):
    undo_latest(fresh(hero), Author(hero.owner))


def test_an_ending_is_heard_and_so_are_its_undo_and_redo(heard, hero):
    escape(hero)
    assert heard == ["ended: escaped"]

    undo(hero)
    assert heard == ["ended: escaped", "reopened"]

    redo_latest(fresh(hero), Author(hero.owner))
    assert heard == ["ended: escaped", "reopened", "ended: escaped"]


def test_an_ordinary_move_and_its_undo_are_not_heard(heard, hero):
    fight = Fight.objects.get()
    (prompt,) = fight.state.prompts()
    fights.make_choice(fight, Author(hero.owner), Choice(prompt.actor, prompt.actions[0]))
    assert fight.steps.count() == 2

    undo(hero)

    assert heard == []


def test_undoing_the_start_is_heard_as_a_removal(heard, hero):
    undo(hero)
    assert heard == ["removed"]


def test_a_receiver_can_refuse_an_undo(hero):
    def refuse(**kwargs):
        raise RuleError("The story has gone on.")

    escape(hero)
    signals.fight_undone.connect(refuse)
    try:
        with pytest.raises(RuleError, match="The story has gone on"):
            undo(hero)
    finally:
        signals.fight_undone.disconnect(refuse)

    assert Fight.objects.get().outcome == "escaped"
    assert not fresh(hero).fighting
