"""A campaign with thousands of foes can still start a fight."""

import pytest

from combat.models import GamebookFoe
from tests.pages import select, text_of


@pytest.fixture
def group(gamebook_group):
    numbers = {"skill": 20, "life_points": 5, "damage": 1}
    GamebookFoe.objects.bulk_create(
        GamebookFoe(rulebook=gamebook_group.campaign.rulebook, name=f"Horror {n:04}", **numbers)
        for n in range(1500)
    )
    return gamebook_group


def test_the_page_lists_a_hundred_and_a_search_finds_the_rest(group):
    arena = f"{group.url}fight/"
    assert len(select(group.referee.get(arena), "input.count")) == 100
    assert "Horror 1499" not in group.referee.read(arena)

    page = group.referee.get(f"{arena}?q=horror+1499")

    assert len(select(page, "input.count")) == 1
    foe = group.row(GamebookFoe, "Horror 1499")
    group.referee.do(f"{arena}?q=horror+1499", "bestiary", {f"count{foe.pk}": 2})
    assert group.fight.title == "Horror 1499 ×2"


def test_a_page_with_a_field_for_every_foe_is_still_taken(group):
    foes = GamebookFoe.objects.filter(rulebook=group.campaign.rulebook)
    blanks = {f"count{foe.pk}": "" for foe in foes}

    group.referee.do(
        f"{group.url}fight/", "bestiary", blanks, foe=group.row(GamebookFoe, "Horror 1499").pk
    )

    assert group.fight.title == "Horror 1499"


def test_a_small_bestiary_has_no_search(gamebook_group):
    assert not select(gamebook_group.referee.get(f"{gamebook_group.url}fight/"), "[role=search]")


@pytest.mark.parametrize("page", ["accounts/user", "combat/gamebookfoe", "rules/campaign"])
def test_a_search_of_thousands_of_words_in_admin_is_refused(owner, page):
    words = "+".join(f"word{n}" for n in range(2500))
    assert "at most 200 characters" in text_of(owner.get(f"/admin/{page}/?q={words}"))
