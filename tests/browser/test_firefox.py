"""The main flow of each tool, in Firefox. Playwright drives only its own build, hence Selenium."""

import json
import shutil

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

import simcore as sc
from conkers_site.links import live_link
from simcore.base.figures import percent
from simcore.files.scenario_file import scenario_toml
from tests.browser.hosting import hosted
from tests.browser.installed import find_browser
from tests.browser.own_rules import GAIN, prying, requests_heard, scenario_with
from tests.browser.test_same_figures import RUN_EACH, on_the_desktop, scenarios
from tests.browser.visiting import PYTHON_JS

PATIENCE_SECONDS = 90


class Visitor:
    def __init__(self, driver, home):
        self.driver = driver
        self.home = home

    def until(self, condition, what):
        stale = [StaleElementReferenceException]
        return WebDriverWait(self.driver, PATIENCE_SECONDS, 0.05, stale).until(condition, what)

    def find(self, xpath):
        def usable(driver):
            found = driver.find_elements(By.XPATH, xpath)
            return next((each for each in found if each.is_displayed() and each.is_enabled()), None)

        element = self.until(usable, f"nothing to use at {xpath}")
        self.driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", element)
        return element

    def open(self, path):
        self.driver.get(self.home + path)

    def press(self, name):
        self.find(f'//button[normalize-space()="{name}"]').click()

    def fill(self, label, text):
        field = self.find(f'//*[@id=//label[normalize-space()="{label}"]/@for]')
        field.clear()
        field.send_keys(text)

    def sees(self, selector, text):
        def shown(driver):
            return any(
                text in each.text for each in driver.find_elements(By.CSS_SELECTOR, selector)
            )

        self.until(shown, f"{selector} never said {text!r}")


@pytest.fixture(scope="module")
def driver():
    firefox, geckodriver = find_browser("firefox"), shutil.which("geckodriver")
    if not (firefox and geckodriver):
        pytest.fail("Firefox or geckodriver is missing. scripts/test gets both.")
    options = webdriver.FirefoxOptions()
    options.binary_location = firefox
    options.add_argument("--headless")
    options.set_preference("network.dns.disabled", True)  # Cut off from all but this machine.
    with webdriver.Firefox(options, webdriver.FirefoxService(geckodriver)) as driver:
        driver.set_window_size(1280, 900)
        driver.set_script_timeout(PATIENCE_SECONDS)
        yield driver


@pytest.fixture
def visitor(driver, site_url):
    yield Visitor(driver, site_url)
    assert [each.text for each in driver.find_elements(By.CSS_SELECTOR, ".ck-error")] == []


def play_a_game(visitor, total):
    visitor.press("Get next players")
    visitor.press("Play the game(s)")
    visitor.sees("[data-tool=table] output", str(total))


@pytest.mark.extended
def test_a_season_of_conkers_and_then_a_bonspiel_on_the_same_python(visitor):
    visitor.open("")
    play_a_game(visitor, total=1)
    visitor.press("Play a million seasons")
    visitor.sees("[data-tool=table] figcaption", "1,000,000 seasons")

    visitor.driver.execute_script("window.neverUnloaded = true; scrollTo(0, 0)")
    visitor.find('//nav[contains(@class, "md-tabs")]//a[normalize-space()="Brackets"]').click()
    visitor.find("//*[@data-tool='brackets'][@data-mounted]")
    visitor.fill("Teams", "11")
    visitor.fill("Qualifiers", "1,1,2")
    visitor.press("Make the bracket")
    visitor.sees("[data-part=summary]", "11 teams play")
    assert visitor.driver.execute_script("return window.neverUnloaded")


@pytest.mark.extended
def test_a_forecast_from_a_link_has_the_figures_of_the_desktop(visitor):
    players = {"Ann": 1850, "Bob": 1790, "Cy": 1720, "Di": 1610}
    scenario = sc.Scenario(players, sc.Chess(), sc.RoundRobin(cycles=2), seed=4, runs=50_000)
    ann = sc.simulate(scenario).players[0]
    visitor.open(live_link(scenario))
    visitor.sees("[data-part=answer]", "50,000 runs")
    visitor.sees("[data-part=headline]", percent(ann.win, ann.win_interval))
    visitor.press("What if?")
    visitor.find("//*[@data-suppose='0-1']").click()
    visitor.sees("[data-part=headline]", "With your what-if")


@pytest.mark.extended
def test_a_comparison_makes_the_recommendation_of_the_desktop(visitor):
    club = sc.Scenario({"Ann": 1850, "Bob": 1720, "Cy": 1600}, sc.Elo(), runs=3000)
    visitor.open("compare/")
    visitor.find("//*[@data-tool='compare'][@data-mounted]")
    for label in ("A number of games", "Our own players"):
        visitor.find(f'//label[normalize-space()="{label}"]').click()
    visitor.fill("Names and ratings, one player to a line", "Ann, 1850\nBob, 1720\nCy, 1600")
    visitor.find('//summary[normalize-space()="More options"]').click()
    visitor.fill("Runs of each format", "3000")
    visitor.fill("Games available", "3")
    visitor.press("Compare")
    visitor.sees("[data-recommendation]", sc.compare(club, games=3).recommendation)


def test_every_format_counts_as_on_the_desktop_and_offline(driver, site_folder):
    with hosted(site_folder) as server:
        visitor = Visitor(driver, server.url)
        visitor.open("help/")
        controlled = "return Boolean(navigator.serviceWorker.controller)"
        visitor.until(lambda _: driver.execute_script(controlled), "no offline copy was made")
    visitor.open("")
    play_a_game(visitor, total=1)
    texts = [scenario_toml(scenario) for scenario in scenarios()]
    # As text, since geckodriver may change a number's last bit.
    script = f"return {PYTHON_JS}.then((js) => ({RUN_EACH})(js, arguments[0])).then(JSON.stringify)"
    results = json.loads(driver.execute_script(script, texts))
    assert results == [on_the_desktop(scenario) for scenario in scenarios()]


@pytest.mark.extended
def test_an_own_rule_runs_and_can_reach_nothing(visitor):
    ann = sc.simulate(sc.Scenario.from_dict(scenario_with(GAIN), allow_code=True)).players[0]
    with requests_heard() as heard:
        visitor.open(live_link(scenario_with(prying(visitor.home))))
        visitor.press("Run this code")
        visitor.sees("[data-part=printed]", "origin null reached []")
        visitor.sees("[data-part=odds]", percent(ann.win, ann.win_interval))
    assert heard
    assert [path for path in heard if "pried" in path] == []
