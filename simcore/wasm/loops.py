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
INNER_TURNS = 12  # the same, inside a loop that stays a loop: any more run out of registers
DOUBLED_STEPS, QUADRUPLED_STEPS = 64, 16  # the longest turns that are written out so many times


def is_short(loop: For, count: int) -> bool:
    most = FEW_TURNS_STEPS if count <= FEW_TURNS else UNROLLED_STEPS
    return count == 1 or count * size(loop.body) <= most


def is_plain(loop: For, count: int, is_inner: bool) -> bool:
    """Whether it has no branch, and is short enough to unroll when there is time to."""
    most_turns = INNER_TURNS if is_inner else THOROUGH_TURNS
    is_small = count <= most_turns and count * size(loop.body) <= THOROUGH_STEPS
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


def partly_unrolled(loop: For, count: int) -> Code:
    """Several turns to each test. The body can be repeated, as `simplify` renames what it reads."""
    together = 4 if size(loop.body) <= QUADRUPLED_STEPS else 2
    groups, first = For(Var("int"), integer(count // together), []), Var("int")
    groups.body.append(Step("mul", first, (groups.counter, integer(together))))
    for turn in range(together):
        groups.body += [Step("add", loop.counter, (first, integer(turn))), *loop.body]
    code = as_loop(groups, groups.count)
    for turn in range(count - count % together, count):
        code += [copy(loop.counter, integer(turn)), *loop.body]
    return code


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
