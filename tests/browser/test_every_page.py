"""What must hold on every page. The fixtures also watch for errors and outside requests."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from conkers_site.publishing.reports import report_names
from tests.browser.legibility import WIDTHS, hidden_text
from tests.browser.visiting import go_to_tab, pages_of
from tests.marks import first_and_extended

DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 360, "height": 740}
LOOKS = {"light": (DESKTOP, "default"), "dark": (PHONE, "slate")}
EACH_LOOK = first_and_extended(["dark", "light"])
# The manual's pages share one layout and are slow to audit. These have all that the others use.
AUDITED_IN_THE_MANUAL = ("manual/first-rule/", "manual/limits/", "manual/embed/")
TABLES = "article .ck-scroll:has(table)"
TOO_WIDE = """(boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth)
    .map((box) => `scrolls: ${box.ariaLabel}`)"""


def serious_findings(page):
    found = Axe().run(page, options={"resultTypes": ["violations"]}).response["violations"]
    return [
        f"{finding['id']} at {node['target']}"
        for finding in found
        if finding["impact"] in ("serious", "critical")
        for node in finding["nodes"][:3]
    ]


def faults_of(page, path, look, is_audited):
    """On a phone, or else at the two greater widths."""
    page.set_viewport_size(LOOKS[look][0])
    page.goto(path)
    expect(page.locator("[data-tool]:not([data-mounted])")).to_have_count(0)
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", LOOKS[look][1])
    faults = serious_findings(page) if is_audited else []
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        faults.append("scrolls sideways")
    for width in WIDTHS[:1] if look == "dark" else WIDTHS[1:]:
        faults += hidden_text(page, width)
        if path.startswith("reports/"):
            faults += page.locator(TABLES).evaluate_all(TOO_WIDE)
    return [f"{path}: {fault}" for fault in faults]


@pytest.mark.parametrize("look", EACH_LOOK)
def test_every_tool_is_accessible_and_legible(new_page, site_folder, look):
    page = new_page(color_scheme=look)
    paths = [p for p in pages_of(site_folder) if not p.startswith(("manual/", "reports/"))]
    assert len(paths) > 5
    assert [fault for path in paths for fault in faults_of(page, path, look, True)] == []


@pytest.mark.parametrize("look", EACH_LOOK)
def test_every_report_is_accessible_and_shows_every_column(new_page, site_folder, look):
    """They are made of the same parts, so each is audited in one of the two looks."""
    page, turn = new_page(color_scheme=look), list(LOOKS).index(look)
    paths = [path for path in pages_of(site_folder) if path.startswith("reports/")]
    assert len(paths) == len(report_names()) + 1
    faults, tables = [], 0
    for at, path in enumerate(paths):
        faults += faults_of(page, path, look, at % 2 == turn)
        tables += page.locator(TABLES).count()
    assert tables > 20
    assert faults == []


@pytest.mark.parametrize("look", EACH_LOOK)
def test_the_manual_is_accessible_and_legible(new_page, look):
    page = new_page(color_scheme=look)
    assert [f for path in AUDITED_IN_THE_MANUAL for f in faults_of(page, path, look, True)] == []


@pytest.mark.extended
def test_all_of_the_manual_fits_a_phone(new_page, site_folder):
    page = new_page(color_scheme="dark")
    paths = [path for path in pages_of(site_folder) if path.startswith("manual/")]
    assert set(AUDITED_IN_THE_MANUAL) < set(paths)
    assert [fault for path in paths for fault in faults_of(page, path, "dark", False)] == []


def test_every_report_is_listed_and_reads_without_javascript(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("reports/")
    links = [link.get_attribute("href") for link in page.locator("article .cards a").all()]
    assert sorted(links) == sorted(f"{name.replace('_', '-')}/" for name in report_names())
    for link in links:
        page.goto(f"reports/{link}")
        expect(page.locator("h1 + .ck-answer")).to_contain_text(".")
        expect(page.locator("article svg[role=img]").first).to_be_visible()
        expect(page.get_by_role("heading", name="Method")).to_be_visible()
        assert page.locator("figure.ck-chart:not(:has(table))").count() == 0


@pytest.mark.extended
def test_every_report_opens_in_its_live_page(page):
    page.goto("reports/")
    for report in range(len(report_names())):
        page.locator("article .cards a").nth(report).click()
        expect(page.get_by_role("heading", name="Method")).to_be_visible()
        live = page.locator("article a[href*='#v1.']")
        if live.count():
            live.first.click()
            tool = page.locator("[data-tool][data-mounted]:not([data-tool=block])")
            expect(tool).to_have_attribute("data-python", "ready")
            expect(tool.locator("svg[role=img], .ck-forecast-reach").first).to_be_attached()
            expect(tool.locator(".ck-error:visible, .ck-notice.ck-bad:visible")).to_have_count(0)
        go_to_tab(page, "Reports")
