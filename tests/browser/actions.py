"""What a player does and checks in the browser."""

from io import BytesIO
from urllib.parse import urljoin

from django.test import Client
from playwright.sync_api import expect
from pypdf import PdfReader

from haven.accounts.cookies import site_cookie_name


def tap(page, name, role="button", exact=False):
    """Tap a control, and wait for the page that it brings or changes."""
    page.wait_for_load_state()
    page.locator("#page > *").first.evaluate("first => first.dataset.old = ''")
    page.get_by_role(role, name=name, exact=exact).first.click()
    expect(page.locator("[data-old]")).to_have_count(0, timeout=15_000)
    page.wait_for_load_state()


def follow(page, name):
    tap(page, name, "link", exact=True)


def unfold(page, name):
    page.locator("summary", has_text=name).first.click()


def open_tab(page, name):
    page.locator(".tabs a", has_text=name).click()


def from_menu(page, name):
    unfold(page, "More")
    follow(page, name)


def visit(page, path):
    page.goto(urljoin(page.url, path))


def sees(page, text):
    expect(page.locator("body")).to_contain_text(text, use_inner_text=True, timeout=15_000)


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def printed(page, paper="A4"):
    return PdfReader(BytesIO(page.pdf(format=paper))).pages


def sign_in(page, user):
    """Gives the browser the user's session, without a visit to the form."""
    client = Client()
    client.force_login(user)
    session = {"name": site_cookie_name("sessionid"), "value": client.cookies["sessionid"].value}
    page.context.add_cookies([session | {"url": urljoin(page.url, "/"), "httpOnly": True}])


def slow_link(page, milliseconds=150):
    session = page.context.new_cdp_session(page)
    unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", unlimited | {"latency": milliseconds})


def cut_next_reply(page):
    """The next post reaches the server, and its reply never comes back."""

    def cut(route):
        if route.request.method != "POST":
            return route.fallback()
        route.fetch(max_redirects=0)
        route.abort()
        return page.unroute("**/*", cut)

    page.route("**/*", cut)


def panel(page):
    return page.get_by_role("dialog")


def act(phone, question, button, dice, *faces):
    """The question must arrive by itself, with no reload."""
    expect(phone.locator(".dock")).to_contain_text(question, timeout=15_000)
    dice.extend(faces)
    tap(phone, button)
    assert fits_the_screen(phone)
