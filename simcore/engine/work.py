"""A job and how far it has got."""

from collections.abc import Sequence
from operator import add
from typing import TYPE_CHECKING, NamedTuple, NoReturn

from simcore.base.errors import InputError, Place, in_run
from simcore.wasm.subset import Job, tallies

if TYPE_CHECKING:
    from simcore.wasm.compile import Module

# A large field has millions of counters, and a short batch leaves most stretches of them at 0.
STRETCH = 32
EMPTY_STRETCH = bytes(8 * STRETCH)


class Played(NamedTuple):
    """A batch from a compiled module: the counts of all its tallies in a row, and its time."""

    counts: Sequence[int]
    seconds: float
    trapped: int | None = None  # the first run at which the module stopped


class Work:
    """Runs 0 to `done` − 1 of a job are in its tallies.

    The driver hands in batches in order, and ends one at each `goal()`. So the figures depend on
    neither the size of the batches nor the number of workers, even when the work is stopped.
    """

    # Small enough that a batch cannot overflow a 64-bit counter.
    largest_batch = 1 << 20

    def __init__(self, job: Job, runs: int) -> None:
        self.job = job
        self.runs = runs
        self.done = 0
        self._tallies = tallies(job)

    def goal(self) -> int:
        """The number of runs to reach before asking again. The work is over when it is `done`."""
        return self.runs

    def run_number(self, done: int) -> int:
        """The number that the job is given for the run after so many, up to the `goal()`."""
        return done

    def add_batch(self, runs: int, counts: Sequence[int]) -> None:
        """Take in the next runs from a compiled module: the counts of all its tallies in a row."""
        start, raw = 0, counts.tobytes() if isinstance(counts, memoryview) else b""
        for tally in self._tallies:
            totals = tally.counts
            for low in range(0, len(totals), STRETCH):
                if not raw.startswith(EMPTY_STRETCH, 8 * (start + low)):
                    high = min(low + STRETCH, len(totals))
                    totals[low:high] = map(
                        add, totals[low:high], counts[start + low : start + high]
                    )
            start += len(totals)
        self.advance(runs)

    def play_batch(self, runs: int) -> None:
        """Play the next runs as plain Python."""
        first = self.run_number(self.done)
        for number in range(first, first + runs):
            with in_run(number):
                self.job.run(number)
        self.advance(runs)

    def compiled(self, lanes: bool | None) -> "Module":
        from simcore.wasm.compile import compile_job
        from simcore.wasm.source import Refused

        try:
            return compile_job(self.job, lanes, self.goal())
        except Refused as refusal:
            if not refusal.is_users:
                raise
            cause = refusal.cause.replace("is outside the subset", "cannot be used in a rule")
            cause, _, fix = cause.partition(": ")
            place = Place(refusal.file, refusal.line)
            raise InputError(
                cause, f"{fix[:1].upper()}{fix[1:]}." if fix else "Write it more simply.", place
            ) from None

    def explain(self, number: int) -> NoReturn:
        """Play the run at which a module stopped, for Python's account of it."""
        with in_run(number):
            self.job.run(number)
        cause = f"in run {number}, the compiled rules stopped where plain Python does not"
        raise InputError(cause, 'Use the engine "python", and report this as a bug.')

    def advance(self, runs: int) -> None:
        """Called once a batch is in the tallies."""
        self.done += runs
