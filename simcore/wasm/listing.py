"""Lists beforehand whatever follows from one small number, where each lane must load anyway.

A conker game draws one of 90 tickets. The two players' addresses and their threshold all follow
from it, and can be loaded from one row of a table.
"""

from simcore.wasm.addresses import is_scattered
from simcore.wasm.ir import (
    Array,
    Code,
    Const,
    Operand,
    Place,
    Step,
    Var,
    integer,
    uses_in,
    with_each_stretch,
    written,
)
from simcore.wasm.memory import Memory
from simcore.wasm.operations import fold

MOST_ROWS = 256  # each of which is worked out in Python
FEWEST_STEPS_SAVED = 6
ROW_ITEMS = 4  # so that a row is one vector


def with_tables(code: Code, memory: Memory) -> Code:
    """For code `with_addresses`. The steps that the tables replace are left for `prune`."""
    changing, uses = written(code), uses_in(code)

    def rewrite(stretch: list[Step]) -> Code:
        new: Code = []
        for step in stretch:
            new.append(step)
            if step.target and _is_ticket(step):
                new += _table(step.target, stretch, uses, changing, memory)
        return new

    return with_each_stretch(code, rewrite)


def _is_ticket(step: Step) -> bool:
    """A draw from a few numbers, which even a lane that is off cannot stray from."""
    count = step.args[-1]
    return step.op == "mul_high" and isinstance(count, Const) and 0 < count.low <= MOST_ROWS


def _table(
    ticket: Var,
    stretch: list[Step],
    uses: dict[Operand, list[Step]],
    changing: set[Place],
    memory: Memory,
) -> Code:
    """Turns the results that other steps need into loads, and gives the step that finds the row."""
    chain = _following(ticket, stretch, changing)
    results = [
        step for value, step in chain.items() if any(u.target not in chain for u in uses[value])
    ]
    loads = any(is_scattered(step, memory.varying) for step in chain.values())
    fits = len(results) <= ROW_ITEMS and all(r.target and r.target.type == "int" for r in results)
    if not (loads and fits and len(chain) - len(results) >= FEWEST_STEPS_SAVED):
        return []
    values: list[float] = []
    for number in range(ticket.high + 1):
        known: dict[Operand, Const] = {ticket: integer(number)}
        for value, step in chain.items():
            args = tuple(arg if isinstance(arg, Const) else known[arg] for arg in step.args)
            known[value] = _result(step, args, memory)
        row = [known[step.target].low for step in results if step.target]
        values += row + [0] * (ROW_ITEMS - len(row))
    table, address = Array("int", values), Var("int")
    memory.varying.add(address)
    for place, step in enumerate(results):
        step.op, step.args, step.array = "load", (address,), table
        step.offset = memory.start(table) + 4 * place
    address.step = Step("shl", address, (ticket, integer((4 * ROW_ITEMS).bit_length() - 1)))
    return [address.step]


def _following(ticket: Var, stretch: list[Step], changing: set[Place]) -> dict[Operand, Step]:
    """The values that depend on nothing but the ticket, each with its step."""
    chain: dict[Operand, Step] = {}
    for step in stretch:
        if step.target is None or step.target.mutable or step.op in ("copy", "any"):
            continue
        if step.array and (step.array in changing or not step.array.known):
            continue
        follows = [arg is ticket or arg in chain for arg in step.args if isinstance(arg, Var)]
        if follows and all(follows) and step.target.type != "float":
            chain[step.target] = step
    return chain


def _result(step: Step, args: tuple[Const, ...], memory: Memory) -> Const:
    if step.array:
        place = (args[0].low + step.offset - memory.start(step.array)) // 4
        return integer(int(step.array.values[place]) if 0 <= place < len(step.array.values) else 0)
    if step.op == "select":
        return args[1] if args[0].value else args[2]
    result = fold(step.op, args)
    assert result is not None
    return result
