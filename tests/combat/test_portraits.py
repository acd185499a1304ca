"""A foe's portrait is its referee's secret until the party meets it."""

from io import BytesIO
from zipfile import ZipFile

import pytest
from pypdf import PdfReader

from combat.models import GamebookFoe
from tests.admin_forms import edit_row
from tests.factories import FightFactory, GamebookEncounterFactory, HeroFactory
from tests.group import Group
from tests.pages import attributes_of, text_of
from tests.pictures import is_red_over_blue, upload


def faces(visitor, url):
    return set(attributes_of(visitor.get(url), "img.face", "src"))


@pytest.fixture
def group(gamebook_group):
    """Its Ogre has a portrait."""
    edit_row(gamebook_group.referee, gamebook_group.row(GamebookFoe, "Ogre"), {"upload": upload()})
    return gamebook_group


def test_players_see_a_portrait_only_in_a_fight_with_its_foe(group, stranger):
    (in_bestiary,) = faces(group.referee, f"{group.url}fight/")
    assert is_red_over_blue(group.referee.get(in_bestiary).content)
    assert group.player.get(in_bestiary).status_code == 404
    with_rat = FightFactory(characters=[group.ann]).get_absolute_url()
    key = group.row(GamebookFoe, "Ogre").portrait
    assert group.player.get(f"{with_rat}foes/{key}.jpg").status_code == 404
    group.set(hide_foes=True)
    with_ogre = FightFactory(characters=[group.bob], foes=["Ogre"]).get_absolute_url()
    (in_fight,) = faces(group.player, with_ogre)
    assert is_red_over_blue(group.player.get(in_fight).content)
    assert stranger.get(in_fight).status_code == 404


def test_a_foe_that_is_saved_as_new_keeps_its_portrait(group):
    ogre = group.row(GamebookFoe, "Ogre")
    edit_row(group.referee, ogre, {"name": "Elder ogre", "_saveasnew": "yes"})
    assert group.row(GamebookFoe, "Elder ogre").portrait == ogre.portrait != ""


def test_a_refused_form_says_that_its_picture_was_not_kept(group):
    goblin = group.row(GamebookFoe, "Goblin")
    response = edit_row(group.referee, goblin, {"upload": upload(), "skill": "many"})
    assert "Choose the picture again" in text_of(response)


def test_another_referee_cannot_fetch_it_by_its_key(group):
    other, key = Group("gamebook"), group.row(GamebookFoe, "Ogre").portrait
    assert other.referee.get(f"{other.url}foes/{key}.jpg").status_code == 404


def test_an_edit_keeps_the_portrait_unless_it_removes_it(group):
    ogre = group.row(GamebookFoe, "Ogre")
    assert "not a picture" in text_of(edit_row(group.referee, ogre, {"upload": upload(b"Hello")}))
    edit_row(group.referee, ogre, {"skill": 12})
    assert group.row(GamebookFoe, "Ogre").portrait == ogre.portrait
    edit_row(group.referee, ogre, {"remove_portrait": "on"})
    assert group.row(GamebookFoe, "Ogre").portrait == ""


def test_it_is_printed_with_its_encounter_and_exported_with_its_campaign(group):
    GamebookEncounterFactory(campaign=group.campaign, foe=group.row(GamebookFoe, "Ogre"))
    pdf = PdfReader(BytesIO(group.referee.get(f"{group.url}encounters.pdf").content))
    assert is_red_over_blue(next(image for page in pdf.pages for image in page.images).data)
    archive = ZipFile(BytesIO(group.referee.get("/accounts/export/").content))
    (name,) = (name for name in archive.namelist() if name.endswith("Ogre.jpg"))
    assert is_red_over_blue(archive.read(name))


def test_a_starter_foes_portrait_reaches_solo_players_and_new_campaigns(owner, player):
    edit_row(owner, GamebookFoe.objects.get(name="Ogre"), {"upload": upload()})
    group, hero = Group("gamebook"), HeroFactory(owner=player.user)
    for visitor, url in ((player, hero.get_absolute_url()), (group.referee, group.url)):
        (source,) = faces(visitor, f"{url}fight/")
        assert is_red_over_blue(visitor.get(source).content)
