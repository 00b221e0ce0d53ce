"""The form that every pass reads and writes: typed steps inside structured control flow.

A variable is a temporary, set by one step, unless it is `mutable`. Mutable variables appear only
in `copy` steps, so every other step's arguments keep their values for as long as they are in view.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

Type = Literal["bool", "int", "float"]
LOWEST, HIGHEST = -(2**31), 2**31 - 1


class Const(NamedTuple):
    """A known value. An int is held signed, whichever way it is to be read."""

    type: Type
    value: float

    @property
    def low(self) -> int:
        return int(self.value)

    @property
    def high(self) -> int:
        return int(self.value)


class Var:
    """An int lies from `low` to `high`. `step` is what set a temporary."""

    __slots__ = ("high", "low", "mutable", "step", "type")

    def __init__(self, type: Type, mutable: bool = False) -> None:
        self.type = type
        self.mutable = mutable
        self.low, self.high = LOWEST, HIGHEST
        self.step: Step | None = None


Operand = Var | Const
TRUE, FALSE = Const("bool", True), Const("bool", False)
ZERO, ONE = Const("int", 0), Const("int", 1)


def integer(value: int) -> Const:
    """The constant with this number's low 32 bits."""
    return Const("int", (value - LOWEST) % 2**32 + LOWEST)


class Array:
    """A flat list of ints or floats in the module's memory, or a tally's counters.

    Of an array that the module fills for itself, the `values` are not `known`, but for how many.
    """

    def __init__(self, type: Type, values: Sequence[float], known: bool = True) -> None:
        self.type = type
        self.values = values
        self.known = known

    @cached_property
    def distinct(self) -> set[float]:
        return set(self.values)


class Step:
    """An entry of `operations.OPERATIONS`, or one of these.

    copy(value), select(test, yes, no), load(index), store(index, value),
    tally(index, amount, times), trap(). In lanes, the three that touch an array may take a mask
    as one more argument. `addresses` adds increase(index, amount), and gives each `offset`.
    `pipelining` adds park(value, place), which sets one of `Memory.parked`.
    """

    __slots__ = ("args", "array", "offset", "op", "target")

    def __init__(
        self, op: str, target: Var | None, args: tuple[Operand, ...], array: Array | None = None
    ) -> None:
        self.op = op
        self.target = target
        self.args = args
        self.array = array
        self.offset = 0


class If:
    def __init__(self, test: Operand, then: Code, otherwise: Code) -> None:
        self.test = test
        self.then = then
        self.otherwise = otherwise


class Block:
    """Code that an `Exit` may leave. Break, continue and return all become this."""

    def __init__(self, body: Code) -> None:
        self.body = body


class Exit:
    def __init__(self, block: Block) -> None:
        self.block = block


class Loop:
    """Repeats until an `Exit` is met. `trips` is a guess at how often."""

    def __init__(self, body: Code, trips: float = 4) -> None:
        self.body = body
        self.trips = trips


class For:
    """Counts from 0 up to `count`. `simplify` unrolls it or turns it into a `Loop`."""

    def __init__(self, counter: Var, count: Operand, body: Code) -> None:
        self.counter = counter
        self.count = count
        self.body = body


Statement = Step | If | Block | Exit | Loop | For
Code = list[Statement]
# What a step can write to.
Place = Var | Array


def copy(target: Var, value: Operand) -> Step:
    return Step("copy", target, (value,))


def bodies(statement: Statement) -> tuple[Code, ...]:
    """The code directly inside a statement."""
    if isinstance(statement, (Step, Exit)):
        return ()
    if isinstance(statement, If):
        return statement.then, statement.otherwise
    return (statement.body,)


def steps(code: Code) -> Iterator[Step]:
    """Every step, however deep, in no set order."""
    waiting = [code]
    while waiting:
        for statement in waiting.pop():
            if isinstance(statement, Step):
                yield statement
            else:
                waiting += bodies(statement)


def stretches(code: Code) -> Iterator[list[Step] | Statement]:
    """The statements in order, with the steps that stand in a row gathered into lists."""
    stretch: list[Step] = []
    for statement in code:
        if isinstance(statement, Step):
            stretch.append(statement)
            continue
        if stretch:
            yield stretch
            stretch = []
        yield statement
    if stretch:
        yield stretch


def with_each_stretch(code: Code, rewrite: Callable[[list[Step]], Code]) -> Code:
    """The code with every row of steps rewritten, however deep it lies."""
    new: Code = []
    for stretch in stretches(code):
        if isinstance(stretch, list):
            new += rewrite(stretch)
            continue
        for inner in bodies(stretch):
            inner[:] = with_each_stretch(inner, rewrite)
        new.append(stretch)
    return new


def uses_in(code: Code) -> defaultdict[Operand, list[Step]]:
    """The steps that take each value, once for each time that they do."""
    uses = defaultdict[Operand, list[Step]](list)
    for step in steps(code):
        for arg in step.args:
            uses[arg].append(step)
    return uses


def written(code: Code) -> set[Place]:
    """The mutable variables and the arrays that this code may change."""
    places: set[Place] = set()
    for step in steps(code):
        if step.op in ("store", "increase") and step.array:
            places.add(step.array)
        elif step.target and step.target.mutable:
            places.add(step.target)
    return places


def always_leaves(code: Code) -> bool:
    """Whether it is plain that no run reaches the end of this code."""
    last = code[-1] if code else None
    if isinstance(last, If):
        return always_leaves(last.then) and always_leaves(last.otherwise)
    return isinstance(last, (Exit, Loop)) or (isinstance(last, Step) and last.op == "trap")
