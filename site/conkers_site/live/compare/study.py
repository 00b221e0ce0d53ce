"""All the simulations behind one answer, in the order that keeps the page live."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing
from time import perf_counter

from conkers_site.live.batches import advance
from conkers_site.live.compare.question import Question
from simcore.comparison.fitting import Entrant
from simcore.comparison.trial import Trial

# The chart's other points are there for their trend, so they get fewer runs than the table.
CHART_RUNS, LARGE_CHART_RUNS = 10_000, 2_000
LARGE = 10_000  # players × games
# The chart waits this long for the table to be finished.
TABLE_HEAD_START_SECONDS = 3.0
SHORTEST_PAUSE_SECONDS = 0.1
# Between two drawings, the work gets this many times as long as a drawing takes.
WORKING_TO_DRAWING = 4


class Study:
    def __init__(self, question: Question) -> None:
        self.question = question
        self.entrants, self.notes = question.entrants()
        self.extras = question.fitter.around(question.games) if len(self.entrants) > 1 else []
        self.runs = question.scenario.runs or 1
        is_large = len(question.scenario.players) * question.games > LARGE
        self.chart_runs = min(self.runs, LARGE_CHART_RUNS if is_large else CHART_RUNS)
        self._trials: dict[int, Trial] = {}

    def tried(self, entrants: list[Entrant]) -> list[tuple[Entrant, Trial]]:
        """Those of the entrants that have figures so far."""
        trials = ((entrant, self._trials.get(id(entrant))) for entrant in entrants)
        return [(entrant, trial) for entrant, trial in trials if trial and trial.done]

    def progress(self) -> dict[str, int]:
        wanted = self.runs * len(self.entrants) + self.chart_runs * len(self.extras)
        return {"done": sum(trial.done for trial in self._trials.values()), "runs": wanted}

    async def updates(self) -> AsyncGenerator[None, None]:
        """Do the work, pausing when there is something new to show, and once at the end."""
        work, shown, pause = asyncio.ensure_future(self._work()), 0, SHORTEST_PAUSE_SECONDS
        try:
            while not (await asyncio.wait([work], timeout=pause))[0]:
                if (done := self.progress()["done"]) > shown:
                    shown, start = done, perf_counter()
                    yield
                    drawing = perf_counter() - start
                    pause = min(max(WORKING_TO_DRAWING * drawing, SHORTEST_PAUSE_SECONDS), 0.5)
            work.result()
            yield
        finally:
            work.cancel()

    async def _work(self) -> None:
        """Compiling holds Python up, so each format gets rough figures before the next begins."""
        try:
            async with asyncio.TaskGroup() as group:
                table = [await self._begin(entrant, self.runs, group) for entrant in self.entrants]
                await asyncio.wait(table, timeout=TABLE_HEAD_START_SECONDS)
                for entrant in self.extras:
                    await self._begin(entrant, self.chart_runs, group)
        except ExceptionGroup as faults:
            raise faults.exceptions[0] from None

    async def _begin(
        self, entrant: Entrant, runs: int, group: asyncio.TaskGroup
    ) -> asyncio.Task[None]:
        """Start a trial, and return once it has figures."""
        trial = self._trials[id(entrant)] = Trial(entrant.scenario, runs)
        has_figures = asyncio.Event()

        async def play() -> None:
            async with aclosing(advance(trial)) as pauses:
                async for _ in pauses:
                    has_figures.set()

        task = group.create_task(play())
        await has_figures.wait()
        return task
