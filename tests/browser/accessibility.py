"""Checks pages with axe, in both themes."""

from collections import Counter

from axe_playwright_python.sync_playwright import Axe

from tests.browser.actions import fits_the_screen, visit

THUG = {"name": "Thug", "hit_points": 400, "attack": "melee", "attack_dice": "2D", "damage": "1D"}
OGRE = {"name": "Ogre", "skill": 9, "life_points": 99, "damage": 1, "hit_up_to": 6, "hero_loses": 1}
PANELS = "[href*='open=']"


def violations(page):
    found = [] if fits_the_screen(page) else [f"{page.url} scrolls sideways"]
    ids = Counter(page.locator("[id]").evaluate_all("all => all.map(each => each.id)"))
    found += [f"{page.url} repeats #{name}" for name, count in ids.items() if count > 1]
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        # Admin's links fade from one theme's colours to the other's.
        page.evaluate("document.getAnimations().forEach(animation => animation.finish())")
        # The page's structure is the same in both themes, and only its colours need a second look.
        only = {"runOnly": ["color-contrast", "link-in-text-block"]} if scheme == "dark" else {}
        for each in (
            Axe().run(page, options=only | {"resultTypes": ["violations"]}).response["violations"]
        ):
            found.append(f"{page.url} {scheme} {each['id']}: {each['nodes'][0]['html'][:120]}")
    return found


def check(page, urls, with_panels=()):
    found = []
    for url in (*urls, *with_panels):
        visit(page, url)
        page.wait_for_load_state(
            "networkidle" if page.locator("[data-loads]").count() else "load", timeout=120_000
        )
        page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        found += violations(page)
        links = page.locator(PANELS).evaluate_all("links => links.map(link => link.href)")
        for link in (
            {link.split("&")[0]: link for link in links}.values() if url in with_panels else ()
        ):
            page.goto(link)
            found += violations(page)
    return found
