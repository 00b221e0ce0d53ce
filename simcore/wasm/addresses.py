"""Turns each index that differs from lane to lane into an address in bytes.

The sums that give an address are then steps like any other, which can be shared, listed beforehand,
or worked out lane by lane.
"""

from simcore.wasm.algebra import made_by
from simcore.wasm.ir import (
    ZERO,
    Code,
    Const,
    Operand,
    Place,
    Step,
    Var,
    integer,
    steps,
    uses_in,
    with_each_stretch,
)
from simcore.wasm.memory import LANES, Memory, item_bytes
from simcore.wasm.scalar import split_index
from simcore.wasm.simplify import Simplifier

# How many arguments each has before its mask.
OWN_ARGS = {"load": 1, "store": 2, "increase": 2, "tally": 3}


def is_scattered(step: Step, varying: set[Place]) -> bool:
    """Whether each lane goes to an item of its own choosing."""
    return step.array is not None and step.args[0] in varying


def with_addresses(code: Code, memory: Memory) -> Code:
    """Each scattered step loses its mask, and gains an `offset`."""
    uses = uses_in(code)

    def rewrite(stretch: list[Step]) -> Code:
        return _Stretch(memory).rewritten(_with_increases(stretch, uses, memory.varying))

    return with_each_stretch(code, rewrite)


def _with_increases(
    stretch: list[Step], uses: dict[Operand, list[Step]], varying: set[Place]
) -> list[Step]:
    """A scattered `items[i] += n` becomes one step."""
    loads: set[Step] = set()  # since anything was last stored
    merged: set[Step | None] = set()
    for step in stretch:
        if step.op == "load":
            loads.add(step)
        elif step.op == "store":
            index, total, *mask = step.args
            match made_by("add", total) if index in varying else ():
                case (Var(step=Step() as load) as old, amount) if load in loads:
                    is_same = load.array is step.array and load.args == (index, *mask)
                    if (
                        is_same
                        and isinstance(total, Var)
                        and len(uses[old]) == len(uses[total]) == 1
                    ):
                        merged |= {load, total.step}
                        step.op, step.args = "increase", (index, amount, *mask)
            loads.clear()
    return [step for step in stretch if step not in merged]


class _Stretch:
    def __init__(self, memory: Memory) -> None:
        self.memory, self.varying = memory, memory.varying
        self.sums = Simplifier(set(), unroll=False, thorough=False)
        self.indexes: set[Operand] = set()  # of earlier steps, and so not negative

    def rewritten(self, stretch: list[Step]) -> Code:
        sums = self.sums
        for step in stretch:
            if is_scattered(step, self.varying):
                known = len(sums.code)
                self.address(step)
                self.varying.update(new.target for new in steps(sums.code[known:]) if new.target)
            elif step.target and step.target.mutable:
                sums.forget(step.target)
            sums.code.append(step)
        return sums.code

    def address(self, step: Step) -> None:
        """Neighbouring items share an address, and differ in their offsets.

        A lane that is off may hold any index at all, so it is sent to the start of memory.
        """
        assert step.array
        index, *values = step.args[: OWN_ARGS[step.op]]
        masks, start = step.args[OWN_ARGS[step.op] :], self.memory.start(step.array)
        stride = 8 if step.op == "tally" else item_bytes(step.array)
        stride *= LANES if step.array in self.varying else 1
        terms, places = made_by("add", index), 0
        is_near = terms and isinstance(terms[1], Const) and 0 <= terms[1].low * stride <= start
        if not masks and (not is_near or terms[0].low >= 0 or terms[0] in self.indexes):
            self.indexes.add(index)
            index, places = (terms[0], terms[1].low) if is_near else split_index(index)
            step.args = (self.scaled(index, stride), *values)
            step.offset = start + places * stride
            return
        if is_near and (step.target or not masks):
            index, places = terms[0], terms[1].low
        address = self.sums.make("add", self.scaled(index, stride), integer(start))
        for mask in masks:
            address = self.sums.make("select", self.sums.fetch(mask), address, ZERO)
        step.args, step.offset = (address, *values), places * stride

    def scaled(self, index: Operand, stride: int) -> Operand:
        places = stride.bit_length() - 1
        match made_by("shl", index):
            case (inner, Const() as more) if 0 <= more.low < 32 - places:
                index, places = inner, places + more.low
        return self.sums.make("shl", index, integer(places))
