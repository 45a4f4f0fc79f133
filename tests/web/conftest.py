"""One browser for the session, and a small graph whose every fact the tests know."""

import shutil
from itertools import count
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect, sync_playwright

from kg.records import Settings
from kg.web import write_explorer
from tests.web.known_graph import known_graph

QUIET = (
    "--disable-background-networking --disable-component-update --disable-sync --disable-quic --no-first-run"
)
DESKTOP = {"width": 1440, "height": 900}
COMPLETE = "body[data-stage=complete]"
#: Only a failing test waits this long; a busy machine must not fail a sound one.
PATIENCE_MILLISECONDS = 45_000
VISITS = count()

expect.set_options(timeout=PATIENCE_MILLISECONDS)


# Not for the session: Playwright keeps an event loop running, which would break later tests that start one.
@pytest.fixture(scope="package")
def tab():
    """One tab for all tests, since opening a window costs more than any of them."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET.split())
        page = browser.new_page(reduced_motion="reduce", permissions=["clipboard-read", "clipboard-write"])
        page.set_default_timeout(PATIENCE_MILLISECONDS)
        yield page


@pytest.fixture
def visit(tab):
    """`visit(file or address, **view)` opens a page. Any console error or outside request fails the test."""
    allowed, excused, faults = ["data:"], [], []
    listeners = {
        "console": lambda message: message.type == "error" and faults.append(message.text),
        "pageerror": lambda error: faults.append(error.stack),
        "dialog": lambda dialog: (faults.append(dialog.message), dialog.dismiss()),
        "request": lambda request: request.url.startswith(tuple(allowed)) or faults.append(request.url),
    }

    def open_page(target, *, ready=COMPLETE, window=DESKTOP, scheme="light", expected_errors=(), **view):
        allowed.append(target if isinstance(target, str) else target.as_uri())
        excused.extend(expected_errors)
        tab.set_viewport_size(window)
        tab.emulate_media(color_scheme=scheme)
        # A new query string makes it a new page, where a new fragment alone would not.
        tab.goto(f"{allowed[-1]}?{next(VISITS)}#{urlencode(view, doseq=True)}")
        tab.wait_for_selector(ready)
        return tab

    for event, listener in listeners.items():
        tab.on(event, listener)
    yield open_page
    tab.evaluate("localStorage.clear()")
    if tab.url.startswith("http"):
        tab.goto("about:blank")  # or it would go on asking a server that is about to stop
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert [fault for fault in faults if not any(words in fault for words in excused)] == []


@pytest.fixture(scope="session")
def known_page(tmp_path_factory):
    path = tmp_path_factory.mktemp("known") / "index.html"
    write_explorer(*known_graph(), Settings(), path)
    return path


@pytest.fixture
def explore(visit, known_page):
    """`explore(**view)` opens the known graph."""
    return lambda **view: visit(known_page, **view)
