import re

import pytest
from django.conf import settings

from rules.engine.terms import Game
from rules.models import Gear
from rules.services.handbook import handbook, place_of
from tests.factories import DraftCrusaderFactory, FightFactory, HeroFactory
from tests.pages import attributes_of, links_of, select


@pytest.mark.parametrize(
    ("game", "letter", "last"), [("gamebook", "G", 33), ("crusaders", "C", 41)]
)
def test_every_rule_is_explained_once_and_every_page_gives_credit(visitor, game, letter, last):
    book = handbook(Game(game))
    explained = [rule for _, section in book.sections() for rule in section.rules]
    assert sorted(explained) == sorted(f"{letter}{number}" for number in range(1, last + 1))
    credit = "Moloch's Gamebook Garden" if game == "gamebook" else "from the Haven site"
    for chapter in book.chapters:
        assert credit in visitor.read(f"/rules/{game}/{chapter.slug}/")


def test_every_link_names_a_rule():
    templates = " ".join(
        file.read_text() for file in settings.ASSETS_DIR.glob("templates/**/*.html")
    )
    rules = re.findall(r'{% rule "(\w+)"', templates)
    assert len(rules) > 20
    assert all(rule in place_of(rule)[2].rules for rule in rules)


def test_a_search_finds_prose_and_rows(visitor):
    found = visitor.read("/rules/crusaders/?q=ELVEN+bow")
    assert "An elf with an Elven bow adds another 1D" in found
    assert "Elven bow 2D" in found
    assert "Dagger" not in found
    assert "Nothing matches “zzz”" in visitor.read("/rules/crusaders/?q=zzz")


def test_the_tables_are_the_campaigns_own_and_say_whose_values_they_hold(gamebook_group, visitor):
    sword = Gear.objects.filter(pk=gamebook_group.row(Gear, "Sword").pk)
    sword.update(price=55, column_origins={"name": "game", "price": "house"})
    page = gamebook_group.player.get(f"{gamebook_group.url}rules/gear/")
    (name,) = (each for each in select(page, "tr > th > b") if each.text() == "Sword")
    price = name.parent.parent.css("td")[1]
    assert price.text() == "55†"
    assert "55†" not in visitor.read("/rules/gamebook/gear/")


def test_the_wizard_the_sheet_and_the_log_link_to_the_rule(player):
    draft, hero = DraftCrusaderFactory(owner=player.user), HeroFactory(owner=player.user)
    fight = FightFactory(characters=[hero], foes=["Goblin"]).get_absolute_url()
    player.do(fight, "choose", choice="fight")
    for character, page, link in (
        (draft, f"/characters/{draft.pk}/make/skills/", "skills/#C8"),
        (hero, hero.get_absolute_url(), "checks/#G9"),
        (hero, f"{fight}log/", "standard/#G16"),
    ):
        url = f"/campaigns/{character.campaign_id}/rules/{link}"
        assert url in links_of(player.get(page))
        assert link.split("#")[1] in attributes_of(player.get(url), "[id]", "id")


@pytest.mark.parametrize("column", ["alternative_reduction", "bane_damage", "slot"])
def test_any_house_rule_marks_the_cell_that_sums_it_up(gamebook_group, column):
    Gear.objects.filter(pk=gamebook_group.row(Gear, "Sword").pk).update(
        column_origins={column: "house"}
    )
    assert "Sword 4 damage · Skill +2 in Hybrid†" in gamebook_group.player.read(
        f"{gamebook_group.url}rules/gear/"
    )
