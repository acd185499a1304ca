"""Every route has a stated rule for who may open it, and keeps to it."""

import re
from copy import deepcopy

import pytest
from django.contrib import admin
from django.core import serializers
from django.test import Client
from django.urls import URLResolver, get_resolver

from characters.models import Character
from characters.services.journal import Author
from characters.services.portraits import set_portrait
from combat.models import Fight
from combat.services.bestiary import encounters_for
from combat.services.portraits import store_portrait
from haven.adventures.models import Adventure
from haven.adventures.services import versions
from haven.adventures.services.drafts import draft_of
from rules.engine.adventures.progress import Memory
from rules.models import Campaign, Member
from rules.services.campaigns import appoint_referee
from rules.services.catalogue import TABLES, tables_of
from rules.services.portraits import make_portrait
from tests.adventures.helpers import add_adventure, zipped
from tests.characters.helpers import fresh
from tests.combat.arena import latest_fight
from tests.evenings.helpers import Table
from tests.factories import CampaignFactory, FightFactory, HeroFactory, UserFactory
from tests.group import Group, signed_in_visitor
from tests.pages import Visitor
from tests.pictures import red_over_blue, saved

REFEREES = {"referee", "co-referee"}
PLAYER = REFEREES | {"player"}
TABLE = PLAYER | {"fellow player"}
ACCOUNTS = TABLE | {"other referee", "stranger", "site's owner"}
ANYONE = ACCOUNTS | {"visitor"}
RATS = {
    "gamebook": {"name": "Rat", "skill": 1, "life_points": 9, "damage": 1},
    "crusaders": {"name": "Rat", "hit_points": 9, "melee": "1D", "damage": "1D"},
}
READERS_PAGES = ("", "start/", "difficulty/", "pictures/<key>.jpg")
AUTHORS_PAGES = (
    *("edit/", "edit/preview/", "edit/pictures/<key>.jpg", "contents/", "try/", "map/", "odds/"),
    *("versions/", "versions/<version>/", "publish/", "export/", "replace/", "file/", "delete/"),
)
TABLES_PAGES = ("log/", "log.txt", "people/", "pictures/<key>.jpg", "screen/", "treasure/")
"""What each member is sent by these is tested in `tests/evenings/test_secrets.py`."""
REFEREES_PAGES = ("adventures/", "adventures/<adventure>.pdf", "handouts.pdf", "scene/odds/")

RULES = {
    "": ANYONE,
    "healthz": ANYONE,
    "accounts/login/": ANYONE,
    "accounts/logout/": ANYONE,
    "accounts/sign-up/": ANYONE,
    "characters/new/": ANYONE,
    "characters/import/": ANYONE,
    "join/<invitation>/": ANYONE,
    "accounts/": ACCOUNTS,
    "accounts/devices/": ANYONE,
    "accounts/devices/<link>/": ANYONE,
    "accounts/export/": ACCOUNTS,
    "adventures/": ANYONE,
    "adventures/add/": ANYONE,
    "adventures/write/": ANYONE,
    "adventures/join/<link>/": ANYONE,
    **{f"adventures/shared/<link>/{page}": ANYONE for page in READERS_PAGES},
    **{f"adventures/<pk>/{page}": {"player"} for page in (*READERS_PAGES, *AUTHORS_PAGES)},
    "characters/<pk>/adventure/": PLAYER,
    "characters/<pk>/adventure/pictures/<key>.jpg": PLAYER,
    "odds/": ANYONE,
    "fights/<pk>/odds/": TABLE,
    "characters/<pk>/odds/": PLAYER,
    "campaigns/<pk>/odds/": REFEREES,
    "campaigns/<pk>/odds/<encounter>/": REFEREES,
    "rules/": ANYONE,
    "rules/<game>/": ANYONE,
    "rules/<game>/<slug>/": ANYONE,
    "rules/<game>/blank.pdf": ANYONE,
    "rules/<game>/reference.pdf": ANYONE,
    "campaigns/<pk>/rules/": TABLE,
    "campaigns/<pk>/rules/<slug>/": TABLE,
    "campaigns/<pk>/rules/blank.pdf": TABLE,
    "campaigns/<pk>/rules/reference.pdf": TABLE,
    "campaigns/<pk>/party.pdf": REFEREES,
    "campaigns/<pk>/encounters.pdf": REFEREES,
    "characters/<pk>/sheet.pdf": PLAYER,
    "characters/<pk>/": PLAYER,
    "characters/<pk>/export/": PLAYER,
    "characters/<pk>/journal/": PLAYER,
    "characters/<pk>/make/<slug>/": PLAYER,
    "characters/<pk>/shop/": PLAYER,
    "characters/<pk>/skills/": PLAYER,
    "characters/<pk>/fight/": PLAYER,
    "characters/<pk>/restore/": {"player"},
    "characters/<pk>/portrait/<key>.jpg": TABLE,
    "fights/<pk>/foes/<key>.jpg": TABLE,
    "campaigns/<pk>/foes/<key>.jpg": REFEREES,
    "campaigns/<pk>/": TABLE,
    "campaigns/<pk>/pulse/": TABLE,
    **{f"campaigns/<pk>/{page}": TABLE for page in TABLES_PAGES},
    **{f"campaigns/<pk>/{page}": REFEREES for page in REFEREES_PAGES},
    "fights/<pk>/after/": REFEREES,
    "campaigns/<pk>/events/": TABLE,
    "campaigns/<pk>/fight/": REFEREES,
    "fights/<pk>/": TABLE,
    "fights/<pk>/log/": TABLE,
    "fights/<pk>/reinforce/": REFEREES,
    "admin/": ACCOUNTS,
    "admin/login/": ANYONE,
    "admin/logout/": ACCOUNTS,
    "admin/password_change/": ACCOUNTS,
    "admin/password_change/done/": ACCOUNTS,
    "admin/jsi18n/": ACCOUNTS,
    "admin/autocomplete/": REFEREES | {"other referee", "site's owner"},
    "admin/<app_label>/": ACCOUNTS,
    "admin/<url>": set(),
    "admin/rules/campaign/": ACCOUNTS,
    "admin/rules/campaign/add/": ACCOUNTS,
    "admin/rules/campaign/<object_id>/change/": REFEREES,
    "admin/rules/campaign/<object_id>/history/": REFEREES,
    "admin/rules/campaign/<object_id>/delete/": set(),
    "admin/accounts/user/<object_id>/delete/": set(),
}
RULES |= {
    f"admin/adventures/adventure/{page}": set()
    if page.endswith(("add/", "delete/"))
    else {"site's owner"}
    for page in ("", "add/", "<object_id>/change/", "<object_id>/history/", "<object_id>/delete/")
}
RULES |= {
    f"admin/accounts/user/{page}": {"site's owner"}
    for page in ("", "add/", "<id>/password/", "<object_id>/change/", "<object_id>/history/")
}
RULES |= {
    f"admin/{table.whole._meta.app_label}/{table.whole._meta.model_name}/{page}": REFEREES
    for table in TABLES
    for page in (
        *("", "add/", "reset/", "starter-rows/", "paste/"),
        *("import/<slug>/file/", "export/<slug>.<kind>"),
        *("<object_id>/change/", "<object_id>/history/", "<object_id>/delete/"),
    )
}
RULES |= {
    f"admin/rules/{name}/starter-rows/": set() for name in ("combatresult", "faithlevel", "gift")
}
RULES |= {
    f"admin/evenings/{name}/{page}": REFEREES
    for name in ("person", "handout", "campaignadventure")
    for page in ("", "add/", "<object_id>/change/", "<object_id>/history/", "<object_id>/delete/")
}
RULES |= {f"admin/rules/{name}/<object_id>/delete/": set() for name in ("skill", "profession")}
RULES |= {
    f"admin/{model._meta.app_label}/{model._meta.model_name}/<object_id>/": ACCOUNTS
    for model in admin.site._registry
}
"""The last only redirect to a change page, whatever the number."""


def routes(resolver=None, prefix=""):
    for entry in (resolver or get_resolver()).url_patterns:
        route = re.sub(r"\(\?P(<\w+>)[^)]*\)", r"\1", str(entry.pattern)).strip("^$")
        route = prefix + re.sub(r"<\w+:", "<", route)
        yield from routes(entry, route) if isinstance(entry, URLResolver) else [route]


def test_every_route_has_a_rule():
    assert set(routes()) <= set(RULES)


def address(route, group):
    """The route, for this group's campaign and for Ann. None if it is the other game's."""
    campaign, query = group.campaign, ""
    pk = {"characters": group.ann.pk, "campaigns": campaign.pk, "fights": group.fight.pk}
    pk["adventures"] = group.adventure.pk
    values = {"pk": pk.get(route.split("/")[0]), "slug": "shop", "kind": "csv", "url": "none/"}
    values |= {"invitation": "a-link-of-its-own", "app_label": "rules", "id": group.player.user.pk}
    values |= {"link": "a-guests-link", "key": group.ann.portrait}
    values |= {"key": group.adventure.edition.cover} if "/pictures/" in route else {}
    values |= {"key": group.shown} if route.startswith("campaigns/<pk>/pictures/") else {}
    values["adventure"] = campaign.adventures.get().pk if "<adventure>" in route else None
    values["version"] = group.version.pk
    values |= {"game": campaign.game} | ({"slug": "gear"} if "rules/" in route else {})
    values["encounter"] = encounters_for(campaign)[0].pk if "<encounter>" in route else None
    for model in admin.site._registry:
        if route.startswith(f"admin/{model._meta.app_label}/{model._meta.model_name}/"):
            values["object_id"] = campaign.pk if model is Campaign else group.player.user.pk
            values |= {"object_id": group.adventure.pk} if model is Adventure else {}
            if model._meta.app_label == "evenings":
                values["object_id"] = model.objects.get(campaign=campaign).pk
                query = f"?campaign={campaign.pk}"
            for table in tables_of(model)[:1]:
                if table.game != campaign.game:
                    return None
                values |= {"object_id": table.rows(campaign.rulebook).last().pk, "slug": table.slug}
                query = f"?rulebook={campaign.rulebook_id}"
    if route == "admin/autocomplete/":
        query = f"?app_label=combat&model_name={campaign.game}member&field_name=foe"
    if campaign.is_gamebook and route.endswith("/skills/"):
        return None
    return "/" + re.sub(r"<(\w+)>", lambda name: str(values[name[1]]), route) + query


def serialized_rows(campaign):
    rows = [
        *Character.objects.filter(campaign=campaign),
        *Campaign.objects.filter(pk=campaign.pk),
        *Member.objects.filter(campaign=campaign),
        *Fight.objects.filter(campaign=campaign),
        *(*campaign.cast.all(), *campaign.handouts.all(), *campaign.adventures.all()),
        *(row for table in TABLES for row in table.rows(campaign.rulebook)),
    ]
    return serializers.serialize("json", rows)


def is_refused(response):
    to_sign_in = response.status_code == 302 and "/login/?next=" in response.url
    return response.status_code in (403, 404) or to_sign_in


def illustrated_adventure(owner):
    contents = {"a.md": "# T\n![](a.jpg)\n## 1", "a.jpg": saved(red_over_blue())}
    return add_adventure(owner, zipped(contents))


def user_in_role(role, group):
    if role == "visitor":
        return None
    if role == "site's owner":
        return UserFactory(is_superuser=True)
    if role == "other referee":
        return Group(group.campaign.game, "Elsewhere").referee.user
    seated = {"referee": group.referee, "player": group.player, "fellow player": group.fellow}
    user = seated.get(role, signed_in_visitor()).user
    if role == "co-referee":
        appoint_referee(group.campaign, user)
    return user


@pytest.mark.usefixtures("no_jobs")
@pytest.mark.parametrize("game", ["crusaders", "gamebook"])
@pytest.mark.parametrize("role", sorted(ANYONE))
def test_each_route_keeps_to_its_rule(db, role, game):
    group = Table(game)
    group.tap("Show the picture")
    group.shown = group.campaign.pictures.last().key
    portrait = make_portrait(saved(red_over_blue()))
    set_portrait(group.ann, Author(group.player.user), portrait)
    group.ann = fresh(group.ann)
    group.start_fight(portrait=store_portrait(group.campaign.rulebook, portrait), **RATS[game])
    group.adventure = illustrated_adventure(group.player.user)
    links = dict.fromkeys(("readers_link", "coauthors_link"), "a-guests-link")
    Adventure.objects.filter(pk=group.adventure.pk).update(sharing="listed", **links)
    versions.keep_present(draft := draft_of(group.adventure), "")
    group.version = draft.versions.get()
    group.ann.plays.create(edition=group.adventure.edition_id, memory=Memory())
    CampaignFactory(name="Open to all", game=game)
    Campaign.objects.filter(name="Open to all").update(invitation="a-link-of-its-own")
    UserFactory(is_guest=True, device_link="a-guests-link")
    user = user_in_role(role, group)
    before, form = (
        serialized_rows(group.campaign),
        {"action": "delete", "post": "yes", "version": -1},
    )
    everything = [(route, address(route, group)) for route in routes()]
    everything.sort(key=lambda each: each[0] == "adventures/<pk>/delete/")
    client = Visitor(Client(), user).client
    cookies = deepcopy(client.cookies)
    # What they may not do goes first, so that the rows can be compared before they do the rest.
    for allowed in (False, True):
        for route, url in everything:
            if url is None or (role in RULES[route]) != allowed:
                continue
            client.cookies = deepcopy(cookies)
            for response in (client.get(url), client.post(url, {} if allowed else form)):
                is_read_only = route.endswith("campaignadventure/<object_id>/change/")
                if is_read_only and response.request["REQUEST_METHOD"] == "POST":
                    continue
                if response.status_code != 405 and (route, role) != ("admin/logout/", "visitor"):
                    assert is_refused(response) != allowed, (url, response.status_code)
                assert response.status_code < 500
            if user and not client.session.exists(cookies["sessionid"].value):
                client = Visitor(Client(), user).client
                cookies = deepcopy(client.cookies)
        if not allowed:
            assert serialized_rows(group.campaign) == before


@pytest.mark.parametrize("who", ["stranger", "visitor", "owner"])
def test_nobody_else_reaches_a_solo_character(request, player, who):
    other, hero = request.getfixturevalue(who), HeroFactory(owner=player.user)
    FightFactory(characters=[hero], foes=["Giant rat"])
    pks = {"characters": hero.pk, "campaigns": hero.campaign_id, "fights": latest_fight().pk}
    pks["adventures"] = illustrated_adventure(player.user).pk
    for route in routes():
        if "<pk>" in route:
            url = re.sub(r"<\w+>", "1", route.replace("<pk>", str(pks[route.split("/")[0]])))
            statuses = {
                other.client.get(f"/{url}").status_code,
                other.client.post(f"/{url}").status_code,
            }
            assert statuses in ({404}, {404, 405}), url
    assert "Aldric" not in other.read("/")
