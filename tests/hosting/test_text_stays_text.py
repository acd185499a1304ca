"""Types markup into every text field that links lead to, then reads every page and file."""

import csv
import html
from io import BytesIO, StringIO
from urllib.parse import unquote, urljoin

import pytest
from openpyxl import load_workbook

from characters.models import Character
from tests.crawler import crawl, forms_in
from tests.group import Group
from tests.haven.server import Browser
from tests.paper import Paper

MARKUP = '=<x-y z="\'">{{ 7|add:1230 }}{% now "Y" %}#panic()'
FOE = {"life_points": 99, "skill": 1, "hit_points": 99, "attack": "melee", "attack_dice": "1D"}
WOULD_END_IT = ("/delete/", "/reset/", "open=close", "/accounts/", "password", "/add/")


def type_everywhere(browser, url, form):
    """One field at a time, so that a field which refuses it does not shield the others."""
    accepted = 0
    for name, length in form["texts"].items():
        again = forms_in(browser.get(url, follow=True).content)
        for each in [each for each in again if each["texts"].keys() == form["texts"].keys()][:1]:
            data = each["data"] | each.get("button", {}) | {name: MARKUP[:length]}
            reply = browser.post(urljoin(url, each["url"]), data)
            assert reply.status_code < 500, (url, name)
            assert b"<x-y" not in reply.content, (url, name)
            if reply.status_code == 302:
                accepted += 1
    return accepted


def cells(reply):
    if "csv" in reply["Content-Type"]:
        return [cell for row in csv.reader(StringIO(reply.content.decode())) for cell in row]
    rows = load_workbook(BytesIO(reply.content)).active.iter_rows()
    return [f"{'=' if cell.data_type == 'f' else ' '}{cell.value}" for row in rows for cell in row]


@pytest.mark.parametrize("game", ["crusaders", "gamebook"])
def test_markup_stays_text_everywhere(server, game):
    group, browser = Group(game), Browser(server.url)
    browser.force_login(group.referee.user)
    Character.objects.filter(pk=group.bob.pk).delete()
    group.start_typed_fight(name=MARKUP, damage="1" if game == "gamebook" else "1D", **FOE)
    accepted, tried = 0, set()
    for url, reply in list(crawl(browser, "/", "/admin/")):
        is_page = "html" in reply["Content-Type"] and not any(part in url for part in WOULD_END_IT)
        for form in forms_in(reply.content) if is_page else ():
            kind = (url.partition("?")[0], str(form["data"].get("action")), *form["texts"])
            if kind not in tried:
                tried.add(kind)
                accepted += type_everywhere(browser, url, form)
    assert accepted > 15

    shown_in = set()
    for url, reply in crawl(browser, "/", "/admin/"):
        kind, name = reply["Content-Type"], unquote(reply["Content-Disposition"] or "")
        assert reply.status_code in (200, 403), url
        assert "<" not in name, url
        if "html" in kind:
            text = html.unescape(reply.content.decode())
            assert b"<x-y" not in reply.content, url
        elif "pdf" in kind:
            text = "" if Paper(reply).lacks("{{ 7|add:1230 }}") else MARKUP
        elif "csv" in kind or "sheet" in kind:
            text = " ".join(cells(reply))
            assert not any(cell.startswith("=") for cell in cells(reply)), url
        else:
            continue
        assert ">1237" not in text, url
        if MARKUP in text:
            shown_in.add("admin" if "html" in kind and "/admin/" in url else kind.split("/")[1][:3])
    assert shown_in == {"htm", "admin", "pdf", "csv", "vnd"}
