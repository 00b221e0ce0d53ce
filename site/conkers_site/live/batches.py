"""Drives a long computation in short batches, on every core, while the page stays live."""

import asyncio
import sys
from collections import deque
from collections.abc import AsyncGenerator, Awaitable, Sequence
from contextlib import aclosing
from dataclasses import dataclass
from math import ceil
from time import perf_counter
from typing import NamedTuple, Protocol

from simcore.engine.work import Work

BATCH_SECONDS = 0.025
LONGEST_BATCH_SECONDS = 0.25
FIRST_UPDATE_SECONDS = 0.05
UPDATE_SECONDS = 0.12

# The runs go on for this many times as long as Python spends on adding them up or drawing them.
RUNNING_TO_OVERHEAD = 8

# Compiled modules play this many runs at once.
LANES = 4


class Played(NamedTuple):
    counts: Sequence[int]
    seconds: float


class Crew(Protocol):
    """Workers that play batches of one job."""

    size: int

    def play(self, first: int, runs: int) -> Awaitable[Played]:
        """Queue a batch at once, whether or not the result is awaited yet."""

    def dismiss(self) -> None:
        """Drop the batches still queued."""


@dataclass
class Pace:
    """What has been measured so far, and the batches that follow from it."""

    workers: int
    batch_runs: int = LANES
    batch_seconds: float = BATCH_SECONDS
    drawing_seconds: float = 0.0

    def measure(self, runs: int, playing_seconds: float, adding_seconds: float) -> None:
        worthwhile = adding_seconds * self.workers * RUNNING_TO_OVERHEAD
        self.batch_seconds = min(max(worthwhile, BATCH_SECONDS), LONGEST_BATCH_SECONDS)
        # A browser's clock is coarse, so a batch that seems to take no time proves little.
        fitting = runs * self.batch_seconds / max(playing_seconds, 0.001)
        self.batch_runs = max(int(fitting) // LANES, 1) * LANES

    def next_batch(self, left: int) -> int:
        """The last runs are shared out, so that the workers finish together."""
        return min(self.batch_runs, ceil(left / self.workers / LANES) * LANES, left)

    @property
    def queue_length(self) -> int:
        """Enough batches to keep every worker busy while an update is drawn."""
        return self.workers * (2 + min(ceil(self.drawing_seconds / self.batch_seconds), 16))

    @property
    def update_seconds(self) -> float:
        return max(UPDATE_SECONDS, min(self.drawing_seconds * RUNNING_TO_OVERHEAD, 2.0))


async def advance(work: Work) -> AsyncGenerator[None, None]:
    """Do the work, pausing whenever it is time to show the figures, and once at the end."""
    if sys.platform == "emscripten":
        from conkers_site.live.crew import BrowserCrew

        async with aclosing(drive(work, BrowserCrew(work))) as pauses:
            async for _ in pauses:
                yield
    else:
        from simcore.engine.batches import finish

        await asyncio.to_thread(finish, work)
        yield


async def drive(work: Work, crew: Crew) -> AsyncGenerator[None, None]:
    """`advance`, on a given crew. Batches are taken in order, and one ends at each goal."""
    pace = Pace(crew.size)
    queue: deque[tuple[int, Awaitable[Played]]] = deque()
    queued = work.done
    next_update = perf_counter() + FIRST_UPDATE_SECONDS

    def fill_queue(goal: int) -> None:
        nonlocal queued
        while queued < goal and len(queue) < pace.queue_length:
            runs = min(pace.next_batch(goal - queued), work.largest_batch)
            queue.append((runs, crew.play(queued, runs)))
            queued += runs

    try:
        while work.done < (goal := work.goal()):
            while work.done < goal:
                fill_queue(goal)
                if queued > work.done > 0 and (now := perf_counter()) >= next_update:
                    yield
                    pace.drawing_seconds = perf_counter() - now
                    next_update = perf_counter() + pace.update_seconds
                runs, batch = queue.popleft()
                played = await batch
                arrived = perf_counter()
                work.add_batch(runs, played.counts)
                pace.measure(runs, played.seconds, perf_counter() - arrived)
    finally:
        crew.dismiss()
    yield
