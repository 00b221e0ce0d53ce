"""Follows a value that has only a few cases, such as a win, a draw or a loss, case by case.

That shows `(2 if test else 0) == 2` to be `test`, and a chain of conditions that gives 0, 1 or 2
points for the outcomes 0, 1 and 2 to be the outcome itself.
"""

from typing import NamedTuple

from simcore.wasm.algebra import Make
from simcore.wasm.ir import FALSE, TRUE, Const, Operand, Var, integer
from simcore.wasm.operations import fold

MOST_CASES = 3


class Cases(NamedTuple):
    """A value is `values[k]` whenever `source` is in its k-th case, counting from its lowest."""

    source: Var
    values: tuple[Const, ...]


def own_cases(var: Var) -> Cases | None:
    if var.type == "bool":
        return Cases(var, (FALSE, TRUE))
    if var.type == "int" and var.high - var.low < MOST_CASES:
        return Cases(var, tuple(map(integer, range(var.low, var.high + 1))))
    return None


def cases_of(op: str, args: tuple[Operand, ...], known: dict[Operand, Cases]) -> Cases | None:
    """The cases of a step's result, if all that it depends on is one such source."""
    found: dict[Operand, Cases] = {}
    for arg in args:
        if isinstance(arg, Var):
            cases = known.get(arg) or own_cases(arg)
            if cases is None:
                return None
            found[arg] = cases
    if len({cases.source for cases in found.values()}) != 1:
        return None
    source, sample = next(iter(found.values()))
    values = []
    for case in range(len(sample)):
        given = tuple(found[arg].values[case] if arg in found else arg for arg in args)
        value = given[1 if given[0] == TRUE else 2] if op == "select" else fold(op, given)
        assert isinstance(value, Const)
        values.append(value)
    return Cases(source, tuple(values))


def shortcut(make: Make, op: str, args: tuple[Operand, ...], cases: Cases) -> Operand | None:
    """A way to these values straight from their source, unless the step is already that."""
    source, values = cases
    if len(set(values)) == 1:
        return values[0]
    if source.type == "bool":
        if values == (FALSE, TRUE):
            return source
        if source in args and all(arg is source or isinstance(arg, Const) for arg in args):
            return None
        if op == "add" and 0 in (arg.low for arg in args):  # SIMD chooses from n and 0 in one step.
            return None
        return make("select", source, values[1], values[0])
    if values[0].type == "int" and op == "select":
        slope = values[1].low - values[0].low
        start = values[0].low - slope * source.low
        line = (integer(start + slope * case) for case in range(source.low, source.high + 1))
        if abs(slope) == 1 and tuple(line) == values:
            return make("add" if slope == 1 else "sub", integer(start), source)
    return None
