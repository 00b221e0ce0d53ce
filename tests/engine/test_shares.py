from fractions import Fraction
from random import Random

import pytest

import simcore as sc
from simcore.engine.shares import BandShares, GroupShares, new_shares
from simcore.engine.simulation import Simulation
from simcore.engine.threads import Machine


@pytest.mark.parametrize(("size", "by_group"), [(2, True), (16, True), (17, False), (40, False)])
def test_either_way_of_counting_gives_each_place_its_share(size, by_group):
    random, shares = Random(size), new_shares(size, size)
    assert isinstance(shares, GroupShares) == by_group
    exact = [[Fraction(0)] * size for _ in range(size)]
    for _ in range(500):
        row, above = random.randrange(size), random.randrange(size)
        level = random.randint(1, size - above)
        shares.add(row, above, level)
        for place in range(above, above + level):
            exact[row][place] += Fraction(1, level)
    for row in range(size):
        assert shares.counts(row) == pytest.approx(exact[row], abs=1e-12)


@pytest.mark.parametrize("size", [6, 70])
def test_counting_by_bands_gives_the_very_same_figures(size):
    bands = {0: 1, 1: 2, 3: size - 3}
    random, by_band, general = Random(size), new_shares(size, size, bands), new_shares(size, size)
    assert isinstance(by_band, BandShares)
    for _ in range(500):
        row, above = random.randrange(size), random.choice(list(bands))
        by_band.add(row, above, bands[above])
        general.add(row, above, bands[above])
    assert list(map(by_band.counts, range(size))) == list(map(general.counts, range(size)))


@pytest.mark.parametrize(
    ("players", "format"),
    [
        (13, sc.Knockout(draw="reseeded")),
        (13, sc.Knockout(draw="random", plate=True, third_place=True)),
        (8, sc.Knockout(plate=True)),
        (14, sc.Groups()),
        (7, sc.RoundRobin(tiebreaks=("wins", "lots"))),
        (6, sc.RoundRobin(tiebreaks=("lots",), first_place="playoff")),
        (11, sc.Swiss(3, tiebreaks=("buchholz", "lots"))),
        (9, sc.Ladder(sub_ladders=2)),
        (24, sc.Stages(rules="euro-2024")),
        (18, sc.Stages(rules="groups-and-plate")),
        (10, sc.Stages(rules="pools-and-page")),
    ],
)
def test_every_run_ends_in_the_bands_that_its_event_gives(players, format):
    ratings = {f"P{number}": number / 50 for number in range(players)}
    simulation = Simulation(sc.Scenario(ratings, sc.Goals(), format))
    event = simulation.event
    for _ in range(10):
        simulation.play_batch(1)
        assert set(zip(event.table.above, event.table.level, strict=True)) == event.bands().items()


def test_a_certain_place_does_not_overflow_its_counter_in_the_largest_batch():
    players = {"Sure": 1} | {f"P{number}": 0 for number in range(16)}
    simulation = Simulation(sc.Scenario(players, format=sc.RoundRobin()))
    simulation.add_batch(runs := simulation.largest_batch, Machine(simulation).run(0, runs).counts)
    assert simulation.result().players[0].win == 1
