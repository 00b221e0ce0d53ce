"""Runs one job as plain Python and under wasmtime."""

import linecache
import sys
from itertools import count
from textwrap import dedent, indent
from types import ModuleType

import wasmtime

from simcore.wasm.compile import compile_job, for_lanes, optimised
from simcore.wasm.ir import Var
from simcore.wasm.lookups import Lookups
from simcore.wasm.memory import Memory
from simcore.wasm.read import read
from simcore.wasm.subset import tallies
from simcore.wasm.varying import Varying

ENGINE = wasmtime.Engine()
PRELUDE = """\
import math
from dataclasses import dataclass, field
from typing import NamedTuple
from simcore.base.dice import Dice, seeded_dice
from simcore.wasm.subset import WORD_MASK, Lookup, Tally, Word, worth_doing
"""
_numbers = count()


def load(source):
    """The `job` that this source makes. Its lines are numbered as if there were no prelude."""
    name = f"rules_{next(_numbers)}"
    module = sys.modules[name] = ModuleType(name)
    file, source = f"<{name}>", dedent(source)
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    exec(PRELUDE, vars(module))
    exec(compile(source, file, "exec"), vars(module))
    del sys.modules[name]
    return module.job


def small_job(body):
    """A job with a few things to hand, whose `run(self, n)` has this body from line 13."""
    return load(f"""\
@dataclass
class Job:
    out: Tally
    items: list[int]
    grid: list[list[int]]
    word: Word = 0xDEADBEEF
    name: str = "Ann"
    count: int = 0
    def bump(self):
        self.count += 1
        return self.count
    def run(self, n):
{indent(dedent(body).strip(), " " * 8)}
job = Job(Tally(4), [3, 1, 4, 1, 5], [[1, 2], [3, 4], [5, 6]])
""")


def in_lanes(job):
    """The code that lanes are emitted from, and which of its places differ between them."""
    number = Var("int")
    code, tallies = read(job, number, Lookups())
    code = optimised(code, number)
    varying = Varying(code, number)
    memory = Memory(tallies, varying.places)
    return for_lanes(code, varying, memory), memory.varying


def start(module):
    """A function from (first, count) to the counts of those runs."""
    store = wasmtime.Store(ENGINE)
    exports = wasmtime.Instance(store, wasmtime.Module(ENGINE, module.code), []).exports(store)

    def run(first, runs):
        exports["run"](store, first, runs)
        end = module.tally_start + 8 * module.tally_count
        return memoryview(exports["memory"].read(store, module.tally_start, end)).cast("q").tolist()

    return run


def in_python(job, first, runs):
    for tally in tallies(job):
        tally.counts[:] = [0] * len(tally.counts)
    for number in range(first, first + runs):
        job.run(number)
    return [each for tally in tallies(job) for each in tally.counts]


def assert_engines_agree(job, batches=((0, 9), (1000, 2)), runs=0):
    """Gives the counts of the first batch."""
    modules = {lanes: compile_job(job, lanes=lanes, runs=runs) for lanes in (False, True)}
    expected = [in_python(job, *batch) for batch in batches]
    for lanes, module in modules.items():
        assert module.lanes == lanes
        run = start(module)
        assert [run(*batch) for batch in batches] == expected, f"lanes={lanes}"
    return expected[0]
