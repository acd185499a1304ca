"""Checks pages with axe, in both themes."""

from collections import Counter

from axe_playwright_python.sync_playwright import Axe

from tests.browser.actions import fits_the_screen, visit

PANELS = "[href*='open=']"
COLOURS = ["color-contrast", "link-in-text-block"]
AXE = Axe().axe_script
RUN = """async ([part, options]) => (await axe.run(part, options)).violations
    .map(each => `${each.id}: ${each.nodes[0].html.slice(0, 120)}`)"""


def violations(page, on_top="html"):
    """Colours are looked at only in the part that is `on_top`, and all else in the whole page."""
    page.evaluate(AXE)
    found = [] if fits_the_screen(page) else [f"{page.url} scrolls sideways"]
    ids = Counter(page.locator("[id]").evaluate_all("all => all.map(each => each.id)"))
    found += [f"{page.url} repeats #{name}" for name, count in ids.items() if count > 1]
    found += _faults(page, "html", rules={rule: {"enabled": False} for rule in COLOURS})
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        # Admin's links fade from one theme's colours to the other's.
        page.evaluate("document.getAnimations().forEach(animation => animation.finish())")
        found += [f"{fault} ({scheme})" for fault in _faults(page, on_top, runOnly=COLOURS)]
    return found


def _faults(page, part, **options):
    faults = page.evaluate(RUN, [part, options | {"resultTypes": ["violations"]}])
    return [f"{page.url} {fault}" for fault in faults]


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
            # The colours under the panel have just been checked.
            found += violations(page, ".veil")
    return found
