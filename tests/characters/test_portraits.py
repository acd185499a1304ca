"""A character's portrait: who sees it, and where it goes with them."""

from io import BytesIO

import pytest
from pypdf import PdfReader

from characters.models import Character
from characters.services.portraits import portrait_of
from characters.services.transfer.importing import CharacterFileError, import_character
from tests.characters.helpers import fresh
from tests.factories import HeroFactory
from tests.pages import attributes_of, select
from tests.pictures import is_red_over_blue, upload


def faces(visitor, url):
    return attributes_of(visitor.get(url), "img.face", "src")


@pytest.fixture
def hero(player):
    character = HeroFactory(owner=player.user)
    player.do(character.get_absolute_url(), "portrait", file=upload())
    return fresh(character)


def test_a_portrait_takes_the_emblems_place_until_it_is_removed(player, hero):
    url = hero.get_absolute_url()
    (source,) = faces(player, url)
    assert faces(player, "/") == [source]
    assert is_red_over_blue(player.get(source).content)
    player.post(url, player.form(f"{url}?open=portrait", "emblem"))
    assert select(player.get(url), "svg.face")
    assert player.get(source).status_code == 404
    player.do(url, "undo")
    assert is_red_over_blue(player.get(source).content)


def test_a_file_that_is_no_picture_changes_nothing(player, hero):
    assert "not a picture" in player.do(hero.get_absolute_url(), "portrait", file=upload(b"Hello"))
    assert fresh(hero).portrait == hero.portrait


def test_the_table_sees_a_portrait_only_while_its_owner_sits_there(gamebook_group, stranger):
    group = gamebook_group
    group.player.do(group.ann.get_absolute_url(), "portrait", file=upload())
    (source,) = faces(group.fellow, group.url)
    assert "private" in group.fellow.get(source)["Cache-Control"]
    assert stranger.get(source).status_code == 404
    group.player.do(group.url, "leave")
    assert group.fellow.get(source).status_code == 404
    assert group.player.get(source).status_code == 200


def test_a_portrait_is_printed(player, hero):
    pdf = PdfReader(BytesIO(player.get(f"{hero.get_absolute_url()}sheet.pdf").content))
    (image,) = pdf.pages[0].images
    assert is_red_over_blue(image.data)


def test_a_copy_and_an_import_have_the_portrait(player, stranger, hero):
    player.do(hero.get_absolute_url(), "copy")
    file = player.get(f"{hero.get_absolute_url()}export/").content
    imported = import_character(stranger.user, file)
    hero.campaign.characters.all().delete()
    assert is_red_over_blue(portrait_of(Character.objects.get(owner=player.user)))
    assert is_red_over_blue(portrait_of(imported))


@pytest.mark.parametrize("bad", [b'"SGVsbG8="', b'"not base64!"', b"7"])
def test_an_import_whose_portrait_is_no_picture_is_refused(player, bad):
    file = player.get(f"{HeroFactory(owner=player.user).get_absolute_url()}export/").content
    with pytest.raises(CharacterFileError, match="portrait"):
        import_character(player.user, file.replace(b'"portrait": null', b'"portrait": ' + bad))
