"""Each form carries the version that it says it checks, whatever else its page is about."""

from selectolax.lexbor import LexborHTMLParser

from characters.models import Character
from combat.models import Fight
from rules.models import Member


def version_in(response, action):
    for form in LexborHTMLParser(response.content).css("form"):
        if form.css_first(f"input[name=action][value={action}]"):
            field = form.css_first("input[name=version]")
            return field and int(field.attributes["value"])
    raise AssertionError(f"The page has no form “{action}”.")


def test_one_page_has_forms_with_three_owners(gamebook_group):
    url = gamebook_group.start_fight(name="Rat", skill=1, life_points=9, damage=1)
    Fight.objects.update(version=100)
    Member.objects.update(version=200)

    page = gamebook_group.referee.get(f"{url}?open=modifier")

    assert version_in(page, "choose") == 100
    assert version_in(page, "modifier") == 200
    assert version_in(page, "dice") is None


def test_a_sheet_carries_its_characters_version(gamebook_group):
    Character.objects.update(version=300)
    page = gamebook_group.player.get(gamebook_group.ann.get_absolute_url())
    assert version_in(page, "check") == 300


def test_a_form_that_checks_nobodys_version_works_from_an_old_page(gamebook_group):
    old_form = gamebook_group.referee.form(gamebook_group.url, "dice")
    gamebook_group.referee.do(gamebook_group.url, "money", who=gamebook_group.everyone, amount=5)

    gamebook_group.referee.post(gamebook_group.url, old_form, own="yes")

    gamebook_group.referee.user.refresh_from_db()
    assert gamebook_group.referee.user.rolls_own_dice
