"""A seeded walk posts ordinary, empty and absurd values to every form, and none breaks a page."""

from copy import deepcopy
from random import Random
from urllib.parse import urlencode, urljoin

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import DataError, connection, transaction
from selectolax.lexbor import LexborHTMLParser

from characters.models import Character
from characters.services.transfer.exporting import export_file
from characters.services.transfer.importing import import_character
from rules.models import Skill
from tests.adventures.authors import Writer
from tests.crawler import CONTROLS, address_of, crawl, forms_in
from tests.evenings.helpers import Table
from tests.factories import (
    CampaignFactory,
    CrusaderFactory,
    DraftCrusaderFactory,
    DraftHeroFactory,
    FightFactory,
    HeroFactory,
)
from tests.group import Group

ABSURD_POSTS = 3
ABSURD = (
    *("0", "-1", "999", "32767", "32768", "2147483647", "2147483648", "9" * 30, "9" * 5000),
    *("1.5", "1e999", "NaN", "-inf", "½", "²", "٣", "100D+1000", "-100D-1000", "0D", "1D(7-9)"),
    *(" ", "\0", "\n\n", "a\r\nb", "😀" * 80, "x" * 70_000, "<b>'\"%s{0}{{x}}\\", ";;;", "../.."),
    *("on", "None", "__class__", "foe0", "character1"),
)
KEPT = ("action", "version", "submission", "csrfmiddlewaretoken")
# A 409 is for a race, and there is none here, so it would be a fault that passed for one.
# Only the editor may give it, with both texts, when it is sent a false `seen`.
ANSWERS = (200, 400, 403, 404, 405, 422)


@pytest.fixture(autouse=True)
def null_characters_refused_as_by_postgresql(db):
    def refuse(execute, sql, values, *rest):
        if any(isinstance(value, str) and "\0" in value for value in values or ()):
            raise DataError("A null character reached the database.")
        return execute(sql, values, *rest)

    with connection.execute_wrapper(refuse):
        yield


def forms_to_try(visitor, starts, within=("/",)):
    """One of each kind of form, with its address and all of its fields' names."""
    found = {}
    for url, reply in crawl(visitor.client, *starts, within=within):
        assert reply.status_code in ANSWERS, url
        if "html" not in reply["Content-Type"]:
            continue
        elements = LexborHTMLParser(reply.content).css('form[method="post"]')
        for form, element in zip(forms_in(reply.content), elements, strict=True):
            target = urljoin(address_of(reply, url), form["url"])
            names = sorted({control.attrs["name"] for control in element.css(CONTROLS)})
            (action,) = form["data"].get("action", [""])
            kind = (action or without_filters(target), *names)
            found.setdefault(kind, (target, form, names))
    return found.values()


def without_filters(url):
    """An admin page has the same form whichever list led to it."""
    return url.partition("?")[0] if url.startswith("/admin/") else url


def variations(form, names, random):
    ordinary = form["data"] | form.get("button", {})
    ordinary |= {name: "Word" for name in form["texts"] if ordinary[name] == [""]}
    yield ordinary
    yield {name: ordinary.get(name, "") if name in KEPT else "" for name in names}
    yield {name: ordinary[name] for name in KEPT if name in ordinary}
    open_to_change = [name for name in names if name not in KEPT]
    yield ordinary | dict.fromkeys(open_to_change, "a\0")
    for _ in range(ABSURD_POSTS if open_to_change else 0):
        changed = random.sample(open_to_change, min(len(open_to_change), random.choice((1, 1, 3))))
        yield ordinary | {name: absurd_value(name, random) for name in changed}


def distinct(posts):
    return {urlencode(sorted(data.items()), doseq=True): data for data in posts}.values()


def absurd_value(name, random):
    if name == "file":
        return SimpleUploadedFile("file", random.choice(ABSURD).encode())
    return random.choice(ABSURD)


def import_changed_characters(versions):
    for character in Character.objects.filter(finished=True):
        if character.version != versions.get(character.pk):
            import_character(character.owner, export_file(character).text.encode())


def walk(visitor, *starts, within=("/",)):
    """Each post starts from the same state. Returns how many forms there were."""
    random, client = Random(starts[0].count("/")), visitor.client
    forms, cookies = forms_to_try(visitor, starts, within), deepcopy(client.cookies)
    versions = dict(Character.objects.values_list("pk", "version"))
    client.raise_request_exception, faults = False, []
    for url, form, names in forms:
        for data in distinct(variations(form, names, random)):
            client.cookies = deepcopy(cookies)
            with transaction.atomic():
                reply = client.post(url, data, follow=True)
                is_clash = reply.status_code == 409 and b"<textarea" in reply.content
                if not (reply.status_code in ANSWERS or is_clash):
                    error = reply.exc_info and reply.exc_info[1]
                    faults.append(
                        f"{reply.status_code} at {url}: {error!r:.200} from {data!r:.300}"
                    )
                else:
                    import_changed_characters(versions)
                transaction.set_rollback(True)
    assert not faults, "\n".join(faults)
    return len(forms)


@pytest.mark.parametrize("game", ["gamebook", "crusaders"])
def test_a_referees_forms(db, game):
    group = Group(game)
    group.start_fight(without=group.ann)
    assert walk(group.referee, group.url, "/admin/") > 50


@pytest.mark.parametrize(
    ("finished", "draft"),
    [(HeroFactory, DraftHeroFactory), (CrusaderFactory, DraftCrusaderFactory)],
)
def test_a_lone_players_forms(player, finished, draft):
    draft(owner=player.user)
    finished(owner=player.user, gear=["Dagger"])
    FightFactory(characters=[finished(owner=player.user, gear=["Dagger"])])
    assert walk(player, "/", "/odds/") > 30


@pytest.mark.usefixtures("no_jobs")
def test_an_authors_forms(db):
    writer = Writer()
    writer.open().save("## 1\nChanged. Turn to 9.")
    reached = {url for url, _, _ in forms_to_try(writer, [f"{writer.url}edit/"])}
    for page in ("edit", "try", "publish", "replace", "versions"):
        assert any(url.startswith(f"{writer.url}{page}/") for url in reached), page
    assert walk(writer, f"{writer.url}edit/") > 8


@pytest.mark.parametrize("role", ["referee", "player"])
def test_an_evenings_forms(db, role):
    table = Table("crusaders")
    for words in ("A floury miller", "¥31", "Brass key"):
        table.tap(words)
    table.tap("The bill", "Only Ann")
    table.player.do(f"{table.url}people/", "shared_note", text="A note")
    table.referee.do(table.url, "end", recap="A recap")
    table.tap("Start the fight")
    table.referee.do(table.fight.get_absolute_url(), "leave", outcome="spared")
    within = (f"/fights/{table.fight.pk}/after/", "/admin/evenings/", table.url)
    starts = [table.url, within[0], *(f"/admin/evenings/{name}/" for name in ("person", "handout"))]
    assert walk(getattr(table, role), *starts[: 4 if role == "referee" else 1], within=within) > 6


def test_a_visitors_forms(visitor, gamebook_group):
    assert walk(visitor, "/", f"/join/{gamebook_group.campaign.invitation}/") > 4


def test_the_owners_forms(owner):
    assert walk(owner, "/admin/accounts/user/") > 20


@pytest.mark.parametrize("pk", ["9" * 30, "word"])
@pytest.mark.parametrize("table", ["accounts/user", "rules/skill"])
def test_admins_actions_refuse_what_is_no_id(owner, table, pk):
    CampaignFactory(referee=owner.user, game="crusaders")
    reply = owner.post(f"/admin/{table}/", action="delete_selected", index=0, _selected_action=pk)
    assert reply.status_code in (200, 400)


def test_a_choice_of_several_refuses_an_id_too_large_for_the_database(owner):
    CampaignFactory(referee=owner.user, game="crusaders")
    owner.post("/admin/rules/skill/add/", name="Juggling", professions="9" * 30)
    assert not Skill.objects.filter(name="Juggling").exists()
