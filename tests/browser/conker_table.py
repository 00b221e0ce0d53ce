"""The conker table as a visitor meets it, for its own tests and those of the page kit."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.hosting import SUB_PATH

SAVED = Path(__file__).parents[1] / "data" / "saved"
KEY = "`conkers:${location.pathname}:table`"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def strength(page, name):
    return page.get_by_label(f"Strength of {name}", exact=True)


def cells(page):
    """Each member's row, with the strength that its input holds."""
    return page.locator("tr[data-row]").evaluate_all(
        """(rows) => rows.map((row) =>
            [...row.cells].map((cell) => cell.querySelector("input")?.value ?? cell.textContent))"""
    )


def visit(page, address=""):
    page.goto(address)
    expect(page.locator("[data-tool][data-mounted]")).to_be_attached()


def reload(page):
    page.reload()
    expect(page.locator("[data-tool][data-mounted]")).to_be_attached()


def without_python(page):
    """For tests that need none: a worker that never answers, and so costs no time."""
    page.context.add_init_script("window.Worker = class { postMessage() {} terminate() {} }")
    return page


def stored(page):
    return page.evaluate(f"localStorage.getItem({KEY})")


def put_in_storage(page, path, name, text):
    """As the page at this path would. It is done from a file of the site that is quick to open."""
    page.goto("assets/logo.svg")
    page.evaluate(
        "(item) => localStorage.setItem(...item)", [f"conkers:{SUB_PATH}{path}:{name}", text]
    )


def visit_with_stored(page, text):
    put_in_storage(page, "", "table", text)
    visit(page)


def saved_table():
    return json.loads((SAVED / "table-v1.json").read_text())


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return Path(download.value.path()).read_text()
