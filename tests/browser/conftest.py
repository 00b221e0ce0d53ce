"""The built site, served under a sub-path, and pages in Chromium that must stay free of errors."""

import re

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import launch_chromium
from tests.browser.hosting import hosted
from tests.browser.shared_python import SharedPython

# Generous, since other tests share the cores. Nothing waits this long when all is well.
PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def site_url(site_folder):
    with hosted(site_folder) as server:
        yield server.url


# Not for the session: Playwright keeps an event loop running, which breaks `asyncio.run` elsewhere.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture(scope="package")
def shared_python(browser, site_url):
    return SharedPython(browser.new_context(base_url=site_url, service_workers="block"))


@pytest.fixture
def expected_errors():
    """A test that provokes console errors appends a regular expression for each kind."""
    return []


@pytest.fixture
def new_page(request, browser, site_url, expected_errors):
    """Opens a page as a new visitor; takes the options of Playwright's `new_context`.

    Addresses are relative to the site: `page.goto("forecast/")`, or `page.goto("")` for the first
    page. The test fails on a console error, an uncaught exception or a request to anywhere else.
    Pages borrow a Python that is already running, unless the test is marked `own_python`.
    """
    contexts, errors, outside = [], [], []
    is_own = request.node.get_closest_marker("own_python")
    python = None if is_own else request.getfixturevalue("shared_python")

    def open_page(**options):
        options = {"base_url": site_url, "service_workers": "block", **options}
        home = options["base_url"]

        def note_request(request):
            if not request.url.startswith((home, "blob:", "data:")):
                outside.append(request.url)

        def note_message(message):
            if message.type == "error":
                errors.append(f"{message.text} ({message.location.get('url')})")

        context = browser.new_context(**options)
        context.set_default_timeout(PATIENCE_MS)
        context.on("request", note_request)
        context.on("console", note_message)
        context.on("weberror", lambda event: errors.append(event.error.stack or str(event.error)))
        if python:
            python.lend_to(context)
        contexts.append(context)
        return context.new_page()

    yield open_page
    seen = list(errors)
    for context in contexts:
        context.close()
    if python:
        python.stop()
        assert python.faults == []
    assert outside == []
    assert [error for error in seen if not any(re.search(e, error) for e in expected_errors)] == []


@pytest.fixture
def page(new_page):
    return new_page()
