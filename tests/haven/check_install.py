"""Checks that an installed `haven` command serves the whole site, far from any checkout.

Usage: python -m tests.haven.check_install PATH_TO_HAVEN
"""

import os
import sys
import tempfile
from pathlib import Path

from tests.haven.server import Browser, free_port, serving
from tests.pages import static_files_in, text_of


def check(url):
    browser = Browser(url)
    for game, goods, foe in (("gamebook", "Platemail", "Huntsman"), ("crusaders", "Helmet", "rat")):
        sheet = browser.surprise(game)
        assert goods in browser.read(f"{sheet}shop/")
        assert foe in browser.read(f"{sheet}fight/")
        assert browser.get(f"{sheet}sheet.pdf").content.startswith(b"%PDF")
        assert goods in browser.read(f"/rules/{game}/gear/")
    start = browser.post("/adventures/1/start/", {"hero": "surprise"}, follow=True)
    assert "Highmere" in text_of(start)
    odds = {"text": "Orc: Skill 8, Life Points 10, Damage 3", "system": "standard"}
    assert any("exact, then rounded" in text_of(browser.post("/odds/", odds)) for _ in range(50))
    assert browser.get("/accounts/export/").content.startswith(b"PK")
    account = {"username": "keeper", "password1": "a long password", "password2": "a long password"}
    browser.post("/accounts/sign-up/", account)
    assert "The referee's desk" in text_of(browser.get("/admin/"))
    assets = static_files_in(browser.read("/"))
    assert any("theme.css" in asset for asset in assets)
    for asset in [*assets, "/static/admin/css/base.css"]:
        assert browser.read(asset)
    missing = text_of(browser.get("/nowhere/"))
    assert "Nothing here" in missing, "Debug is on."


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        with serving(Path(folder), free_port(), command=[sys.argv[1]]) as server:
            check(server.url)
    print("The installed Haven serves its pages, styles, starter tables and adventures.")
