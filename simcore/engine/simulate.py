"""A whole simulation in one call, on the desktop."""

from simcore.engine.batches import Progress, finish
from simcore.engine.forecast import Forecast
from simcore.engine.simulation import Simulation
from simcore.scenario import Scenario


def simulate(
    scenario: Scenario,
    runs: int | None = None,
    seed: int | None = None,
    *,
    workers: int | None = None,
    engine: str = "compiled",
    width: float | None = None,
    min_wins: int | None = None,
    progress: Progress | None = None,
) -> Forecast:
    """Play a scenario many times. The figures depend on the scenario, the seed and the runs alone.

    With `width`, run until no title chance has a wider interval; with `min_wins`, until every
    player has won that often. `runs` is then the cap. `progress` is told (runs done, runs at most).
    """
    simulation = Simulation(scenario, runs, seed, width=width, min_wins=min_wins)
    finish(simulation, engine, workers, progress)
    return simulation.result(engine)
