"""Emits what is done for each lane in turn, as WebAssembly has no gather or scatter.

Such steps wait in a queue. It is then written out once for each lane, which needs a quarter of the
registers that four copies of each step in a row would.
"""

from simcore.wasm import encoding as w
from simcore.wasm.addresses import is_scattered
from simcore.wasm.ir import ONE, ZERO, Array, Operand, Step, Var
from simcore.wasm.memory import LANES, Memory, item_bytes
from simcore.wasm.operations import OPERATIONS
from simcore.wasm.scalar import counts_in_bytes
from simcore.wasm.vectors import CONST, LOAD, REPLACE, STORE, Vectors

# These have one form for each size of item, in bytes.
LOAD_FIRST = {4: w.simd(0x5C), 8: w.simd(0x5D)}
LOAD_LANE = {4: w.simd(0x56), 8: w.simd(0x57)}
STORE_LANE = {4: w.simd(0x5A), 8: w.simd(0x5B)}
# In steps. The processor must come to the next lane's before this one's are done.
LONGEST_QUEUE = 24
SLOTS = 32
AND, XOR, SHIFT_RIGHT = (OPERATIONS[op].scalar for op in ("and", "xor", "shr"))


class Scattered(Vectors):
    """A vector is unpacked by way of a slot in memory, which leaves the busy vector units free."""

    def __init__(self, memory: Memory) -> None:
        super().__init__(memory)
        self.scratch = memory.reserve(16 * (SLOTS + 1))
        self.kept_apart: set[Operand] = set()
        self.queue: list[Step] = []
        self.slots: dict[Operand, int] = {}
        self.lane_locals: dict[tuple[Operand, int], bytes] = {}
        self.unpacked: set[tuple[Operand, int]] = set()  # since the queue was last written out
        self.packed: set[Operand] = set()

    def write_stretch(self, stretch: list[Step]) -> None:
        for step in stretch:
            is_store = step.target is None and is_scattered(step, self.varying)
            if len(self.slots) + len(step.args) > SLOTS:
                self.write_queue()
                self.slots.clear()
            if is_store or step.target in self.kept_apart:
                self.enqueue(step)
                continue
            if any(_must_follow(step, earlier) for earlier in self.queue):
                self.write_queue()
            self.out.append(self.step(step))
        self.write_queue()
        self.slots.clear()
        self.packed.clear()

    def step(self, step: Step) -> bytes:
        if step.op != "park":
            return super().step(step)
        value, place = step.args
        return w.i32(0) + self.vector(value) + STORE + w.at(self.memory.parked[place])

    def enqueue(self, step: Step) -> None:
        if len(self.queue) >= LONGEST_QUEUE:
            self.write_queue()
        for arg in step.args[: 1 if step.op == "store" else None]:
            self.unpack(arg)
        self.queue.append(step)

    def write_queue(self) -> None:
        """A processor may hold back every load until all earlier stores have their addresses. So a
        last store whose address is slow to come waits for the other lanes.
        """
        late = [step for step in self.queue if self.is_late(step)]
        for part in [step for step in self.queue if step not in late], late:
            for lane in range(LANES):
                self.out += [self.in_lane(step, lane) for step in part]
            self.unpacked.clear()
        self.queue.clear()

    def is_late(self, step: Step) -> bool:
        if step.target or step.args[0] not in self.kept_apart:
            return False
        return all(other is step or other.array is not step.array for other in self.queue)

    def unpack(self, value: Operand) -> None:
        if value in self.memory.parked:
            self.slots[value] = self.memory.parked[value]
        elif value in self.varying and value not in self.kept_apart and value not in self.slots:
            self.slots[value] = slot = self.scratch + 16 * (1 + len(self.slots))
            self.out.append(w.i32(0) + self.vector(value) + STORE + w.at(slot))

    def lane_local(self, value: Operand, lane: int) -> bytes:
        if (value, lane) not in self.lane_locals:
            self.lane_locals[value, lane] = self.new_local(w.I32)
        return self.lane_locals[value, lane]

    def item(self, value: Operand, lane: int) -> bytes:
        """One lane of a value that is `unpack`ed or needs no unpacking."""
        if value not in self.varying:
            return self.get(value)
        if value in self.kept_apart or (value, lane) in self.unpacked:
            return w.LOCAL_GET + self.lane_local(value, lane)
        self.unpacked.add((value, lane))
        return self.from_slot(value, lane) + w.LOCAL_TEE + self.lane_local(value, lane)

    def from_slot(self, value: Operand, lane: int) -> bytes:
        return w.i32(0) + w.I32_LOAD + w.at(self.slots[value] + 4 * lane)

    def items(self, value: Operand) -> list[bytes]:
        """All four lanes, for a step that is not in the queue."""
        self.unpack(value)
        get = self.from_slot if value in self.slots else self.item
        return [get(value, lane) for lane in range(LANES)]

    def vector(self, value: Operand, half: int = 0) -> bytes:
        if value in self.memory.parked:
            return w.i32(0) + LOAD + w.at(self.memory.parked[value])
        if value in self.kept_apart and value not in self.packed:
            assert isinstance(value, Var)
            self.packed.add(value)
            code = CONST + bytes(16)
            for lane in range(LANES):
                item = self.item(value, lane)
                if value.type == "bool" and not _is_mask(value):
                    item = w.i32(0) + item + w.I32_SUB
                code += item + REPLACE + bytes([lane])
            self.out.append(code + self.set(value))
        return super().vector(value, half)

    def offset(self, step: Step, array: Array, lane: int) -> bytes:
        return w.at(step.offset + (lane * item_bytes(array) if array in self.varying else 0))

    def in_lane(self, step: Step, lane: int) -> bytes:
        if step.target:
            return self.lane_result(step, lane) + w.LOCAL_SET + self.lane_local(step.target, lane)
        assert step.array
        address, value = self.item(step.args[0], lane), step.args[1]
        at = self.offset(step, step.array, lane)
        if step.op == "tally" and counts_in_bytes(step):
            return self.count_one(address, step.offset)
        if step.op == "tally":
            times = step.args[2]
            amount = self.product(self.item(value, lane), self.item(times, lane), times)
            return self.add_to_tally(address, step.offset, amount)
        if step.op == "increase":
            old = self.item(step.args[0], lane) + w.I32_LOAD + at
            return address + old + self.item(value, lane) + w.I32_ADD + w.I32_STORE + at
        if value.type == "int" and (value in self.kept_apart or value not in self.varying):
            return address + self.item(value, lane) + w.I32_STORE + at
        half, place = divmod(lane, 16 // (size := item_bytes(step.array)))
        return address + self.vector(value, half) + STORE_LANE[size] + at + bytes([place])

    def product(self, amount: bytes, factor: bytes, times: Operand) -> bytes:
        wide = amount + w.I64_EXTEND_S
        return wide if times == ONE else wide + factor + w.I64_EXTEND_S + w.I64_MUL

    def lane_result(self, step: Step, lane: int) -> bytes:
        def items(*values: Operand) -> bytes:
            return b"".join(self.item(value, lane) for value in values)

        if step.array:
            return items(step.args[0]) + w.I32_LOAD + self.offset(step, step.array, lane)
        if step.op != "select":
            assert step.target
            is_mask = _is_mask(step.target)
            sign = w.I32_SUB + w.i32(31) + SHIFT_RIGHT
            return items(*step.args) + (sign if is_mask else OPERATIONS[step.op].scalar)
        test, yes, no = step.args
        if test in self.varying and (test not in self.kept_apart or _is_mask(test)):
            if no == ZERO:
                return items(test, yes) + AND
            if yes == ZERO:
                return items(test) + w.i32(-1) + XOR + items(no) + AND
            either = sorted((yes, no), key=self.order)  # so that an exchange shares its steps
            return items(no, *either) + XOR + items(test) + AND + XOR
        return items(yes, no, test) + w.SELECT

    def order(self, value: Operand) -> bytes:
        return self.lane_local(value, 0)

    def gathered(self, step: Step, array: Array, half: int) -> bytes:
        """Sets a vector to the items that this step loads."""
        assert step.target
        size, addresses, code = item_bytes(array), self.items(step.args[0]), b""
        for place in range(places := 16 // size):
            lane = half * places + place
            at = self.offset(step, array, lane)
            so_far = self.vector(step.target, half)
            load = (
                so_far + LOAD_LANE[size] + at + bytes([place]) if place else LOAD_FIRST[size] + at
            )
            code += addresses[lane] + load + self.set(step.target, half)
        return code


def _is_mask(test: Operand) -> bool:
    """Whether a lane holds this test as −1 or 0, the sign of a difference, and not as 1 or 0."""
    step = test.step if isinstance(test, Var) else None
    return step is not None and step.op == "lt" and all(arg.low >= 0 for arg in step.args)


def _must_follow(step: Step, earlier: Step) -> bool:
    if step.array is not None and step.array is earlier.array and step.op != "tally":
        return step.target is None or earlier.target is None or earlier.target in step.args
    if step.op == "park" and step.args[1] in earlier.args:
        return True
    return earlier.target in step.args
