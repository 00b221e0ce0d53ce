"""Every format against plain Python, and how time and memory grow."""

from math import log2
from operator import truediv
from pathlib import Path
from typing import Any

import simcore as sc
from benchmarks.events import rated
from benchmarks.timing import LAP_SECONDS, cpu_seconds, engines, race
from benchmarks.waits import cost
from simcore.engine.simulation import Simulation
from simcore.engine.threads import Machine
from simcore.files.scenario_file import scenario_toml
from simcore.formats.base import Format
from simcore.wasm.compile import THOROUGH_RUNS

FORMATS: dict[str, Format] = {
    "conkers, half taken": sc.Conkers(takes=50),
    "conkers, each plays all": sc.Conkers(pairing="each-plays-all", champion="win-rate"),
    "conkers, a real season": sc.Conkers(drift=0.3, dropout=0.2, keenness=1),
    "round-robin, with a play-off": sc.RoundRobin(rules="candidates-2022"),
    "knockout, best of three": sc.Knockout(draw="reseeded", best_of=3),
    "ladder, leapfrog": sc.Ladder(reach=3, move="leapfrog", sub_ladders=2),
    "Swiss": sc.Swiss(rounds=5, tiebreaks=("buchholz",)),
    "groups and a knockout": sc.Groups(),
}
TIEBREAKS = ("sonneborn-berger", "wins", "lots")
# A small event and one ten times its size, each as its players and its format.
TENFOLD: dict[str, tuple[tuple[int, Format], ...]] = {
    "conkers, 200 to 2,000 games": ((10, sc.Conkers(200)), (10, sc.Conkers(2_000))),
    "ladder, 100 to 1,000 games": ((10, sc.Ladder(100)), (10, sc.Ladder(1_000))),
    "round-robin, 2 to 20 cycles": tuple(
        (10, sc.RoundRobin(n, tiebreaks=TIEBREAKS)) for n in (2, 20)
    ),
    **{
        f"{name}, {size} to {10 * size:,} players": ((size, format), (10 * size, format))
        for size in (10, 100)
        for name, format in {
            "conkers": sc.Conkers(),
            "round-robin": sc.RoundRobin(tiebreaks=TIEBREAKS),
            "knockout": sc.Knockout(),
            "ladder": sc.Ladder(),
            "Swiss": sc.Swiss(rounds=5),
            "groups": sc.Groups(),
            "stages": sc.Stages(rules="groups-and-plate"),
        }.items()
    },
}
MEMORY_RUNS = THOROUGH_RUNS  # so that both are compiled in the same way


def against_python() -> dict[str, list[float]]:
    """For 16 chess players, so that there are draws to settle."""
    gains = {}
    for name, format in FORMATS.items():
        timed = race(engines(sc.Scenario(rated(16), sc.Chess(), format, title=name)), rounds=3)
        gains[name] = list(map(truediv, timed["compiled"].rates, timed["python"].rates))
    return gains


def tenfold() -> dict[str, dict[str, Any]]:
    """If time is a sum of games and sorting, it grows by no more than the faster of the two."""
    growth = {}
    for name, sizes in TENFOLD.items():
        small, large = (Sized(players, format) for players, format in sizes)
        laps = [(small.seconds_a_run(), large.seconds_a_run()) for _ in range(5)]
        growth[name] = {
            "time": [after / before for before, after in laps],
            "games": large.games / small.games,
            "sorting": large.sorting / small.sorting,
        }
    return growth


class Sized:
    """An event that is ready to be timed, less what a batch costs however few its runs."""

    def __init__(self, players: int, format: Format) -> None:
        simulation = Simulation(sc.Scenario(rated(players), sc.Elo(), format))
        self.machine = Machine(simulation)
        simulation.add_batch(1, self.machine.run(0, 1)[0])
        self.games = simulation.counts.games.totals.counts[0]
        self.sorting = players * log2(players)
        self.overhead = min(self.seconds(0) for _ in range(3))
        self.runs = 4
        while self.seconds(self.runs) < LAP_SECONDS / 2 + 4 * self.overhead:
            self.runs *= 2

    def seconds(self, runs: int) -> float:
        start = cpu_seconds()
        self.machine.run(0, runs)
        return cpu_seconds() - start

    def seconds_a_run(self) -> float:
        return (self.seconds(self.runs) - self.overhead) / self.runs


def memory(scenario: sc.Scenario, folder: Path) -> dict[str, Any]:
    """The peak of a fresh process, as a share of the peak for a tenth of the runs."""
    (file := folder / "memory.toml").write_text(scenario_toml(scenario), "utf-8")
    fewer, more = (
        cost("simulate", file, "--runs", runs)["megabytes"]
        for runs in (MEMORY_RUNS, 10 * MEMORY_RUNS)
    )
    return {"runs": MEMORY_RUNS, "growth": more / fewer}
