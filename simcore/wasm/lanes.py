"""Emits the instructions for four runs at a time. What does not vary is left to `Scalar`.

An int that varies is one vector. A bool is a vector of all ones or all zeros in each lane. A float
is two vectors, its `halves`, of two lanes each.
"""

import struct

from simcore.wasm import encoding as w
from simcore.wasm.algebra import made_by
from simcore.wasm.ir import ONE, ZERO, Array, Code, Const, Operand, Step, Var
from simcore.wasm.memory import LANES, Memory, item_bytes
from simcore.wasm.operations import OPERATIONS
from simcore.wasm.scalar import Scalar, split_index

LOAD, STORE, CONST, SHUFFLE = map(w.simd, (0x00, 0x0B, 0x0C, 0x0D))
SPLAT, FLOAT_SPLAT, EXTRACT, REPLACE, I64_EXTRACT = map(w.simd, (0x11, 0x14, 0x1B, 0x1C, 0x1D))
AND, AND_NOT, BITSELECT, BITMASK = map(w.simd, (0x4E, 0x4F, 0x52, 0xA4))
ADD, SUB, SHL, MIN, LESS = (
    w.simd(OPERATIONS[op].lanes) for op in ("add", "sub", "shl", "min", "lt")
)
I64_ADD = w.simd(0xCE)
# Each of these has one form for the low half of a vector, and one for the high.
WIDEN = w.simd(0xC7), w.simd(0xC8)
WIDE_PRODUCT = w.simd(0xDC), w.simd(0xDD)
WIDE_PRODUCT_U = w.simd(0xDE), w.simd(0xDF)
# And these have one for each size of item, in bytes.
LOAD_FIRST = {4: w.simd(0x5C), 8: w.simd(0x5D)}
LOAD_LANE = {4: w.simd(0x56), 8: w.simd(0x57)}
STORE_LANE = {4: w.simd(0x5A), 8: w.simd(0x5B)}


def shuffle(*lanes: int) -> bytes:
    """Pick four of the eight lanes of two vectors."""
    return SHUFFLE + bytes(4 * lane + byte for lane in lanes for byte in range(4))


def halves(value: Operand) -> range:
    return range(2 if value.type == "float" else 1)


class Lanes(Scalar):
    def __init__(self, memory: Memory) -> None:
        super().__init__(memory)
        self.varying = memory.varying
        self.vectors: dict[tuple[Var, int], bytes] = {}
        self.counted = self.new_local(w.V128)  # the lanes whose runs were asked for
        self.spare = [self.new_local(w.V128) for _ in range(2)]

    def function(self, code: Code, number: Var) -> bytes:
        """Lanes beyond the end of a batch play its last run again, and are not tallied."""
        lane = CONST + struct.pack("<4i", *range(LANES))
        first, left = w.LOCAL_GET + w.unsigned(0), w.LOCAL_GET + w.unsigned(1)
        last = left + w.i32(1) + w.I32_SUB + SPLAT
        self.out.append(first + SPLAT + lane + last + MIN + ADD + self.set(number))
        self.out.append(lane + left + SPLAT + LESS + w.LOCAL_SET + self.counted)
        return super().function(code, number)

    def home(self, var: Var, half: int) -> bytes:
        if (var, half) not in self.vectors:
            self.vectors[var, half] = self.new_local(w.V128)
        return self.vectors[var, half]

    def set(self, var: Var, half: int = 0) -> bytes:
        return w.LOCAL_SET + self.home(var, half)

    def vector(self, value: Operand, half: int = 0) -> bytes:
        if isinstance(value, Const):
            if value.type == "float":
                return CONST + struct.pack("<d", value.value) * 2
            return CONST + struct.pack("<i", -value.low if value.type == "bool" else value.low) * 4
        if value in self.varying:
            return w.LOCAL_GET + self.home(value, half)
        if value.type == "bool":
            return w.i32(0) + self.get(value) + w.I32_SUB + SPLAT
        return self.get(value) + (FLOAT_SPLAT if value.type == "float" else SPLAT)

    def lane(self, value: Operand, lane: int) -> bytes:
        if value in self.varying:
            return self.vector(value) + EXTRACT + bytes([lane])
        return self.get(value)

    def step(self, step: Step) -> bytes:
        target = step.target
        if step.op == "tally":
            return self.tally(step)
        if step.array and (target or step.array) in self.varying:
            return self.access(step, step.array)
        if target and target in self.varying:
            return b"".join(self.compute(step, at) + self.set(target, at) for at in halves(target))
        return super().step(step)

    def result(self, step: Step) -> bytes:
        return self.vector(step.args[0]) + BITMASK if step.op == "any" else super().result(step)

    def compute(self, step: Step, half: int) -> bytes:
        op, operands = step.op, step.args
        if op == "select":
            return self.select(*operands, half=half)
        if op in ("shl", "shr", "shr_u"):
            return self.shift(op, *operands)
        args = b"".join(self.vector(arg, half if arg.type == "float" else 0) for arg in operands)
        if op == "copy":
            return args
        if op == "mul_high":
            return args + WIDE_PRODUCT_U[0] + args + WIDE_PRODUCT_U[1] + shuffle(1, 3, 5, 7)
        if shortcut := self.shortcut(op, operands):
            return shortcut
        instruction = w.simd(OPERATIONS[op].lanes)
        if op in ("float", "float_u") and half:
            return args + args + shuffle(2, 3, 2, 3) + instruction
        if operands[0].type == "float" and OPERATIONS[op].type != "float":
            others = b"".join(self.vector(arg, 1) for arg in operands)
            narrow = shuffle(0, 1, 4, 5) if op == "truncate" else shuffle(0, 2, 4, 6)
            return args + instruction + others + instruction + narrow
        return args + instruction

    def shortcut(self, op: str, args: tuple[Operand, ...]) -> bytes:
        """A true lane is −1, so to add a bool is to subtract its vector."""
        for a, b in (args, args[::-1])[: 1 if op == "sub" else 2] if len(args) == 2 else ():
            if op in ("add", "sub") and (test := made_by("bit", b)):
                return self.vector(a) + self.vector(test[0]) + (SUB if op == "add" else ADD)
            if op == "and" and (test := made_by("not", b)):
                return self.vector(a) + self.vector(test[0]) + AND_NOT
        return b""

    def select(self, test: Operand, yes: Operand, no: Operand, *, half: int) -> bytes:
        values, mask = self.vector(yes, half) + self.vector(no, half), self.vector(test)
        if test not in self.varying:
            return values + self.get(test) + w.SELECT
        if no == ZERO:
            return self.vector(yes) + mask + AND
        if yes == ZERO:
            return self.vector(no) + mask + AND_NOT
        return values + mask + (WIDEN[half] if yes.type == "float" else b"") + BITSELECT

    def shift(self, op: str, value: Operand, places: Operand) -> bytes:
        """SIMD shifts every lane by the same number of places."""
        if places not in self.varying:
            return self.vector(value) + self.get(places) + w.simd(OPERATIONS[op].lanes)
        return self.vector(ZERO) + b"".join(
            self.lane(value, at)
            + self.lane(places, at)
            + OPERATIONS[op].scalar
            + REPLACE
            + bytes([at])
            for at in range(LANES)
        )

    def addresses(
        self, array: Array, index: Operand, stride: int, mask: Operand | None
    ) -> tuple[bytes, int]:
        """Leaves each lane's address in a spare local. Gives the code, and the fixed offset.

        A lane that is off may hold any index at all, so it is sent to the start of memory.
        """
        offset, scale = self.memory.start(array), w.i32(stride.bit_length() - 1) + SHL
        if mask:
            code = self.vector(index) + scale + self.vector(Const("int", offset)) + ADD
            return code + self.vector(mask) + AND + w.LOCAL_SET + self.spare[0], 0
        index, places = split_index(index)
        return self.vector(index) + scale + w.LOCAL_SET + self.spare[0], offset + places * stride

    def spare_lane(self, spare: int, lane: int) -> bytes:
        return w.LOCAL_GET + self.spare[spare] + EXTRACT + bytes([lane])

    def access(self, step: Step, array: Array) -> bytes:
        """A load or a store. An index that varies takes one instruction for each lane."""
        index, value = step.args[0], step.target or step.args[1]
        mask = step.args[-1] if len(step.args) > (1 if step.target else 2) else None
        if index not in self.varying:
            return self.whole_vector(step, array, mask)
        size = item_bytes(array)
        between_lanes = size if array in self.varying else 0
        code, offset = self.addresses(array, index, LANES * between_lanes or size, mask)
        for half in halves(value):
            loaded = b""
            for slot in range(16 // size):
                lane = 2 * half + slot
                address, at = self.spare_lane(0, lane), w.at(offset + lane * between_lanes)
                if not step.target:
                    code += (
                        address + self.vector(value, half) + STORE_LANE[size] + at + bytes([slot])
                    )
                elif slot:
                    loaded = address + loaded + LOAD_LANE[size] + at + bytes([slot])
                else:
                    loaded = address + LOAD_FIRST[size] + at
            if step.target:
                code += loaded + self.set(step.target, half)
        return code

    def whole_vector(self, step: Step, array: Array, mask: Operand | None) -> bytes:
        address, offset = self.locate(array, step.args[0], LANES * item_bytes(array))
        code = b""
        for half in halves(step.target or step.args[1]):
            at = w.at(offset + 16 * half)
            if step.target:
                code += address + LOAD + at + self.set(step.target, half)
                continue
            value = self.vector(step.args[1], half)
            if mask:
                wide = WIDEN[half] if array.type == "float" else b""
                value += address + LOAD + at + self.vector(mask) + wide + BITSELECT
            code += address + value + STORE + at
        return code

    def tally(self, step: Step) -> bytes:
        assert step.array
        index, amount, times, *masks = step.args
        mask = masks[0] if masks else None
        code = self.vector(amount) + w.LOCAL_GET + self.counted + AND
        code += (self.vector(mask) + AND if mask else b"") + w.LOCAL_SET + self.spare[1]
        amounts = w.LOCAL_GET + self.spare[1]
        if index not in self.varying:
            for half in range(2):
                code += amounts + (
                    WIDEN[half] if times == ONE else self.vector(times) + WIDE_PRODUCT[half]
                )
            code += I64_ADD + w.LOCAL_SET + self.spare[1]
            total = amounts + I64_EXTRACT + b"\x00" + amounts + I64_EXTRACT + b"\x01" + w.I64_ADD
            return code + self.add_to_tally(*self.locate(step.array, index, 8), total)
        addresses, offset = self.addresses(step.array, index, 8, mask)
        code += addresses
        for lane in range(LANES):
            own = self.spare_lane(1, lane) + w.I64_EXTEND_S
            if times != ONE:
                own += self.lane(times, lane) + w.I64_EXTEND_S + w.I64_MUL
            code += self.add_to_tally(self.spare_lane(0, lane), offset, own)
        return code
