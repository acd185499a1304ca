"""However long a fight, a move does bounded work, and a page shows a bounded part."""

from itertools import pairwise

import pytest

from combat.services import fight_log
from rules.engine.fight import driver
from tests.factories import (
    CrusaderFactory,
    CrusadersFoeFactory,
    FightFactory,
    GamebookFoeFactory,
    HeroFactory,
)
from tests.pages import select, text_of

TITAN = {"name": "Titan", "hit_points": 999, "melee": "99D", "dodge": "99D", "damage": "100D-1000"}


@pytest.fixture
def crowded_fight(player):
    """Twenty foes who cannot hurt the hero, and are hit now and then."""
    hero = HeroFactory(owner=player.user, gear=["Sword"])
    foe = GamebookFoeFactory.build(skill=1, life_points=999, damage=0)
    return FightFactory(characters=[hero], foes=[foe] * 20)


def test_a_crowded_fight_pauses_sooner_and_goes_on(player, crowded_fight):
    url = crowded_fight.get_absolute_url()

    assert "This is a very long fight" in player.do(url, "run", until=0)

    # Among 21 fighters an event is 5.25 of the 2,000 units, and its few dice under 1 more.
    # A round of about 25 events is played to its end.
    assert 2000 / 6.25 <= len(crowded_fight.steps.last().events) < 2000 / 5.25 + 50
    player.do(url, "run", until=0)
    assert crowded_fight.steps.count() == 3


def test_handfuls_of_dice_pause_a_fight_and_are_shown_in_figures(player):
    odo = CrusaderFactory(owner=player.user, gear=["Knife"])
    fight = FightFactory(characters=[odo], foes=[CrusadersFoeFactory.build(**TITAN)] * 20)
    url = fight.get_absolute_url()

    player.do(url, "run", until=0)

    assert all(
        len(step.events) * 21 / 4 <= 2 * driver.LONGEST_RUN + 50 for step in fight.steps.all()
    )
    for page in (url, f"{url}log/"):
        assert len(player.get(page).content) < 300_000
    assert "too many dice" in player.read(f"{url}odds/")


def test_the_log_has_every_round_once_over_its_pages(player, crowded_fight, monkeypatch):
    monkeypatch.setattr(fight_log, "STORED_CHARACTERS_PER_PAGE", 1000)
    url = crowded_fight.get_absolute_url()
    for _ in range(2):
        player.do(url, "run", until=0)
    crowded_fight.refresh_from_db()

    pages = [player.get(f"{url}log/?page={number}") for number in (1, 2, 3)]

    assert select(pages[1], "a[href='?page=3']")
    assert not select(pages[2], "a[href='?page=4']")
    words = " ".join(map(text_of, pages)).split()
    rounds = [int(after) for word, after in pairwise(words) if word == "Round"]
    assert rounds == list(range(1, crowded_fight.state.round + 1))
