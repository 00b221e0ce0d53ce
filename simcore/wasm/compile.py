"""From a job to a module: the passes in order."""

from dataclasses import dataclass

from simcore.wasm import encoding as w
from simcore.wasm.cost import gains_from_lanes
from simcore.wasm.flatten import flatten
from simcore.wasm.ir import Code, Var
from simcore.wasm.lanes import Lanes
from simcore.wasm.masks import add_masks
from simcore.wasm.memory import LANES, TALLY_START, Memory
from simcore.wasm.prune import prune
from simcore.wasm.read import read
from simcore.wasm.scalar import Scalar
from simcore.wasm.simplify import simplify
from simcore.wasm.subset import Job
from simcore.wasm.varying import Varying


@dataclass(frozen=True)
class Module:
    """WebAssembly that imports nothing, and exports `memory` and `run(first, count)`.

    `run` zeroes the tallies and plays `count` runs. The tallies are then `tally_count` 64-bit
    integers from the byte `tally_start`, in the order of `subset.tallies`.
    """

    code: bytes
    tally_start: int
    tally_count: int
    lanes: bool = False


def compile_job(job: Job, lanes: bool | None = None) -> Module:
    """Compile a job as it now stands, or raise `source.Refused`.

    `lanes` says whether to play four runs at once, with SIMD. By default that is done if it gains.
    """
    number = Var("int")
    number.low = 0
    code, tallies = read(job, number)
    code = optimised(code, number)
    varying = Varying(code, number)
    in_lanes = gains_from_lanes(code, varying) if lanes is None else lanes
    if in_lanes:
        memory = Memory(tallies, varying.places)
        play = Lanes(memory).function(add_masks(code, varying), number)
    else:
        memory = Memory(tallies, set())
        play = Scalar(memory).function(code, number)
    batch = _batch(memory, LANES if in_lanes else 1)
    # A vector may be loaded from a list's last item.
    binary = w.module([batch, play], memory.end + 16, memory.data)
    return Module(binary, TALLY_START, memory.tally_count, in_lanes)


def optimised(code: Code, number: Var) -> Code:
    code = prune(simplify(prune(code), unroll=False))
    code = flatten(code, Varying(code, number).places)
    return prune(simplify(code, unroll=True))


def _batch(memory: Memory, runs_a_call: int) -> bytes:
    """`run(first, count)`. V8 swaps in optimised code only at a call, so each run is a call."""
    first, count = w.unsigned(0), w.unsigned(1)
    get_first, get_count = w.LOCAL_GET + first, w.LOCAL_GET + count
    code = [
        w.i32(TALLY_START) + w.i32(0) + w.i32(8 * memory.tally_count) + w.MEMORY_FILL,
        w.LOOP,
        get_count + w.i32(0) + w.I32_LE_S + w.BR_IF + w.unsigned(1),
        get_first + get_count + w.CALL + w.unsigned(1),
        get_first + w.i32(runs_a_call) + w.I32_ADD + w.LOCAL_SET + first,
        get_count + w.i32(runs_a_call) + w.I32_SUB + w.LOCAL_SET + count,
        w.BR + w.unsigned(0) + w.END,
    ]
    return w.function([], b"".join(code))
