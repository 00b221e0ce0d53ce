"""Emits the loads, stores and tallies of four runs at a time, and numbers the lanes."""

import struct

from simcore.wasm import encoding as w
from simcore.wasm.addresses import OWN_ARGS, is_scattered
from simcore.wasm.apart import kept_apart
from simcore.wasm.ir import Array, Code, Operand, Place, Step, Var, steps, uses_in, written
from simcore.wasm.memory import LANES, Memory, item_bytes
from simcore.wasm.scattered import Scattered
from simcore.wasm.vectors import (
    ADD,
    AND,
    BITSELECT,
    CONST,
    INSTRUCTIONS,
    LOAD,
    SPLAT,
    STORE,
    WIDEN,
    halves,
    shuffle,
)

LOAD_FLOAT_SPLAT = w.simd(0x0A)
LONGEST_SPREAD = 256  # items: the copy must not crowd the processor's cache
MANY_USES = 3
LONG_STRETCH = 200  # steps, which have more results than the processor has registers


class Lanes(Scattered):
    def __init__(self, memory: Memory) -> None:
        super().__init__(memory)
        self.changing: set[Place] = set()
        self.only_spread: set[Operand] = set()
        self.uses: dict[Operand, list[Step]] = {}
        self.hastened: set[Step] = set()
        self.spread: dict[Array, Array] = {}
        # Locals at hand: the vectors that were loaded at an address and offset.
        self.rows: dict[tuple[Operand | bytes, int], list[bytes]] = {}

    def function(self, code: Code, number: Var) -> bytes:
        """With one run left, every lane plays that run."""
        self.changing, self.uses = written(code), uses_in(code)
        lane = CONST + struct.pack("<4i", *range(LANES))
        first, left = w.LOCAL_GET + w.unsigned(0), w.LOCAL_GET + w.unsigned(1)
        last = left + w.i32(1) + w.I32_SUB + SPLAT
        self.out.append(first + SPLAT + lane + last + INSTRUCTIONS["min"] + ADD + self.set(number))
        self.kept_apart = kept_apart(code, self.varying)
        self.only_spread = self.only_compared(code)
        self.selections = {step.args for step in steps(code) if step.op == "select"}
        return super().function(code, number)

    def only_compared(self, code: Code) -> set[Operand]:
        """Items of fixed lists that are only compared with vectors, and so loaded as vectors."""
        loaded: set[Operand] = set()
        as_scalars: set[Operand] = set()
        for step in steps(code):
            if step.op == "load" and step.target and step.target not in self.varying:
                loaded |= set() if step.array in self.changing else {step.target}
            is_vector = step.target in self.varying and step.target not in self.kept_apart
            if step.op not in ("lt", "eq") or not is_vector:
                as_scalars.update(step.args)
        return loaded - as_scalars

    def write_stretch(self, stretch: list[Step]) -> None:
        self.hastened = self.needed_later(stretch) if len(stretch) >= LONG_STRETCH else set()
        super().write_stretch(stretch)
        self.rows.clear()

    def needed_later(self, stretch: list[Step]) -> set[Step]:
        """The steps whose results have many uses, some after this stretch: games, for tie-breaks.

        wasmtime delays each step until its result is used. It would roll most of the dice first,
        and then have to fetch them back from memory. So these results are used at once.
        """
        within, found = set(stretch), set()
        for step in stretch:
            value = step.target
            if value and value.type == "int" and value in self.varying and step.array is None:
                uses = self.uses[value]
                if len(uses) >= MANY_USES and not within.issuperset(uses) and step.op != "copy":
                    found.add(step)
        return found

    def step(self, step: Step) -> bytes:
        if step.target in self.only_spread:
            return b""
        if step.target and step in self.hastened:
            return super().step(step) + self.used_at_once(step.target)
        if step.array is None:
            return super().step(step)
        if is_scattered(step, self.varying):
            return self.gather(step, step.array)
        mask = b"".join(map(self.vector, step.args[OWN_ARGS[step.op] :]))
        if step.op == "tally":
            return self.tally(step, step.array, mask)
        if (step.target or step.array) in self.varying:
            return self.whole_vector(step, step.array, mask)
        return super().step(step)

    def vector(self, value: Operand, half: int = 0) -> bytes:
        """An item of a short fixed list comes ready spread over the lanes, from a second copy."""
        load = value.step if isinstance(value, Var) and value not in self.varying else None
        array = load and load.array
        if not (load and array) or array in self.changing:
            return super().vector(value, half)
        if len(array.values) > LONGEST_SPREAD or not array.known:
            address, offset = self.locate(array, load.args[0], item_bytes(array))
            if array.type == "float":
                return address + LOAD_FLOAT_SPLAT + w.at(offset)
            (row,), item = self.rows_holding(address, [address], offset)
            return row + row + shuffle(*[item] * LANES)
        if array not in self.spread:
            self.spread[array] = Array(array.type, array.values)
            self.varying.add(self.spread[array])
        address, offset = self.locate(self.spread[array], load.args[0], LANES * item_bytes(array))
        return address + LOAD + w.at(offset)

    def gather(self, step: Step, array: Array) -> bytes:
        """wasmtime delays building a vector until it is used, and keeps its parts in registers
        meanwhile. A store uses it at once, which frees them.
        """
        assert step.target
        if array.type == "int" and array not in self.varying and array not in self.changing:
            return self.from_fixed_list(step) + self.set(step.target)
        code = b""
        for half in halves(step.target):
            code += self.gathered(step, array, half) + self.used_at_once(step.target, half)
        return code

    def used_at_once(self, value: Var, half: int = 0) -> bytes:
        return w.i32(0) + self.vector(value, half) + STORE + w.at(self.scratch)

    def rows_holding(
        self, key: Operand | bytes, addresses: list[bytes], offset: int
    ) -> tuple[list[bytes], int]:
        """A vector from each address of a fixed list, and where in those the item is."""
        for item in range(LANES):
            if rows := self.rows.get((key, offset - 4 * item)):
                return rows, item
        rows = [self.new_local(w.V128) for _ in addresses]
        for address, row in zip(addresses, rows, strict=True):
            self.out.append(address + LOAD + w.at(offset) + w.LOCAL_SET + row)
        self.rows[key, offset] = [w.LOCAL_GET + row for row in rows]
        return self.rows[key, offset], 0

    def from_fixed_list(self, step: Step) -> bytes:
        """Each lane loads a whole vector. Transposed, those give this item and the next three."""
        address = step.args[0]
        (a, b, c, d), item = self.rows_holding(address, self.items(address), step.offset)
        weave = shuffle(0, 4, 1, 5) if item < 2 else shuffle(2, 6, 3, 7)
        pick = shuffle(2, 3, 6, 7) if item % 2 else shuffle(0, 1, 4, 5)
        return a + b + weave + c + d + weave + pick

    def whole_vector(self, step: Step, array: Array, mask: bytes) -> bytes:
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
                value += address + LOAD + at + mask + wide + BITSELECT
            code += address + value + STORE + at
        return code

    def tally(self, step: Step, array: Array, mask: bytes) -> bytes:
        """Of one counter, to which every lane adds."""
        index, amount, times = step.args[:3]
        if mask:
            self.out.append(
                w.i32(0) + self.vector(amount) + mask + AND + STORE + w.at(self.scratch)
            )
            amounts = [w.i32(0) + w.I32_LOAD + w.at(self.scratch + 4 * at) for at in range(LANES)]
        else:
            amounts = self.items(amount)
        products = map(self.product, amounts, self.items(times), [times] * LANES)
        total = b"".join(products) + w.I64_ADD * (LANES - 1)
        return self.add_to_tally(*self.locate(array, index, 8), total)
