"""What the reports and the help say is what their figures show."""

import re

import pytest

import simcore as sc
from conkers_site.publishing.computed import computed
from conkers_site.reports.conkers_champion import MEMBERS
from conkers_site.views import render
from simcore.base.figures import percent
from tests.manual import ROOT

# The build leaves every report's figures in the cache, so that they are not worked out twice.
pytestmark = pytest.mark.usefixtures("site_folder")


def figures_of(name):
    return computed(f"conkers_site.reports.{name}", "compute")


def worded(name, figures=None):
    """A report on one line, with a bar after each cell of a table."""
    text = render(f"reports/{name}.md.j2", live_link=lambda *_: "", **figures or figures_of(name))
    return " ".join(re.sub("<.*?>", "", re.sub("</t[hd]>", "|", text)).split())


def test_the_help_gives_the_real_effect_of_a_fixed_order():
    def chances(order):
        rules = sc.Conkers(pairing="each-plays-all", order=order)
        players = sc.simulate(sc.Scenario(MEMBERS, format=rules), 1_000_000).players
        return {player.name: percent(player.win, player.win_interval) for player in players}

    fixed, shuffled = chances("fixed"), chances("shuffled")
    text = " ".join((ROOT / "docs" / "help.md").read_text().split())
    assert f"J is champion {fixed['J']} of the time with a fixed order and {shuffled['J']}" in text
    assert f"For F the chances are {fixed['F']} and {shuffled['F']}." in text


def test_each_share_in_the_tennis_report_is_quoted_with_its_own_figure():
    text = worded("conkers_for_tennis")
    assert "the winner takes 15%, and is then champion in 37.4% of seasons" in text
    assert "to take 10% (37.2%) or 20% (37.2%)." in text
    assert "Winner takes 20%|37.2%|" in text


def test_formats_that_are_level_are_each_quoted_with_their_own_figure():
    figures = figures_of("conkers_or_bonkers")
    next(each for each in figures["formats"] if each["key"] == "groups")["leads"]["winner"] = True
    text = worded("conkers_or_bonkers", figures)
    assert re.search(r"surest format is a best-of-7 knockout, at 47.2%, or [^.]*, at 40.7%\.", text)


def test_the_ladder_summary_names_every_reach_at_which_splitting_helps():
    figures = figures_of("ladder_length")
    both = "Splitting does help with a reach of one rung, or if anyone may challenge anyone."
    assert both in worded("ladder_length", figures)
    figures["splits"][-1]["gain"] = 0
    assert "Splitting does help with a reach of one rung." in worded("ladder_length", figures)
    figures["splits"][0]["gain"] = 0
    assert "Splitting does help" not in worded("ladder_length", figures)


@pytest.mark.parametrize(
    ("name", "headings"),
    [
        ("double_encounters", ["Basic", "Optimised", "Saved"]),
        ("womens_candidates", ["No tie-break"]),
    ],
)
def test_a_heading_that_needs_explaining_is_explained(name, headings):
    text = worded(name).lower()
    for heading in map(str.lower, headings):
        assert f"|{heading}|" in text
        assert f"*{heading}*" in text
