"""A club's own MkDocs site, made from nothing, with our plugin."""

import os
import subprocess
import sys

import pytest
from playwright.sync_api import expect

import simcore as sc
from conkers_site.publishing.cache import write_files
from simcore.base.figures import percent
from tests.browser.hosting import hosted
from tests.marks import first_and_extended

pytestmark = pytest.mark.own_python

THEMES = {
    "mkdocs": "{name: mkdocs, highlightjs: false}",
    "material": "{name: material, font: false, features: [navigation.instant]}",
}
HOSTILE = "<img src=x onerror=alert(1)></textarea>"
NEWS = f"""# News

```conkers
players = "club.csv"
runs = 20_000
[format]
kind = "conkers"
games = 20
```

!!! note

    ```conkers
    [players]
    "{HOSTILE}" = 9
    Di = 1
    ```
"""


def chance_of_first(players):
    scenario = sc.Scenario(players, format=sc.Conkers(games=20))
    first = sc.simulate(scenario, runs=20_000).players[0]
    return percent(first.win, first.win_interval)


@pytest.mark.parametrize("theme", first_and_extended(THEMES))
def test_a_block_is_computed_by_the_build_and_made_live_by_the_reader(new_page, tmp_path, theme):
    (tmp_path / "site").mkdir()
    with hosted(tmp_path / "site") as server:
        files = {
            "mkdocs.yml": f"site_name: Club\nsite_url: {server.url}\ntheme: {THEMES[theme]}\n"
            "plugins: [search, conkers]\nmarkdown_extensions: [admonition]\n",
            "docs/index.md": "# Club\n\n[The latest](news.md)\n",
            "docs/news.md": NEWS,
            "docs/club.csv": "name,rating\nAnn,3\nBob,1\n",
        }
        write_files(tmp_path, {name: text.encode() for name, text in files.items()})
        command = [sys.executable, "-m", "mkdocs", "build", "--quiet", "--strict"]
        environment = os.environ | {"NO_MKDOCS_2_WARNING": "1"}
        subprocess.run(command, cwd=tmp_path, env=environment, check=True)

        page = new_page(base_url=server.url)
        page.goto("", wait_until="networkidle")
        page.get_by_role("link", name="The latest").click()
        club, other = page.locator(".ck-block").first, page.locator(".admonition .ck-block")
        built = f"Ann has the best chance of the title, at {chance_of_first({'Ann': 3, 'Bob': 1})}."
        expect(club.locator(".ck-answer")).to_have_text(built)
        expect(other.locator(".ck-answer")).to_contain_text(HOSTILE)
        expect(club).to_have_attribute("data-mounted", "")
        assert not [worker for worker in page.workers if worker.url.startswith("blob:")]

        club.get_by_role("button", name="Make it live").click()
        expect(page.locator("body > [role=status]")).to_have_text(built)
        scenario = club.get_by_label("Scenario")
        text = scenario.input_value()
        scenario.fill(text.replace("Ann = 3", "Ann = 7"))
        club.get_by_role("button", name="Run again").click()
        expect(club.locator(".ck-answer")).to_contain_text(chance_of_first({"Ann": 7, "Bob": 1}))

        scenario.fill('players = "club.csv"')
        club.get_by_role("button", name="Run again").click()
        expect(club.get_by_role("alert")).to_contain_text("none can be opened here")
        expect(club.locator("svg[role=img]").first).to_be_visible()
        assert page.locator(".ck-block img").count() == 0
