"""Where each tally and list lies in a module's memory, and what it holds at the start."""

from array import array as packed_array

from simcore.wasm.ir import HIGHEST, Array, Operand, Place, integer
from simcore.wasm.source import Refused

LANES = 4
# Lanes that are switched off read and write below this address, where it does no harm.
TALLY_START = 64
CACHE_LINE = 64


def item_bytes(array: Array) -> int:
    return 8 if array.type == "float" else 4


class Memory:
    """A list that varies has a copy for each lane, with the four copies of an item side by side."""

    def __init__(self, tallies: list[Array], varying: set[Place]) -> None:
        self.varying = varying
        self.data: dict[int, bytes] = {}
        self.end = TALLY_START
        self._starts: dict[Array, int] = {}
        for tally in tallies:
            self._starts[tally] = self.end
            self.end += 8 * len(tally.values)
        self.tally_count = (self.end - TALLY_START) // 8
        self.low_bytes: int | None = None
        self.parked: dict[Operand, int] = {}  # vectors that live at an address of their own

    def low_bytes_start(self) -> int:
        """A byte for each eight up to the end of the tallies, in which ones are added up first."""
        if self.low_bytes is None:
            self.low_bytes = self.reserve(self.low_byte_count)
        return self.low_bytes

    @property
    def low_byte_count(self) -> int:
        return TALLY_START // 8 + self.tally_count

    def start(self, array: Array) -> int:
        if array not in self._starts:
            copies = LANES if array in self.varying else 1
            self._starts[array] = self.reserve(copies * len(array.values) * item_bytes(array))
            if array.known and any(array.values):
                self.data[self._starts[array]] = _packed(array, copies)
        return self._starts[array]

    def reserve(self, size: int) -> int:
        """The address of so many bytes, which hold zeros."""
        start = -(-self.end // CACHE_LINE) * CACHE_LINE
        self.end = start + size
        if self.end > HIGHEST:
            raise Refused("the job's lists need more than 2 GB")
        return start


def _packed(array: Array, copies: int) -> bytes:
    code = "d" if array.type == "float" else "i"
    try:
        items = packed_array(code, array.values)
    except OverflowError:  # These are words.
        items = packed_array(code, [integer(int(value)).low for value in array.values])
    spread = items * copies
    for copy in range(copies):
        spread[copy::copies] = items
    return spread.tobytes()
