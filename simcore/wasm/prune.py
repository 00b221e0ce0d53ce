"""Removes whatever no tally depends on: steps, branches, loops and whole lists."""

from collections import defaultdict

from simcore.wasm.ir import Code, Exit, For, If, Statement, Step, bodies
from simcore.wasm.liveness import Liveness


def prune(code: Code) -> Code:
    overwritten = Liveness(without_unused(code)).overwritten
    if overwritten:
        _keep(code, _needed(code, overwritten))
    return code


def without_unused(code: Code) -> Code:
    _keep(code, _needed(code))
    return code


def _needed(code: Code, overwritten: set[Step] | None = None) -> set[object]:
    """Follow what needs what, from the tallies back."""
    needs: defaultdict[object, list[object]] = defaultdict(list)
    waiting: list[object] = []

    def note(code: Code, parent: Statement | None) -> None:
        for statement in code:
            if isinstance(statement, Step):
                needs[statement] = [parent, *statement.args]
                if statement.op == "load":
                    needs[statement].append(statement.array)
                fills = statement.op == "store" and statement.array and not statement.array.known
                if fills or statement.op in ("tally", "trap"):
                    waiting.append(statement)
                elif not overwritten or statement not in overwritten:
                    needs[statement.target or statement.array].append(statement)
                continue
            needs[statement].append(parent)
            if isinstance(statement, Exit):
                needs[statement.block].append(statement)
            elif isinstance(statement, If):
                needs[statement].append(statement.test)
            elif isinstance(statement, For):
                needs[statement].append(statement.count)
            for inner in bodies(statement):
                note(inner, statement)

    note(code, None)
    needed: set[object] = set()
    while waiting:
        thing = waiting.pop()
        if thing not in needed:
            needed.add(thing)
            waiting += needs.get(thing, ())
    return needed


def _keep(code: Code, needed: set[object]) -> None:
    code[:] = [statement for statement in code if statement in needed]
    for statement in code:
        if not isinstance(statement, Step):
            for inner in bodies(statement):
                _keep(inner, needed)
