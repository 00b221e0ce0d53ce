from dataclasses import replace

import pytest

import simcore as sc
from conkers_site.reports import conkers_for_tennis as tennis
from conkers_site.reports.ladder_length import games_to_settle
from conkers_site.reports.sweep_figures import change


@pytest.mark.parametrize(("after", "verdict"), [(0.46, -1), (0.48, 0), (0.52, 0), (0.54, 1)])
def test_a_change_must_stand_out_from_the_noise(after, verdict):
    points = [{"y": y, "interval": (y - 0.02, y + 0.02)} for y in (0.5, after)]
    assert change(*points) == verdict


def test_a_ladder_settles_between_the_lengths_on_either_side():
    line = [{"x": 4, "y": 0.1}, {"x": 16, "y": 0.4}, {"x": 64, "y": 0.5}, {"x": 256, "y": 0.5}]
    assert games_to_settle(line) == 32


def test_suspense_counts_the_seasons_whose_leaders_are_overtaken(monkeypatch):
    monkeypatch.setattr(tennis, "RUNS", 60)
    rule = sc.Conkers(takes=50)
    whole = tennis.season(rule)
    early = replace(whole, format=replace(whole.format, games=whole.format.games - 6))

    def leaders(scenario, run):
        return {row.name for row in sc.play(scenario, run=run).table if row.rank == 1}

    overtaken = sum(leaders(early, run).isdisjoint(leaders(whole, run)) for run in range(60))
    assert tennis.suspense(rule)["y"] == overtaken / 60 > 0
