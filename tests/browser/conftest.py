"""These tests drive the system's Chromium at the size of a small phone."""

import os
import shutil

import pytest

from tests.browser.actions import sign_in, visit
from tests.factories import HeroFactory

# Playwright's synchronous API keeps an event loop running in the tests' thread.
os.environ.setdefault("DJANGO_ALLOW_ASYNC_UNSAFE", "true")

# The headless shell has no windows or extensions to set up, and takes a quarter less work.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
CHROMIUM = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
UNWANTED_FEATURES = (
    # Each new context would load these pages of the address bar, for a second of processor time.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup"),
    # This list takes the place of Playwright's, so it repeats what matters there.
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "PaintHolding"),
    *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "MediaRouter", "LensOverlay"),
    *("OptimizationHints", "NetworkTimeServiceQuerying", "AimEnabled", "PreconnectToSearch"),
)


def pytest_runtest_setup(item):
    if not CHROMIUM:
        stop = pytest.fail if item.config.getoption("--require-browser") else pytest.skip
        stop("No Chromium for the browser tests: install it, or set CHROMIUM to its path.")


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    flags = [*QUIET, f"--disable-features={','.join(UNWANTED_FEATURES)}"]
    return browser_type_launch_args | {"executable_path": CHROMIUM, "args": flags}


@pytest.fixture
def open_phone(live_server, transactional_db, new_context):
    """Opens a separate browser, on the site's plainest page.

    A script error, server error or breach of policy is a failure.
    """
    faults = []

    def open_one(**options):
        size = {"width": 360, "height": 640}
        options = {"viewport": size, "reduced_motion": "reduce"} | options
        page = new_context(**options).new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", faults.append)
        page.on("console", lambda note: "Security Policy" in note.text and faults.append(note.text))
        page.on("response", lambda reply: reply.status >= 500 and faults.append(reply.url))
        page.goto(f"{live_server.url}/healthz")
        return page

    yield open_one
    assert not faults


@pytest.fixture
def phone(open_phone):
    return open_phone()


@pytest.fixture
def hero(phone):
    """On the phone's screen, with Strength 16, a sword and ¥60."""
    character = HeroFactory(gear=["Sword"], strength=16)
    sign_in(phone, character.owner)
    visit(phone, character.get_absolute_url())
    return character
