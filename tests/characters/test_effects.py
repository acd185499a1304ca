"""A list of effects is one journal entry and one undo."""

import pytest

from characters.services import undo
from characters.services.effects import apply_effects
from characters.services.journal import Author
from characters.services.sheets import build_sheet
from rules.engine.effects import (
    ChangeFaith,
    ChangeHitPoints,
    ChangeMoney,
    ChangeScore,
    Cure,
    GainCondition,
    GainCurse,
    GainItem,
    GainLevel,
    LoseItem,
    PassTime,
)
from rules.engine.errors import NoChangeError, RuleError
from rules.engine.items import Gear
from rules.engine.recovery import Curse
from rules.engine.terms import Score
from tests.characters.helpers import fresh, key_of, pack
from tests.factories import CrusaderFactory, HeroFactory

pytestmark = pytest.mark.django_db

KEY = Gear(name="Brass key")


def apply(character, *effects, reason=""):
    return apply_effects(character, Author(character.owner), effects, reason)


def test_a_list_is_one_entry_that_one_undo_takes_back():
    hero = HeroFactory(life=14, gear=["Sword"])
    money, entries = hero.money, hero.journal.count()

    apply(
        hero,
        ChangeScore(Score.LIFE, -3),
        ChangeMoney(15),
        GainItem(KEY),
        LoseItem(key_of(hero, "Sword")),
        GainCondition("Soaked"),
        PassTime(2),
        reason="The ford",
    )

    changed = fresh(hero)
    assert changed.journal.count() == entries + 1
    entry = changed.journal.last()
    assert entry.summary == (
        "Lost 3 Life Points: now 11 of 14. Gained ¥15. Gained Brass key. Gave up Sword. "
        "New condition: Soaked. Went on for 2 hours."
    )
    assert entry.reason == "The ford"
    assert changed.hero.life == 11
    assert changed.money == money + 15
    assert pack(changed) == [("Brass key", 1)]
    assert changed.conditions == ("Soaked",)
    assert changed.clock == 2

    undo.undo_latest(changed, Author(hero.owner))

    restored = fresh(hero)
    assert restored.hero.life == 14
    assert restored.money == money
    assert pack(restored) == [("Sword", 1)]
    assert restored.conditions == ()
    assert restored.clock == 0


def test_two_effects_on_one_number_are_both_undone():
    hero = HeroFactory(life=14)

    apply(
        hero, ChangeScore(Score.LIFE, -5), ChangeScore(Score.LIFE, 2), GainItem(KEY), GainItem(KEY)
    )
    assert fresh(hero).hero.life == 11
    assert pack(hero) == [("Brass key", 2)]

    undo.undo_latest(fresh(hero), Author(hero.owner))
    assert fresh(hero).hero.life == 14
    assert pack(hero) == []


def test_a_forbidden_effect_stops_the_whole_list():
    hero = HeroFactory(life=14)
    entries = hero.journal.count()

    with pytest.raises(RuleError, match="That is ¥500, and Aldric has ¥100"):
        apply(hero, ChangeScore(Score.LIFE, -3), GainItem(KEY), ChangeMoney(-500))

    assert fresh(hero).hero.life == 14
    assert pack(hero) == []
    assert hero.journal.count() == entries


def test_an_effect_that_changes_nothing_is_noted_and_the_rest_apply():
    summary = apply(HeroFactory(), ChangeScore(Score.PSI, 2), ChangeMoney(5))
    assert summary == "Psi is at its initial value, so nothing changes. Gained ¥5."


def test_a_list_that_changes_nothing_is_refused():
    hero = HeroFactory()
    entries = hero.journal.count()

    with pytest.raises(NoChangeError, match="Aldric does not suffer from Gout"):
        apply(hero, Cure("Gout"))

    assert hero.journal.count() == entries


def test_a_hero_who_dies_part_way_is_not_healed_by_the_rest():
    hero = HeroFactory(life=14)

    summary = apply(hero, ChangeScore(Score.LIFE, -20), ChangeScore(Score.LIFE, 4))

    assert summary.startswith("Lost 14 Life Points: now 0 of 14. Aldric is dead.")
    assert fresh(hero).hero.life == 0


def test_a_remark_follows_the_effect_that_it_is_about():
    hero = HeroFactory(skill=10)
    apply(hero, GainCurse(Curse("Bite", Score.SKILL, 2)))

    assert apply(hero, Cure("Bite"), ChangeMoney(-5)) == (
        "Cured: Bite. That gives back 2 Skill. Spent ¥5."
    )


def test_a_crusader_has_effects_of_their_own():
    character = CrusaderFactory()
    life, faith = build_sheet(character).life, character.crusader.faith

    apply(character, ChangeHitPoints(-4), ChangeFaith(1), reason="Stood guard")

    assert build_sheet(fresh(character)).life == life - 4
    assert fresh(character).crusader.faith == faith + 1


@pytest.mark.parametrize(
    ("factory", "effect", "message"),
    [
        (HeroFactory, GainLevel(), "cannot happen to a Gamebook hero"),
        (CrusaderFactory, ChangeScore(Score.PSI, -1), "cannot happen to a C&K character"),
    ],
)
def test_the_other_games_effect_is_refused(factory, effect, message):
    with pytest.raises(RuleError, match=message):
        apply(factory(), effect)


def test_in_a_group_a_player_records_losses_and_only_the_referee_gains(gamebook_group):
    ann = gamebook_group.ann
    apply(ann, ChangeScore(Score.LIFE, -3), GainCondition("Soaked"))

    with pytest.raises(RuleError, match="referee"):
        apply(ann, ChangeScore(Score.LIFE, -1), ChangeMoney(5))
    assert fresh(ann).hero.life == 11

    apply_effects(ann, Author(gamebook_group.referee.user), [ChangeScore(Score.LIFE, 1)])
    assert fresh(ann).hero.life == 12
