"""The browser's extra workers (app/pool.js), as Python sees them. This loads only in Pyodide."""

from collections.abc import Awaitable
from importlib import import_module
from typing import Any

from conkers_site.live.batches import LANES, Played
from simcore.engine.work import Work
from simcore.wasm.compile import compile_job

pool = import_module("conkers_pool")  # Registered by app/worker.js.
to_js = import_module("pyodide.ffi").to_js


class BrowserCrew:
    def __init__(self, work: Work) -> None:
        may_use_lanes = pool.hasSimd and work.largest_batch >= LANES
        module = compile_job(work.job, lanes=None if may_use_lanes else False)
        self._crew = pool.hire(to_js(module.code), module.tally_start, module.tally_count)
        self.size: int = pool.size

    def play(self, first: int, runs: int) -> Awaitable[Played]:
        return Batch(self._crew.play(first, runs))

    def dismiss(self) -> None:
        self._crew.dismiss()


class Batch:
    """A promise of counts. Unlike a coroutine, it can be dropped unawaited without a warning."""

    def __init__(self, promise: Any) -> None:
        self._promise = promise

    def __await__(self) -> Any:
        answer = yield from self._promise.__await__()
        return Played(answer.counts.to_memoryview().cast("q").tolist(), answer.seconds)
