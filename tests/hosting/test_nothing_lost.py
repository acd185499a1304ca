from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Barrier
from uuid import uuid4

import pytest

from characters.models import Character
from characters.services.sheets import build_sheet
from characters.services.snapshots import snapshot
from characters.services.undo import next_to_undo
from combat.models import Fight
from tests.characters.helpers import code_of, fresh, pack
from tests.crawler import forms_in
from tests.factories import (
    CrusaderFactory,
    HeroFactory,
)
from tests.haven.server import Browser
from tests.hosting.killing import KILLS, kill_in_mid_write
from tests.pages import Visitor, text_of

AS_HTMX = {"HX-Request": "true"}


def test_killed_outright_it_keeps_all_that_it_acknowledged(transactional_db, tmp_path):
    acknowledged, _ = kill_in_mid_write(tmp_path, seed=7)
    assert acknowledged >= 4 * KILLS


def at_once(server, visitor, send):
    together = Barrier(50)

    def one(_):
        browser = Browser(server.url, visitor.client.cookies)
        together.wait()
        return send(browser)

    with ThreadPoolExecutor(50) as pool:
        return list(pool.map(one, range(50)))


def test_fifty_purchases_at_once_never_overdraw(server, remote_player):
    """A tab that is out of date tries again, as its player would. ¥100 buys five shields of ¥20."""
    hero = HeroFactory(owner=remote_player.user)
    shop, shield = f"/characters/{hero.pk}/shop/", {"item": code_of(hero, "Shield"), "quantity": 1}
    first = remote_player.form(shop, "buy")

    def buy(browser):
        form = first | {"submission": uuid4().hex}
        while "out of date" in text_of(reply := browser.post(shop, form | shield, headers=AS_HTMX)):
            form = Visitor(browser).form(shop, "buy")
        return reply.status_code

    assert sorted(at_once(server, remote_player, buy)) == [200] * 5 + [422] * 45
    assert fresh(hero).money == 0
    assert pack(hero) == [("Shield", 5)]
    assert hero.journal.filter(kind="shop").count() == 5


def test_fifty_repeats_of_one_purchase_buy_once(server, remote_player):
    hero = HeroFactory(owner=remote_player.user)
    shop = f"/characters/{hero.pk}/shop/"
    form = remote_player.form(shop, "buy") | {"item": code_of(hero, "Meal"), "quantity": 1}
    replies = at_once(
        server, remote_player, lambda browser: browser.post(shop, form, headers=AS_HTMX)
    )
    assert {reply["Haven-Done"] for reply in replies} == {"yes"}
    assert pack(hero) == [("Meal", 1)]


def test_fifty_taps_on_surprise_me_make_one_character(server, remote_player):
    form = {"game": "gamebook", "surprise": "yes", "token": "a" * 32}
    replies = at_once(server, remote_player, lambda browser: browser.post("/characters/new/", form))
    assert {reply["Location"] for reply in replies} == {Character.objects.get().get_absolute_url()}


PANELS = (
    "points",
    "money",
    "time",
    "drop",
    "grant",
    "condition",
    "note",
    "curse",
    "faith",
    "level",
)
NOT_UNDONE = {"copy", "delete", "dice", "odds", "tactics", "paste", "typed"}


def random_action(visitor, character, random):
    sheet = character.get_absolute_url()
    pages = [
        sheet,
        f"{sheet}shop/",
        *[f"{sheet}fight/"] * 2,
        f"{sheet}?open={random.choice(PANELS)}",
    ]
    page = visitor.get(random.choice([*pages, pages[-1]]))
    forms = {}
    for form in forms_in(page.content):
        forms.setdefault(form["data"].get("action", ["dice"])[0], []).append(form)
    offered = sorted(forms.keys() - NOT_UNDONE)
    opened = page.url.partition("open=")[2]
    if offered:
        form = random.choice(forms[opened if opened in forms else random.choice(offered)])
        data = form["data"] | form.get("button", {})
        data |= {name: f"Word {random.randrange(9)}" for name in form["texts"]}
        if "amount" in data:
            data |= {"amount": random.choice([1, 3, 30, 1000]), "way": random.choice([-1, 1])}
        assert visitor.client.post(page.url, data).status_code in (200, 302, 422)


@pytest.mark.parametrize("factory", [HeroFactory, CrusaderFactory])
def test_a_random_walk_stays_in_range_and_can_all_be_undone_and_redone(remote_player, factory):
    character, random = factory(owner=remote_player.user, gear=["Dagger"]), Random(factory.__name__)
    start = snapshot(fresh(character))
    for _ in range(200):
        random_action(remote_player, character, random)
        sheet = build_sheet(now := fresh(character))
        assert 0 <= sheet.life <= sheet.max_life
        assert now.money >= 0
        assert all(0 <= row.used <= row.quantity > 0 for row in sheet.possessions)
        assert now.fighting == Fight.objects.filter(outcome="").exists()
    assert {"shop", "fight", "story", "undo"} <= {entry.kind for entry in character.journal.all()}
    end, undone = snapshot(fresh(character)), 0
    while next_to_undo(character):
        assert "Undid" in remote_player.do(character.get_absolute_url(), "undo")
        undone += 1
    assert snapshot(fresh(character)) == start
    assert Fight.objects.count() == 0
    for _ in range(undone):
        assert "Redid" in remote_player.do(character.get_absolute_url(), "redo")
    assert snapshot(fresh(character)) == end
