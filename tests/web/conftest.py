"""One browser for the session, and a small graph whose every fact the tests know."""

import shutil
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

expect.set_options(timeout=20_000)


# Playwright keeps an event loop running, which would break tests elsewhere that start their own.
@pytest.fixture(scope="package")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET.split())


@pytest.fixture
def visit(browser):
    """`visit(file or address, **view)` opens a page. Any console error or outside request fails the test."""
    contexts, faults = [], []

    def open_page(target, *, ready="body[data-stage=complete]", options=None, expected_error=None, **view):
        address = target if isinstance(target, str) else target.as_uri()
        context = browser.new_context(**{"viewport": DESKTOP, "reduced_motion": "reduce"} | (options or {}))
        contexts.append(context)

        def hear(message):
            if message.type == "error" and not (expected_error and expected_error in message.text):
                faults.append(message.text)

        context.on("console", hear)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        context.on("request", lambda r: r.url.startswith((address, "data:")) or faults.append(r.url))
        page = context.new_page()
        page.goto(f"{address}#{urlencode(view, doseq=True)}")
        page.wait_for_selector(ready)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture(scope="session")
def known_page(tmp_path_factory):
    path = tmp_path_factory.mktemp("known") / "index.html"
    write_explorer(*known_graph(), Settings(), path)
    return path


@pytest.fixture
def explore(visit, known_page):
    """`explore(**view)` opens the known graph."""
    return lambda **view: visit(known_page, **view)
