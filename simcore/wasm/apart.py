"""Finds values that are better left out of vectors, and worked out lane by lane.

A ladder's game loads two players, then a threshold that depends on both, and stores the winner.
Packing each item into a vector and unpacking the next address takes longer than the sums between.
"""

from simcore.wasm.addresses import is_scattered
from simcore.wasm.ir import Code, Operand, Place, Step, Var, steps, uses_in
from simcore.wasm.memory import LANES

CHEAP = {"add", "sub", "mul", "shl", "select", "lt", "eq"}
LONGEST_CHAIN = 5  # steps after a load
# Instructions to move a value's four lanes out of a vector, and into one.
UNPACKING, PACKING = 5, 7
# The wait for a value to go into a vector and out again, counted as instructions.
DELAY = 4


def kept_apart(code: Code, varying: set[Place]) -> set[Operand]:
    """Values on the way from one scattered step to another, wherever that is the shorter code."""
    uses = uses_in(code)
    loaded: set[Operand] = {
        step.target
        for step in steps(code)
        if step.target and step.target.type == "int" and is_scattered(step, varying)
    }
    makers: dict[Operand, Step] = {}
    latest = loaded
    for _ in range(LONGEST_CHAIN):
        found = {use.target: use for v in latest for use in uses[v] if use.target and _suits(use)}
        latest = {value for value in found if value not in makers}
        makers.update(found.items())

    wanted: set[Operand] = set()
    waiting = [v for v in (*loaded, *makers) if any(is_scattered(use, varying) for use in uses[v])]
    while waiting:
        if (value := waiting.pop()) not in wanted:
            wanted.add(value)
            args = makers[value].args if value in makers else ()
            waiting += [arg for arg in args if arg in makers or arg in loaded]

    apart: set[Operand] = set()
    while wanted:
        group = _take_group(wanted, makers, uses)
        if _gain(group, makers, uses, varying) > 0:
            apart |= group
    return apart


def _suits(step: Step) -> bool:
    if step.op not in CHEAP or (step.op == "select" and step.args[1].type != "int"):
        return False
    return not any(isinstance(each, Var) and each.mutable for each in (step.target, *step.args))


def _take_group(
    values: set[Operand], makers: dict[Operand, Step], uses: dict[Operand, list[Step]]
) -> set[Operand]:
    """Takes out some that are joined by sums, with no load between them."""
    group, waiting = set(), [values.pop()]
    while waiting:
        group.add(value := waiting.pop())
        joined = {use.target for use in uses[value] if use.target and use.target in makers}
        neighbours = values & {*joined, *(makers[value].args if value in makers else ())}
        values -= neighbours
        waiting += neighbours
    return group


def _gain(
    group: set[Operand],
    makers: dict[Operand, Step],
    uses: dict[Operand, list[Step]],
    varying: set[Place],
) -> int:
    """The instructions saved by keeping these apart."""
    sums = [makers[value] for value in group if value in makers]
    inputs = {arg for step in sums for arg in step.args if arg in varying} - group
    gain = -(LANES - 1) * len(sums) - UNPACKING * len(inputs)
    for value in group:
        scattered = [is_scattered(use, varying) for use in uses[value]]
        gain += (UNPACKING + DELAY) * any(scattered) + (PACKING - LANES) * (value not in makers)
        others = (use for use, apart in zip(uses[value], scattered, strict=True) if not apart)
        gain -= PACKING * any(use.target not in group for use in others)
    return gain
