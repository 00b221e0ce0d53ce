"""A fenced `conkers` block, once the reader has made it live."""

from collections.abc import AsyncIterator
from typing import Any

from conkers_site.live.batches import advance
from conkers_site.live.dispatch import action
from conkers_site.views import render
from simcore.engine.simulation import Simulation
from simcore.files.scenario_file import parse_scenario


@action
async def run(payload: dict[str, Any]) -> AsyncIterator[dict[str, Any]]:
    """Simulate the scenario in `text`, which can name no file."""
    simulation = Simulation(parse_scenario(payload["text"], "Scenario"))
    async for _ in advance(simulation):
        result = simulation.result().to_dict()
        yield {
            "done": simulation.done,
            "runs": simulation.runs,
            "result": result,
            "html": render("block/report.html.j2", result=result),
        }
