"""Emits arithmetic on four runs at a time. What does not vary is left to `Scalar`.

An int that varies is one vector. A bool is a vector of all ones or all zeros in each lane. A float
is two vectors, its `halves`, of two lanes each.
"""

import struct

from simcore.wasm import encoding as w
from simcore.wasm.algebra import made_by
from simcore.wasm.ir import ZERO, Const, Operand, Step, Var, integer
from simcore.wasm.memory import LANES, Memory
from simcore.wasm.operations import OPERATIONS, unsigned
from simcore.wasm.scalar import Scalar

CONST, SHUFFLE, SPLAT, FLOAT_SPLAT = map(w.simd, (0x0C, 0x0D, 0x11, 0x14))
LOAD, STORE = map(w.simd, (0x00, 0x0B))
EXTRACT, REPLACE = map(w.simd, (0x1B, 0x1C))
AND, AND_NOT, BITSELECT, BITMASK = map(w.simd, (0x4E, 0x4F, 0x52, 0xA4))
ANY_TRUE = BITMASK + w.I32_EQZ + w.I32_EQZ
# Multiplies the signed 16-bit halves of each lane, and adds the two products. On x86 it takes half
# the time of a 32-bit product.
DOT = w.simd(0xBA)
# Each of these has one form for the low half of a vector, and one for the high.
WIDEN = w.simd(0xC7), w.simd(0xC8)
WIDE_PRODUCT_U = w.simd(0xDE), w.simd(0xDF)
INSTRUCTIONS = {op: w.simd(operation.lanes) for op, operation in OPERATIONS.items()}
ADD, SUB, XOR = (INSTRUCTIONS[op] for op in ("add", "sub", "xor"))


def shuffle(*lanes: int) -> bytes:
    """Pick four of the eight lanes of two vectors."""
    return SHUFFLE + bytes(4 * lane + byte for lane in lanes for byte in range(4))


def halves(value: Operand) -> range:
    return range(2 if value.type == "float" else 1)


def is_short(value: Operand) -> bool:
    return value.low >= 0 and value.high < 2**15


class Vectors(Scalar):
    def __init__(self, memory: Memory) -> None:
        super().__init__(memory)
        self.varying = memory.varying
        self.vectors: dict[tuple[Var, int], bytes] = {}
        self.selections: set[tuple[Operand, ...]] = set()  # the arguments of every `select`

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
        if target and target in self.varying:
            return b"".join(self.compute(step, at) + self.set(target, at) for at in halves(target))
        return super().step(step)

    def result(self, step: Step) -> bytes:
        if step.op == "any" and step.args[0] in self.varying:
            return self.vector(step.args[0]) + ANY_TRUE
        return super().result(step)

    def compute(self, step: Step, half: int) -> bytes:
        op, operands = step.op, step.args
        if op == "select":
            return self.select(*operands, half=half)
        if op in ("shl", "shr", "shr_u"):
            return self.shift(op, *operands)
        if op == "mul_high":
            return self.high_product(*operands)
        if len(operands) == 2 and (shortcut := self.shortcut(op, *operands)):
            return shortcut
        args = b"".join(self.vector(arg, half if arg.type == "float" else 0) for arg in operands)
        if op == "copy":
            return args
        if op in ("float", "float_u") and half:
            return args + args + shuffle(2, 3, 2, 3) + INSTRUCTIONS[op]
        if operands[0].type == "float" and OPERATIONS[op].type != "float":
            others = b"".join(self.vector(arg, 1) for arg in operands)
            narrow = shuffle(0, 1, 4, 5) if op == "truncate" else shuffle(0, 2, 4, 6)
            return args + INSTRUCTIONS[op] + others + INSTRUCTIONS[op] + narrow
        return args + INSTRUCTIONS[op]

    def shortcut(self, op: str, first: Operand, second: Operand) -> bytes:
        if op == "mul" and is_short(first) and is_short(second):
            return self.vector(first) + self.vector(second) + DOT
        if op == "mul" and isinstance(second, Const) and unsigned(second.low).bit_count() == 2:
            # Two shifts and a sum are ready in a fifth of the time that a product takes.
            bits = [bit for bit in range(32) if second.low >> bit & 1]
            return b"".join(self.shift("shl", first, integer(bit)) for bit in bits) + ADD
        for a, b in [(first, second)] if op == "sub" else [(first, second), (second, first)]:
            if op in ("add", "sub") and (test := made_by("bit", b)):  # A true lane is −1.
                return self.vector(a) + self.vector(test[0]) + (SUB if op == "add" else ADD)
            if op == "and" and (test := made_by("not", b)):
                return self.vector(a) + self.vector(test[0]) + AND_NOT
        return b""

    def high_product(self, word: Operand, factor: Operand) -> bytes:
        if not (isinstance(factor, Const) and is_short(factor)):
            both = self.vector(word) + self.vector(factor)
            return both + WIDE_PRODUCT_U[0] + both + WIDE_PRODUCT_U[1] + shuffle(1, 3, 5, 7)

        # Long multiplication in 16-bit digits, for wasmtime's 64-bit products can be slow.
        def constant(value: int) -> bytes:
            return self.vector(integer(value))

        down = w.i32(16) + INSTRUCTIONS["shr_u"]
        signed_digits = self.vector(word) + constant(0x8000_8000) + XOR
        correction = constant(factor.low << 15) + ADD
        low = signed_digits + constant(factor.low) + DOT + correction + down
        high = signed_digits + constant(factor.low << 16) + DOT + correction
        return low + high + ADD + down

    def select(self, test: Operand, yes: Operand, no: Operand, *, half: int) -> bytes:
        values, mask = self.vector(yes, half) + self.vector(no, half), self.vector(test)
        if test not in self.varying:
            return values + self.get(test) + w.SELECT
        if no == ZERO:
            return self.vector(yes) + mask + AND
        if yes == ZERO:
            return self.vector(no) + mask + AND_NOT
        if yes.type == "int" and (test, no, yes) in self.selections:
            # The two halves of an exchange share all but their last step.
            difference = b"".join(sorted(map(self.vector, (yes, no)))) + XOR
            return self.vector(no) + difference + mask + AND + XOR
        return values + mask + (WIDEN[half] if yes.type == "float" else b"") + BITSELECT

    def shift(self, op: str, value: Operand, places: Operand) -> bytes:
        """SIMD shifts every lane by the same number of places."""
        if places not in self.varying:
            return self.vector(value) + self.get(places) + INSTRUCTIONS[op]
        code = self.vector(ZERO)
        for lane in range(LANES):
            code += self.lane(value, lane) + self.lane(places, lane) + OPERATIONS[op].scalar
            code += REPLACE + bytes([lane])
        return code
