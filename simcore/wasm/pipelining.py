"""Software pipelining: moves some of a loop's steps to the turn before, or to the turn after.

A game is one long chain, from the dice to an address, a threshold, a winner and another address.
The processor cannot look far enough ahead to overlap such chains, so they are overlapped here.
What passes from one turn to the next is parked in memory, where each lane can read its own part.
"""

from simcore.wasm.addresses import is_scattered
from simcore.wasm.ir import (
    Code,
    Const,
    Exit,
    If,
    Loop,
    Operand,
    Step,
    Var,
    bodies,
    integer,
    steps,
    written,
)
from simcore.wasm.memory import CACHE_LINE, Memory

FEWEST_TURNS = 8
MOST_PASSED_ON = 8  # values, from one turn to the next
MOST_STEPS = 160  # in a turn, which may be written out twice


def pipelined(code: Code, memory: Memory) -> Code:
    """For code `with_addresses`."""
    new: Code = []
    for statement in code:
        if isinstance(statement, Loop) and _is_simple(statement):
            new += _postpone_increases(statement, memory) or _roll_ahead(statement, memory)
        else:
            for inner in bodies(statement):
                inner[:] = pipelined(inner, memory)
        new.append(statement)
    return new


def _is_simple(loop: Loop) -> bool:
    """Whether it is short, has no loop inside it, and ends only at a test after each turn."""
    test = loop.body[-1] if loop.body else None
    if not isinstance(test, If) or test.then or [*map(type, test.otherwise)] != [Exit]:
        return False
    is_short = sum(1 for _ in steps(loop.body)) <= MOST_STEPS
    return loop.trips >= FEWEST_TURNS and is_short and _goes_on(loop.body[:-1])


def _goes_on(code: Code) -> bool:
    if any(isinstance(statement, (Exit, Loop)) for statement in code):
        return False
    return all(_goes_on(inner) for statement in code for inner in bodies(statement))


def _parked(like: Operand, memory: Memory) -> Var:
    value = Var(like.type)
    value.low, value.high = like.low, like.high
    memory.varying.add(value)
    memory.parked[value] = memory.reserve(16)
    return value


def _park(value: Operand, place: Var) -> Step:
    return Step("park", None, (value, place))


def _postpone_increases(loop: Loop, memory: Memory) -> Code:
    """Counts each winner a turn late. Gives the code that must go before the loop.

    A processor may hold back every load until all earlier stores have their addresses. So this
    gains nothing where other stores are scattered too.
    """
    others = [step for step in steps(loop.body) if step.op != "increase"]
    if any(step.target is None and is_scattered(step, memory.varying) for step in others):
        return []
    before: Code = []
    for step in loop.body[:]:
        if not (isinstance(step, Step) and step.op == "increase"):
            continue
        address, amount = step.args
        if isinstance(amount, Const) and all(other.array is not step.array for other in others):
            waiting = _parked(address, memory)
            before.append(_park(integer(memory.reserve(CACHE_LINE) - step.offset), waiting))
            step.args = waiting, amount
            loop.body.insert(loop.body.index(step) + 1, _park(address, waiting))
            bodies(loop.body[-1])[1].insert(0, step)
    return before


def _roll_ahead(loop: Loop, memory: Memory) -> Code:
    """Rolls the dice a turn early, if they choose an address. Gives the first turn's rolls."""
    *turn, test = loop.body
    assert isinstance(test, If)
    counting = _counting(turn, test.test)
    if not counting:
        return []
    early = _self_contained([each for each in turn if each not in counting], loop, memory)
    late = [each for each in turn if each not in early and each not in counting]
    needed = {arg for step in steps(late) for arg in step.args}
    passed = [step.target for step in early if step.target in needed]
    addresses = {step.args[0] for step in steps(late) if step.array}
    if addresses.isdisjoint(passed) or len(passed) > MOST_PASSED_ON:
        return []

    places: dict[Operand | None, Var] = {value: _parked(value, memory) for value in passed if value}
    for step in steps(late):
        step.args = tuple(places.get(arg, arg) for arg in step.args)
    loop.body = [*counting, If(test.test, [], late + test.otherwise)]
    rolls: Code = []
    done = 0
    for step in early:
        loop.body.append(step)
        rolls.append(step)
        if step.target and (place := places.get(step.target)):
            end = max(done, _last_to_follow(place, late) + 1)
            rolls.append(_park(step.target, place))
            loop.body += [*late[done:end], rolls[-1]]
            done = end
    loop.body += late[done:]
    return rolls


def _last_to_follow(value: Operand, code: Code) -> int:
    """The place of the last statement that depends on this value."""
    following: set[Operand | None] = {value}
    last = 0
    for place, statement in enumerate(code):
        for step in steps([statement]):
            if not following.isdisjoint(step.args):
                following.add(step.target)
                last = place
    return last


def _counting(turn: Code, test: Operand) -> list[Step]:
    """The steps that decide whether another turn follows, if they can all come first."""
    wanted, found = {test}, []
    for statement in reversed(turn):
        if not wanted.isdisjoint(written([statement])):
            return []
        if isinstance(statement, Step) and statement.target in wanted:
            found.append(statement)
            wanted.update(statement.args)
    return [] if any(step.array for step in found) else found[::-1]


def _self_contained(turn: Code, loop: Loop, memory: Memory) -> list[Step]:
    """The arithmetic that needs nothing from the other steps, and changes nothing they use."""
    own = [
        step
        for step in turn
        if isinstance(step, Step) and not step.array and step.target in memory.varying
        if step.target and step.target.type != "float"
    ]
    while True:
        others = set(steps(loop.body)).difference(own)
        made = {step.target for step in others}
        used = {arg for step in others for arg in step.args if isinstance(arg, Var) and arg.mutable}
        shared = made | used
        kept = [step for step in own if made.isdisjoint(step.args) and step.target not in shared]
        if kept == own:
            return own
        own = kept
