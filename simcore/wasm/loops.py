"""The shapes that `simplify` gives a counted loop, when it is too long to unroll."""

from simcore.wasm.ir import (
    ONE,
    ZERO,
    Block,
    Code,
    Const,
    Exit,
    For,
    If,
    Loop,
    Operand,
    Step,
    Var,
    bodies,
    copy,
    integer,
)

# Code is kept short, because compiling in a browser is part of the user's wait.
UNROLLED_STEPS = 128  # the most that a loop may become
FEW_TURNS, FEW_TURNS_STEPS = 4, 256  # so few turns share most of their loads, and may take more
THOROUGH_TURNS, THOROUGH_STEPS = 64, 3_000  # any more, and the code outgrows the cache
PAIRED_STEPS = 64  # the longest turn that is written out twice


def is_short(loop: For, count: int) -> bool:
    most = FEW_TURNS_STEPS if count <= FEW_TURNS else UNROLLED_STEPS
    return count == 1 or count * size(loop.body) <= most


def is_plain(loop: For, count: int) -> bool:
    """Whether it has no branch, and is short enough to unroll when there is time to."""
    is_small = count <= THOROUGH_TURNS and count * size(loop.body) <= THOROUGH_STEPS
    return is_small and _has_no_branch(loop.body)


def _has_no_branch(code: Code) -> bool:
    return all(
        isinstance(each, Step) or (isinstance(each, For) and _has_no_branch(each.body))
        for each in code
    )


def as_loop(loop: For, count: Operand) -> Code:
    """The test comes at the end of a turn, so the counter is in range whenever it is read."""
    counter, following = Var("int", mutable=True), Var("int")
    counter.low, counter.high = 0, count.high - 1
    some, more, block = Var("bool"), Var("bool"), Block([])
    turn: Code = [
        copy(loop.counter, counter),
        *loop.body,
        Step("add", following, (loop.counter, ONE)),
        copy(counter, following),
        Step("lt", more, (following, count)),
        If(more, [], [Exit(block)]),
    ]
    trips = count.high if isinstance(count, Const) else min(count.high / 2, 8)
    block.body += [copy(counter, ZERO), Loop(turn, trips)]
    return [Step("lt", some, (ZERO, count)), If(some, [block], [])]


def in_pairs(loop: For, count: int) -> Code:
    """Two turns to each test. The body can stand twice, as `simplify` renames all that it reads."""
    pairs = For(Var("int"), integer(count // 2), [])
    even = Var("int")
    pairs.body += [Step("shl", even, (pairs.counter, ONE)), copy(loop.counter, even), *loop.body]
    pairs.body += [Step("add", loop.counter, (even, ONE)), *loop.body]
    odd_one: Code = [copy(loop.counter, integer(count - 1)), *loop.body] if count % 2 else []
    return as_loop(pairs, pairs.count) + odd_one


def size(code: Code) -> int:
    """About how many steps this code will become. A loop that stays a loop counts as many."""
    total = 1
    for statement in code:
        if isinstance(statement, Step):
            total += statement.op != "copy"
        elif isinstance(statement, For) and isinstance(statement.count, Const):
            total += max(statement.count.low, 1) * size(statement.body)
        elif isinstance(statement, (For, Loop)):
            total += UNROLLED_STEPS
        else:
            total += sum(size(inner) - 1 for inner in bodies(statement))
    return total
