"""Editions, sharing, co-authors, and playing a draft from any section."""

from io import BytesIO
from zipfile import ZipFile

import pytest

from characters.models import Character
from haven.adventures.models import Adventure, Edition
from haven.personal_data import delete_everything
from tests.adventures.authors import THREE, Writer
from tests.adventures.helpers import FERRY, hero_with
from tests.characters.helpers import fresh, pack
from tests.pages import hidden_fields, select, text_of

pytestmark = pytest.mark.django_db

SCORES = {"hero": "typed", "life": 9, "psi": 8, "strength": 7, "skill": 12}


def share(writer, sharing):
    writer.act("publish/", "share", value=sharing)
    return Adventure.objects.get(pk=writer.pk)


def test_readers_get_only_what_is_published(visitor):
    writer = Writer()
    link = share(writer, "link").readers_url
    writer.open().save("Changed. Turn to 2.")
    first = visitor.post(f"{link}start/", hero="surprise")
    assert "One." in text_of(first)
    writer.act("publish/", "publish")
    assert "One." in visitor.read(first.request["PATH_INFO"])
    assert "Changed." in text_of(visitor.post(f"{link}start/", hero="surprise"))


def test_a_draft_with_an_error_is_not_published():
    writer = Writer()
    writer.open().save("@gian ¥5")
    assert "no directive @gian" in text_of(writer.act("publish/", "publish"))
    assert writer.draft.adventure.edition.source == THREE


def test_a_link_opens_only_the_readers_page_until_it_is_made_private(stranger):
    writer = Writer()
    link = share(writer, "link").readers_url
    page = stranger.get(link)
    assert "Three" in text_of(page)
    assert writer.url.encode() not in page.content
    assert stranger.get(writer.url).status_code == 404
    share(writer, "private")
    assert share(writer, "link").readers_url != link
    assert stranger.get(link).status_code == 404


def test_a_listing_waits_for_the_sites_owner(stranger, owner):
    writer, admin_page = Writer(), "/admin/adventures/adventure/"
    assert "Three" not in owner.read(admin_page)
    share(writer, "listed")
    assert "Three" in owner.read(admin_page)
    assert "Three" not in stranger.read("/adventures/")
    owner.post(f"{admin_page}{writer.pk}/change/", is_agreed="on")
    assert "Three" in stranger.read("/adventures/")
    assert stranger.get(f"{writer.url}file/").status_code == 404
    share(writer, "link")
    assert "Three" not in stranger.read("/adventures/")


def test_a_coauthor_joins_by_a_link_and_cannot_share_or_delete(visitor):
    writer = Writer()
    writer.act("publish/", "invite", value="yes")
    link = f"/adventures/join/{writer.draft.adventure.coauthors_link}/"
    assert visitor.post(link).request["PATH_INFO"] == f"{writer.url}edit/"
    assert visitor.post(f"{writer.url}publish/", action="share", value="link").status_code == 403
    assert visitor.post(f"{writer.url}delete/").status_code == 404
    writer.act("publish/", "remove", value=writer.draft.adventure.coauthors.get().pk)
    assert visitor.get(f"{writer.url}edit/").status_code == 404
    assert visitor.post(link).status_code == 404


def test_your_data_has_drafts_and_a_coauthor_inherits():
    ann = Writer()
    bob = Writer(draft=ann.draft)
    ann.open().save("Unpublished.")
    archive = ZipFile(BytesIO(bob.get("/accounts/export/").content))
    assert b"Unpublished." in archive.read(f"adventures/{ann.pk} Three/draft.md")
    delete_everything(ann.user)
    assert bob.draft.adventure.owner == bob.user
    assert bob.open().text == "Unpublished."


def test_a_trial_starts_anywhere_with_any_holdings():
    writer = Writer(FERRY)
    page = writer.post(
        f"{writer.url}try/?section=landing",
        SCORES,
        holdings="Iron key, ¥7",
        codewords="DRY, ALARM 2",
    )
    tester = Character.objects.get()
    assert select(page, "article h1")[0].text() == "Landing"
    assert not select(page, "button.choice[disabled]")
    assert (tester.hero.life, tester.hero.skill, dict(pack(tester))) == (9, 12, {"Iron key": 1})
    assert tester.plays.get().memory.codewords == {"DRY": 1, "ALARM": 2}
    assert "Tester" not in writer.read("/") + writer.read("/adventures/")


def test_a_trial_touches_no_real_character_and_goes_at_the_next():
    writer = Writer("# T\n## 1\n@lose 3 Life Points\n@fight Rat: Skill 1, Life Points 2\n@end win")
    real = hero_with(owner=writer.user)
    page = writer.post(f"{writer.url}try/", SCORES, hero=real.pk)
    writer.post(page.request["PATH_INFO"], hidden_fields(page, "fight"))
    assert Character.objects.exclude(pk=real.pk).get().hero.life == 10
    editions = Edition.objects.count()
    writer.post(f"{writer.url}try/", SCORES, hero="dice", holdings="Rope")
    assert (Character.objects.count(), Edition.objects.count()) == (2, editions)
    assert (fresh(real).hero.life, fresh(real).version) == (13, real.version)


def test_a_trial_that_cannot_start_says_why_and_keeps_what_was_typed():
    writer = Writer()
    page = writer.post(f"{writer.url}try/", SCORES, holdings="-2 Meals", codewords="RAVEN")
    assert (page.status_code, Character.objects.count()) == (422, 0)
    assert select(page, "#errors li")
    assert select(page, '[name="codewords"][value="RAVEN"]')
