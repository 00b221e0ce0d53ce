"""Puts off the checks in a user's rule, so that they do not cut a game's steps into pieces."""

from simcore.wasm.ir import Block, Code, If, Statement, Step, bodies


def _is_check(statement: Statement) -> bool:
    """A branch, with its mask, that does nothing but stop the module."""
    match statement:
        case If(then=[Step(op="copy"), Block(body=[Step(op="trap")])], otherwise=[]):
            return True
    return False


def with_checks_put_off(code: Code) -> Code:
    """A check waits for arithmetic, which cannot fail, and for stores to items already loaded.

    Such a store may be of nonsense, but the module stops before anything can read it.
    """
    new: Code = []
    waiting: Code = []
    loaded: set[object] = set()
    for statement in code:
        if _is_check(statement):
            waiting.append(statement)
            continue
        if not _is_harmless(statement, loaded):
            new += waiting
            waiting = []
        if isinstance(statement, Step) and statement.op == "load":
            loaded.add((statement.array, statement.args))
        for inner in bodies(statement):
            inner[:] = with_checks_put_off(inner)
        new.append(statement)
    return new + waiting


def _is_harmless(statement: Statement, loaded: set[object]) -> bool:
    if not isinstance(statement, Step):
        return False
    if statement.op == "store":
        index, _, *mask = statement.args
        return (statement.array, (index, *mask)) in loaded
    return statement.target is not None and statement.array is None
