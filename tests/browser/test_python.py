"""Starting Python, failing to, and keeping it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.visiting import (
    ENDLESS,
    first_game,
    games_played,
    go_to_tab,
    is_bound_by_policy,
    with_python,
)

pytestmark = pytest.mark.own_python


def test_the_first_game_waits_for_one_archive_alone(page, expected_errors):
    expected_errors.append("Failed to load")
    page.context.route(re.compile(r"/python/(later|xlsx|rest)-"), lambda route: route.abort())
    page.goto("")
    first_game(page)
    needs_more = "({ call }, text) => call('block.run', { text }).catch((error) => error.cause)"
    assert (
        with_python(page, needs_more, ENDLESS) == "a part of the simulator could not be downloaded"
    )


@pytest.mark.extended
def test_moving_between_pages_keeps_python_and_the_history(page, site_url):
    started = []
    page.on("request", lambda sent: sent.url.endswith(".wasm") and started.append(sent.url))
    page.goto("")
    first_game(page)
    for tab in ("Forecast", "Reports", "Brackets", "Help", "Compare"):
        go_to_tab(page, tab)
    expect(page.locator("[data-tool=compare]")).to_have_attribute("data-python", "ready")
    for _ in range(5):
        page.go_back()
    expect(page).to_have_url(site_url)
    expect(games_played(page)).to_have_text("1")
    assert len(started) == 1


@pytest.mark.extended
def test_a_jump_within_the_page_or_a_search_does_not_unload_it(page):
    page.goto("manual/embed/")
    page.get_by_role("button", name="Make it live").click()
    page.locator(".md-sidebar--secondary").get_by_role("link", name="Write a block").click()
    expect(page.locator("[data-echo]")).to_contain_text("Ann has the best chance")

    page.get_by_role("textbox", name="Search").press_sequentially("host your own copy")
    page.locator(".md-search-result a[href$='hosting/']").click()
    expect(page.locator("article.md-typeset > h1").last).to_contain_text("Host your own copy")
    expect(page.locator("#__search")).not_to_be_checked()
    assert any(worker.url.startswith("blob:") for worker in page.workers)


def test_the_page_for_a_wrong_address_finds_the_way_home(
    page, site_folder, site_url, expected_errors
):
    expected_errors.append("404")
    page.route("**/no/such/page/", lambda r: r.fulfill(status=404, path=site_folder / "404.html"))
    page.goto("no/such/page/")
    expect(page.get_by_role("link", name="Go to")).to_have_attribute("href", site_url)


def test_help_and_reports_do_not_start_python(page):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    for path in ("help/", "reports/", "reports/conkers-champion/", "manual/embed/"):
        page.goto(path, wait_until="networkidle")
        expect(page.locator("h1")).to_be_visible()
    assert [url for url in asked if re.search(r"pyodide|/python/|/worker\.js", url)] == []


@pytest.mark.parametrize(
    ("file", "answer", "why"),
    [
        ("pyodide.asm.wasm", {"status": 404}, "pyodide.asm.wasm is missing from the site"),
        ("pyodide.asm.wasm", {"body": "<html>Log in</html>"}, "pyodide.asm.wasm is damaged"),
        ("library-*.bin", None, "bin could not be downloaded"),
        ("pyodide.mjs", None, "its program could not be loaded"),
        ("worker.js", {"status": 404}, "its worker could not be loaded"),
    ],
)
def test_the_page_says_why_python_could_not_start(page, expected_errors, file, answer, why):
    expected_errors.append("Failed to load")
    page.context.route(f"**/{file}", lambda r: r.fulfill(**answer) if answer else r.abort())
    page.goto("")
    notice = page.get_by_text("Python could not start").first
    expect(notice).to_contain_text(why)
    expect(notice).to_contain_text(re.compile("Check your connection|Reload the page"))
    expect(page.get_by_role("columnheader", name="Group member")).to_be_visible()


def test_a_browser_without_webassembly_is_told_so(page):
    page.add_init_script("delete window.WebAssembly")
    page.goto("")
    expect(page.get_by_text("has WebAssembly switched off").first).to_be_visible()


@pytest.mark.extended
def test_a_silent_start_is_given_up_and_the_next_click_tries_again(page):
    page.clock.install()
    page.context.route("**/worker.js", lambda route: route.fulfill(content_type="text/javascript"))
    page.goto("")
    expect(page.locator("[data-tool]")).to_have_attribute("data-python", "starting")
    page.clock.fast_forward("01:00")
    expect(page.get_by_text("it took too long").first).to_be_visible()
    page.context.unroute("**/worker.js")
    first_game(page)
    expect(page.get_by_text("it took too long")).to_have_count(0)


@pytest.mark.extended
def test_a_host_may_give_webassembly_the_wrong_type(page):
    def as_text(route):
        route.fulfill(response=route.fetch(), content_type="text/plain")

    page.context.route("**/*.wasm", as_text)
    page.goto("")
    first_game(page)


def test_calls_are_served_during_a_run_and_stop_keeps_the_figures_so_far(page):
    page.goto("help/")
    script = """async ({ call }, endless) => {
        const stop = new AbortController();
        let underWay;
        const firstUpdate = new Promise((resolve) => (underWay = resolve));
        const simulate = (text, options) => call("block.run", { text }, options);
        const run = simulate(endless, { signal: stop.signal, onUpdate: underWay });
        await firstUpdate;
        const refusal = await simulate("gams = 3").catch((error) => ({ ...error }));
        const meanwhile = await simulate("runs = 50\\n[players]\\nA = 1\\nB = 2");
        stop.abort();
        const stopped = await Promise.race([run, new Promise((resolve) => setTimeout(resolve))]);
        return [refusal, meanwhile.done, stopped.done, stopped.runs];
    }"""
    refusal, meanwhile, done, runs = with_python(page, script, ENDLESS)
    assert (refusal["cause"], refusal["line"]) == ('unknown key "gams"', 1)
    assert meanwhile == 50
    assert 0 < done < runs


def test_the_policy_binds_pages_and_the_worker(page, expected_errors):
    expected_errors.append("Content Security Policy")
    with page.expect_worker(lambda worker: worker.url.startswith("blob:")) as started:
        page.goto("")
    # Until then, the worker answers every fetch itself, with the files that Pyodide starts from.
    expect(page.locator("[data-tool]")).to_have_attribute("data-python", "ready")
    page.evaluate("""() => {
        document.body.append(Object.assign(document.createElement("script"), { text: "ran = 1" }));
    }""")
    assert page.evaluate("window.ran") is None
    assert is_bound_by_policy(page)
    assert is_bound_by_policy(started.value)
