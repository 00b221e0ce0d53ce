"""From a job to a module: the passes in order."""

from dataclasses import dataclass
from typing import NamedTuple

from simcore.wasm import encoding as w
from simcore.wasm.addresses import with_addresses
from simcore.wasm.checks import with_checks_put_off
from simcore.wasm.flatten import flatten
from simcore.wasm.ir import Array, Code, Var, steps
from simcore.wasm.lanes import Lanes
from simcore.wasm.listing import with_tables
from simcore.wasm.lookups import Filling, Lookups
from simcore.wasm.masks import add_masks
from simcore.wasm.memory import LANES, TALLY_START, Memory
from simcore.wasm.pipelining import pipelined
from simcore.wasm.prune import prune, without_unused
from simcore.wasm.read import read
from simcore.wasm.scalar import Scalar
from simcore.wasm.simplify import simplify
from simcore.wasm.source import Refused
from simcore.wasm.subset import Job, Lookup
from simcore.wasm.varying import Varying

# Only a small event's loops can be unrolled whole. These runs of one take about a second.
THOROUGH_RUNS = 5_000_000
# A smaller lookup is filled in less time than it takes to compile for lanes.
FEWEST_ROWS_IN_LANES = 20_000
MOST_ITEMS_IN_LANES = 1 << 21  # in the lists that vary, of which every worker holds four copies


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


def compile_job(job: Job, lanes: bool | None = None, runs: int = 0) -> Module:
    """Compile a job as it now stands, or raise `source.Refused`.

    `lanes` says whether to play four runs at once, with SIMD. By default that is done if they fit.
    With enough `runs` to come, it is worth taking longer over a module that will be faster.
    """
    number, lookups = run_number(), Lookups()
    code, tallies = read(job, number, lookups)
    code = optimised(code, number, thorough=runs >= THOROUGH_RUNS)
    varying = Varying(code, number)
    in_lanes = _fits_in_lanes(varying) if lanes is None else lanes
    if in_lanes:
        memory = Memory(tallies, varying.places)
        code = for_lanes(code, varying, memory)
        play = Lanes(memory).function(code, number)
    else:
        memory = Memory(tallies, set())
        play = Scalar(memory).function(code, number)
    wanted = {step.array for step in steps(code)}
    unfilled = [lookup for array, lookup in lookups.unfilled.items() if array in wanted]
    fillings = [_filling(lookup, lookups, memory) for lookup in unfilled]
    batch = _batch(memory, LANES if in_lanes else 1, fillings)
    # A vector may be loaded from a list's last item.
    binary = w.module(
        [batch, play, *(each.function for each in fillings)], memory.end + 16, memory.data
    )
    return Module(binary, TALLY_START, memory.tally_count, in_lanes)


def run_number() -> Var:
    number = Var("int")
    number.low = 0
    return number


def optimised(code: Code, number: Var, thorough: bool = False) -> Code:
    code = prune(simplify(prune(code), unroll=False))
    code = flatten(code, Varying(code, number))
    if thorough:
        code = prune(simplify(code, unroll=False))  # Some branches are now seen to be dead.
    return prune(simplify(code, unroll=True, thorough=thorough))


def _fits_in_lanes(varying: Varying) -> bool:
    items = sum(len(place.values) for place in varying.places if isinstance(place, Array))
    return items <= MOST_ITEMS_IN_LANES


def for_lanes(code: Code, varying: Varying, memory: Memory) -> Code:
    code = with_addresses(with_checks_put_off(add_masks(code, varying)), memory)
    return pipelined(without_unused(with_tables(code, memory)), memory)


class _Filling(NamedTuple):
    function: bytes
    rows: int
    rows_a_call: int


def _filling(lookup: Lookup, lookups: Lookups, memory: Memory) -> _Filling:
    number = run_number()
    code, _ = read(Filling(lookup), number, lookups)
    code = optimised(code, number)
    loaded = {step.array for step in steps(code) if step.op == "load"}
    if any(array in loaded and other is not lookup for array, other in lookups.unfilled.items()):
        raise Refused("one lookup cannot be filled from another")
    own = lookups.grid(lookup).array
    if lookup.rows >= FEWEST_ROWS_IN_LANES and own not in loaded:
        varying = Varying(code, number)
        varying.places.discard(own)  # Each lane writes its own row of the one table.
        if _fits_in_lanes(varying):
            memory.varying |= varying.places
            varying.places = memory.varying
            function = Lanes(memory).function(for_lanes(code, varying, memory), number)
            return _Filling(function, lookup.rows, LANES)
    return _Filling(Scalar(memory).function(code, number), lookup.rows, 1)


def _batch(memory: Memory, runs_a_call: int, fillings: list[_Filling]) -> bytes:
    """`run(first, count)`. V8 swaps in optimised code only at a call, so each run is a call.

    The first batch also calls the function of each lookup, for its rows. In lanes, the runs that
    make no whole four go first. Each is played in every lane, and the tallies are then divided.
    """
    first, count, row = map(w.unsigned, range(3))
    get_first, get_count, get_row = (w.LOCAL_GET + local for local in (first, count, row))
    is_filled = w.at(memory.reserve(4))
    code = [w.i32(0) + w.I32_LOAD + is_filled + w.I32_EQZ + w.IF]
    for function, (_, rows, stride) in enumerate(fillings, start=2):
        code += [
            w.i32(0) + w.LOCAL_SET + row + w.LOOP,
            get_row + w.i32(rows) + get_row + w.I32_SUB + w.CALL + w.unsigned(function),
            get_row + w.i32(stride) + w.I32_ADD + w.LOCAL_TEE + row,
            w.i32(rows - 1) + w.I32_LE_S + w.BR_IF + w.unsigned(0) + w.END,
        ]
    code += [
        w.i32(0) + w.i32(1) + w.I32_STORE + is_filled + w.END,
        w.i32(TALLY_START) + w.i32(0) + w.i32(8 * memory.tally_count) + w.MEMORY_FILL,
    ]
    clear, add_low_bytes = b"", b""
    if (low := memory.low_bytes) is not None:
        clear = w.i32(low) + w.i32(0) + w.i32(memory.low_byte_count) + w.MEMORY_FILL
        byte = get_row + w.i32(3) + w.I32_SHR_U + w.I64_LOAD_8 + w.at(low + TALLY_START // 8)
        add_low_bytes = _for_each_counter(memory, row, byte + w.I64_ADD) + clear
    code.append(clear)

    def calls(is_over: bytes, runs: int) -> bytes:
        return b"".join(
            [
                w.BLOCK + w.LOOP + is_over + w.BR_IF + w.unsigned(1),
                get_first + w.i32(runs) + w.CALL + w.unsigned(1),
                get_first + w.i32(runs) + w.I32_ADD + w.LOCAL_SET + first,
                get_count + w.i32(runs) + w.I32_SUB + w.LOCAL_SET + count,
                w.BR + w.unsigned(0) + w.END + w.END,
            ]
        )

    if runs_a_call > 1 and memory.tally_count:
        left_over = get_count + w.i32(runs_a_call - 1) + w.I32_AND
        divide = _for_each_counter(memory, row, w.I64_CONST + w.signed(runs_a_call) + w.I64_DIV_S)
        code += [left_over + w.IF, calls(left_over + w.I32_EQZ, 1), add_low_bytes, divide, w.END]
    code += [calls(get_count + w.i32(0) + w.I32_LE_S, runs_a_call), add_low_bytes]
    return w.function([w.I32], b"".join(code))


def _for_each_counter(memory: Memory, local: bytes, change: bytes) -> bytes:
    """`change` finds the counter on the stack, and its place among them, in bytes, in `local`."""
    place, counter = w.LOCAL_GET + local, w.at(TALLY_START)
    return b"".join(
        [
            w.i32(8 * memory.tally_count) + w.LOCAL_SET + local + w.LOOP,
            place + w.i32(8) + w.I32_SUB + w.LOCAL_TEE + local + place + w.I64_LOAD + counter,
            change + w.I64_STORE + counter + place + w.BR_IF + w.unsigned(0) + w.END,
        ]
    )
