"""Emits the instructions for one run at a time."""

import struct

from simcore.wasm import encoding as w
from simcore.wasm.algebra import made_by
from simcore.wasm.ir import (
    ONE,
    Array,
    Block,
    Code,
    Const,
    Exit,
    If,
    Loop,
    Operand,
    Step,
    Var,
    stretches,
)
from simcore.wasm.memory import Memory, item_bytes
from simcore.wasm.operations import OPERATIONS

EXTREMES = {"min": "lt", "min_u": "lt_u", "max": "lt"}
# A tally of so many counters would outgrow the processor's cache, and a byte for each does not.
FEWEST_COUNTED_IN_BYTES = 1 << 18


class Scalar:
    """Every variable is a local. The engine that runs the module gives out the registers.

    The function's parameters are the number of the run and how many runs are left.
    """

    def __init__(self, memory: Memory) -> None:
        self.memory = memory
        self.out: list[bytes] = []
        self.local_types: list[bytes] = []
        self.locals: dict[Var, bytes] = {}
        self.labels: list[Block | None] = []
        self.address, self.count = self.new_local(w.I32), self.new_local(w.I32)

    def function(self, code: Code, number: Var) -> bytes:
        self.locals[number] = w.unsigned(0)
        self.write(code)
        return w.function(self.local_types, b"".join(self.out))

    def new_local(self, type: bytes) -> bytes:
        self.local_types.append(type)
        return w.unsigned(len(self.local_types) + 1)

    def local(self, var: Var) -> bytes:
        if var not in self.locals:
            self.locals[var] = self.new_local(w.F64 if var.type == "float" else w.I32)
        return self.locals[var]

    def get(self, value: Operand) -> bytes:
        if isinstance(value, Var):
            return w.LOCAL_GET + self.local(value)
        if value.type == "float":
            return w.F64_CONST + struct.pack("<d", value.value)
        return w.i32(value.low)

    def write(self, code: Code) -> None:
        for statement in stretches(code):
            if isinstance(statement, list):
                self.write_stretch(statement)
            elif isinstance(statement, If):
                self.branch(statement)
            elif isinstance(statement, Exit):
                self.out.append(w.BR + self.depth(statement.block))
            elif isinstance(statement, Block):
                self.write_block(w.BLOCK, statement.body, w.END, statement)
            else:
                assert isinstance(statement, Loop)
                self.loop(statement.body)

    def write_stretch(self, stretch: list[Step]) -> None:
        self.out += map(self.step, stretch)

    def loop(self, body: Code) -> None:
        """A test at the end is made the jump back, so that a turn takes one jump and not two."""
        last = body[-1] if body else None
        if isinstance(last, If) and not last.then and _is_exit(last.otherwise):
            self.write_block(
                w.LOOP, body[:-1], self.get(last.test) + w.BR_IF + w.unsigned(0) + w.END
            )
            self.write(last.otherwise)
        else:
            self.write_block(w.LOOP, body, w.BR + w.unsigned(0) + w.END)

    def write_block(
        self, opening: bytes, code: Code, closing: bytes, label: Block | None = None
    ) -> None:
        self.out.append(opening)
        self.labels.append(label)
        self.write(code)
        self.labels.pop()
        self.out.append(closing)

    def depth(self, block: Block) -> bytes:
        return w.unsigned(len(self.labels) - 1 - self.labels.index(block))

    def branch(self, statement: If) -> None:
        test, then, otherwise = self.get(statement.test), statement.then, statement.otherwise
        if not then:
            test, then, otherwise = test + w.I32_EQZ, otherwise, then
        if otherwise:
            self.write_block(test + w.IF, then, w.ELSE)
            self.write_block(b"", otherwise, w.END)
        elif len(then) == 1 and isinstance(then[0], Exit):
            self.out.append(test + w.BR_IF + self.depth(then[0].block))
        else:
            self.write_block(test + w.IF, then, w.END)

    def step(self, step: Step) -> bytes:
        if step.target:
            return self.result(step) + w.LOCAL_SET + self.local(step.target)
        if step.array is None:
            return w.UNREACHABLE
        index, value = step.args[:2]
        if step.op == "tally":
            if counts_in_bytes(step):
                return self.count_one(*self.locate(step.array, index, 8))
            amount = self.get(value) + w.I64_EXTEND_S
            if step.args[2] != ONE:
                amount += self.get(step.args[2]) + w.I64_EXTEND_S + w.I64_MUL
            return self.add_to_tally(*self.locate(step.array, index, 8), amount)
        address, offset = self.locate(step.array, index, item_bytes(step.array))
        store = w.F64_STORE if value.type == "float" else w.I32_STORE
        return address + self.get(value) + store + w.at(offset)

    def add_to_tally(self, address: bytes, offset: int, amount: bytes) -> bytes:
        twice = address + w.LOCAL_TEE + self.address + w.LOCAL_GET + self.address
        return twice + w.I64_LOAD + w.at(offset) + amount + w.I64_ADD + w.I64_STORE + w.at(offset)

    def count_one(self, address: bytes, offset: int) -> bytes:
        """In the counter's low byte, with a carry into the counter itself."""
        low_byte = w.at(self.memory.low_bytes_start() + offset // 8)
        cell, count = (w.LOCAL_GET + local for local in (self.address, self.count))
        eighth = address + w.i32(3) + w.I32_SHR_U + w.LOCAL_TEE + self.address
        added = cell + w.I32_LOAD_8 + low_byte + w.i32(1) + w.I32_ADD + w.LOCAL_TEE + self.count
        whole = cell + w.i32(3) + w.I32_SHL
        carry = self.add_to_tally(whole, offset, w.I64_CONST + w.signed(256))
        is_full = count + w.i32(256) + w.I32_AND
        return eighth + added + w.I32_STORE_8 + low_byte + is_full + w.IF + carry + w.END

    def result(self, step: Step) -> bytes:
        op, args = step.op, [self.get(arg) for arg in step.args]
        if step.array:
            address, offset = self.locate(step.array, step.args[0], item_bytes(step.array))
            return (
                address + (w.F64_LOAD if step.array.type == "float" else w.I32_LOAD) + w.at(offset)
            )
        if op == "copy":
            return args[0]
        if op == "select":
            return args[1] + args[2] + args[0] + w.SELECT
        if op in EXTREMES:
            test = b"".join(args[::-1] if op == "max" else args) + OPERATIONS[EXTREMES[op]].scalar
            return args[0] + args[1] + test + w.SELECT
        if op == "mul_high":
            product = args[0] + w.I64_EXTEND_U + args[1] + w.I64_EXTEND_U + w.I64_MUL
            return product + w.I64_CONST + w.signed(32) + w.I64_SHR_U + w.I32_WRAP
        return b"".join(args) + OPERATIONS[op].scalar

    def locate(self, array: Array, index: Operand, stride: int) -> tuple[bytes, int]:
        """An item's address, as a part to work out and a fixed offset."""
        index, places = split_index(index)
        offset = (self.memory.start(array) + places * stride) % 2**32
        if isinstance(index, Const):
            return w.i32(0), offset
        return self.get(index) + w.i32(stride.bit_length() - 1) + w.I32_SHL, offset


def counts_in_bytes(step: Step) -> bool:
    assert step.array
    return step.args[1:3] == (ONE, ONE) and len(step.array.values) >= FEWEST_COUNTED_IN_BYTES


def _is_exit(code: Code) -> bool:
    return len(code) == 1 and isinstance(code[0], Exit)


def split_index(index: Operand) -> tuple[Operand, int]:
    """Take a constant off an index, if what is left cannot be negative: addresses do not wrap."""
    if isinstance(index, Const):
        return index, index.low
    terms = made_by("add", index)
    if terms and isinstance(terms[1], Const) and terms[0].low >= 0 and terms[1].low >= 0:
        return terms[0], terms[1].low
    return index, 0
