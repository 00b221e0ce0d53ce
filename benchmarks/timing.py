"""Times rivals in alternate laps, so that whatever else the machine is doing falls on all alike."""

import os
import resource
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from time import process_time
from typing import Any, NamedTuple

from simcore.base.limits import MAX_RUNS
from simcore.engine.simulation import Simulation
from simcore.engine.threads import Machine
from simcore.scenario import Scenario

LAP_SECONDS = 0.1
ROUNDS = 15

Racer = Callable[[int], object]  # plays this many runs


class Timed(NamedTuple):
    rates: list[float]  # runs a second, in each round
    runs: int  # in a lap
    answer: Any  # from the last lap


class Disagreement(Exception):
    """Two rivals did not find the same answer, so their speeds cannot be compared."""


def cpu_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return process_time() + children.ru_utime + children.ru_stime


def lap(racer: Racer, runs: int, clock: Callable[[], float] = cpu_seconds) -> tuple[float, Any]:
    """Runs a second, and the racer's answer."""
    start = clock()
    answer = racer(runs)
    return runs / max(clock() - start, 1e-9), answer


def runs_in_a_lap(racer: Racer) -> int:
    runs = 4
    while runs < 0.7 * (rate := lap(racer, runs)[0]) * LAP_SECONDS:
        runs = int(min(rate * LAP_SECONDS, 16 * runs)) // 4 * 4 + 4
    return runs


@contextmanager
def _on_one_core() -> Iterator[None]:
    """Cores differ from moment to moment, and a rival's process would start on the idle one."""
    if not hasattr(os, "sched_setaffinity"):
        yield
        return
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


@_on_one_core()
def race(racers: Mapping[str, Racer], rounds: int = ROUNDS) -> dict[str, Timed]:
    """In each round, every racer runs one lap."""
    runs = {name: runs_in_a_lap(racer) for name, racer in racers.items()}
    laps = [{name: lap(racers[name], runs[name]) for name in racers} for _ in range(rounds)]
    return {
        name: Timed([each[name][0] for each in laps], runs[name], laps[-1][name][1])
        for name in racers
    }


def engines(scenario: Scenario) -> dict[str, Racer]:
    """Our two engines, once they are seen to give the same counts."""
    compiled, plain = Simulation(scenario, MAX_RUNS), Simulation(scenario, MAX_RUNS)
    machine = Machine(compiled)
    compiled.add_batch(5, machine.run(0, 5)[0])
    plain.play_batch(5)
    if compiled.result() != plain.result():
        raise Disagreement(f"the two engines differ on {scenario.title}")
    return {"compiled": lambda runs: machine.run(0, runs), "python": plain.play_batch}
