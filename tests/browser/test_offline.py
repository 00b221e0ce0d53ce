"""One visit is enough to work offline, and a new release takes over whole."""

import shutil

import pytest
from playwright.sync_api import expect

from conkers_site.command import build
from conkers_site.publishing import archives, release
from tests.browser.hosting import hosted
from tests.browser.visiting import (
    first_game,
    go_to_tab,
    is_bound_by_policy,
    play_a_game,
    with_python,
)

pytestmark = pytest.mark.own_python

SMALL_RUN = "({ call }) => call('block.run', { text: 'runs = 99\\n[players]\\nA = 1\\nB = 2' })"
NEW_SCRIPT = b"\nwindow.secondRelease = true;\n"


@pytest.fixture(scope="module")
def second_release(tmp_path_factory):
    """A build in which a script, and a template that Python draws with, have both changed."""
    scratch = tmp_path_factory.mktemp("second")
    app = shutil.copytree(release.APP, scratch / "app")
    templates = shutil.copytree(archives.TEMPLATES, scratch / "templates")
    for path, more in {
        app / "main.js": NEW_SCRIPT,
        templates / "block/report.html.j2": b"2nd",
    }.items():
        path.write_bytes(path.read_bytes() + more)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(release, "APP", app)
        patch.setattr(archives, "TEMPLATES", templates)
        build(scratch / "site")
    return scratch / "site"


@pytest.fixture
def host(site_folder, tmp_path):
    """A host whose files a test may swap."""
    shutil.copytree(site_folder, tmp_path / "site")
    with hosted(tmp_path / "site") as server:
        yield server


@pytest.fixture
def visitor(new_page, host):
    """Someone who has read the help, and nothing else."""
    page = new_page(base_url=host.url, service_workers="allow")
    page.goto("help/")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    return page


def publish(host, site):
    shutil.rmtree(host.folder)
    shutil.copytree(site, host.folder)


def go_offline(page, host):
    """Playwright's own switch does not reach a service worker, so the host goes down too."""
    host.go_down()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.context.set_offline(True)


def update(page):
    """Have the browser look for a new release, and say how that ended."""
    return page.evaluate("""async () => {
        const registration = await navigator.serviceWorker.ready;
        await registration.update();
        const worker = registration.installing ?? registration.waiting ?? registration.active;
        while (!["activated", "redundant"].includes(worker.state)) {
            await new Promise((resolve) => (worker.onstatechange = resolve));
        }
        return worker.state;
    }""")


def releases_in_use(page):
    """Which release the page's script, and its Python, belong to."""
    html = with_python(page, SMALL_RUN)["html"]
    return 2 if page.evaluate("window.secondRelease") else 1, 2 if html.endswith("2nd") else 1


def test_the_whole_site_works_offline_after_one_page(visitor, host, expected_errors):
    expected_errors.append("Content Security Policy")
    go_offline(visitor, host)
    visitor.goto("")
    first_game(visitor)
    assert is_bound_by_policy(next(w for w in visitor.workers if w.url.endswith("/worker.js")))
    assert with_python(visitor, SMALL_RUN)["done"] == 99
    go_to_tab(visitor, "Brackets")
    expect(visitor.locator("[data-tool=brackets]")).to_have_attribute("data-mounted", "")
    visitor.goto("reports/conkers-champion/index.html")
    expect(visitor.locator("article svg[role=img]").first).to_be_visible()


@pytest.mark.extended
def test_an_address_without_its_final_slash_works_offline(visitor, host):
    go_offline(visitor, host)
    visitor.goto("manual/saved-work?from=mail#taking-work-with-you")
    expect(visitor).to_have_url(f"{host.url}manual/saved-work/?from=mail#taking-work-with-you")
    expect(visitor.locator("h1")).to_contain_text("Saved work")


@pytest.mark.extended
def test_a_new_release_takes_over_whole(visitor, host, second_release):
    visitor.goto("")
    first_game(visitor)
    publish(host, second_release)
    assert update(visitor) == "activated"
    assert releases_in_use(visitor) == (1, 1)

    with visitor.expect_event("load"):
        visitor.locator(".md-tabs").get_by_role("link", name="Help").click()
    assert releases_in_use(visitor) == (2, 2)

    go_offline(visitor, host)
    visitor.goto("")
    play_a_game(visitor, total=2)
    assert releases_in_use(visitor) == (2, 2)


@pytest.mark.extended
def test_a_half_uploaded_release_is_not_kept(visitor, host, second_release):
    old_help = (host.folder / "help/index.html").read_bytes()
    publish(host, second_release)
    (host.folder / "help/index.html").write_bytes(old_help)
    assert update(visitor) == "redundant"
    go_offline(visitor, host)
    visitor.goto("")
    assert releases_in_use(visitor) == (1, 1)
