"""Folds constants, reuses earlier results and unrolls short loops, in one walk from the top."""

from collections.abc import Callable, Hashable
from operator import eq

from simcore.wasm.algebra import COMMUTATIVE, bounds, either, made_by, rewrite
from simcore.wasm.cases import Cases, cases_of, shortcut
from simcore.wasm.ir import (
    ZERO,
    Array,
    Block,
    Code,
    Const,
    Exit,
    For,
    If,
    Loop,
    Operand,
    Place,
    Statement,
    Step,
    Var,
    always_leaves,
    bodies,
    copy,
    integer,
    written,
)
from simcore.wasm.loops import (
    DOUBLED_STEPS,
    as_loop,
    is_plain,
    is_short,
    partly_unrolled,
    size,
)
from simcore.wasm.operations import fold, result_type
from simcore.wasm.splitting import split


def simplify(code: Code, unroll: bool, thorough: bool = False) -> Code:
    """With `unroll`, no `For` is left. Without, all are, until their sizes are better known."""
    simplifier = Simplifier(written(code), unroll, thorough)
    simplifier.walk(code)
    return simplifier.code


class Simplifier:
    def __init__(self, changing: set[Place], unroll: bool, thorough: bool) -> None:
        self.unroll, self.thorough = unroll, thorough
        self.changing = changing
        self.code: Code = []
        self.depth = 0  # how many loops, that stay loops, are around this code
        self.renamed: dict[Operand, Operand] = {}
        self.blocks: dict[Block, Block] = {}
        self.exits: dict[Block, int] = {}
        # Results that are at hand on every path to here. What is read from a place is filed under
        # the place's version, so that a write forgets it.
        self.at_hand: dict[Hashable, Operand] = {}
        self.versions: dict[Hashable, int] = {}
        self.cases: dict[Operand, Cases] = {}
        self.ranges: dict[Array, tuple[int, int]] = {}
        self.counting: set[Array] = set()  # those that hold 0, 1, 2 and so on

    def walk(self, code: Code) -> None:
        for statement in code:
            if isinstance(statement, Step):
                self.step(statement)
                continue
            self.control(statement)
            if always_leaves(self.code):
                return

    def apart(self, write: Callable[[], None]) -> Code:
        """Code that may be skipped, so that nothing after it can count on its results."""
        outer = self.code, self.at_hand
        self.code, self.at_hand = [], dict(self.at_hand)
        write()
        inner = self.code
        self.code, self.at_hand = outer
        return inner

    def make(self, op: str, *args: Operand) -> Operand:
        key = op, args
        result = self.at_hand.get(key) or fold(op, args) or rewrite(self.make, op, args)
        self.at_hand[key] = result = result or self.work_out(op, args)
        return result

    def work_out(self, op: str, args: tuple[Operand, ...]) -> Operand:
        cases = None if op == "any" else cases_of(op, args, self.cases)
        if cases and (direct := shortcut(self.make, op, args, cases)):
            return direct
        result = Var(result_type(op, args))
        if result.type == "int":
            result.low, result.high = bounds(op, args)
            if result.low == result.high:
                return integer(result.low)
        self.define(op, args, result)
        if op in COMMUTATIVE:
            self.at_hand[op, args[::-1]] = result
        if cases:
            self.cases[result] = cases
        return result

    def define(
        self, op: str, args: tuple[Operand, ...], target: Var, array: Array | None = None
    ) -> Var:
        target.step = Step(op, target, args, array)
        self.code.append(target.step)
        return target

    def forget(self, place: Hashable) -> int:
        self.versions[place] = version = self.versions.get(place, 0) + 1
        return version

    def item(self, array: Array, index: Operand) -> Hashable:
        """What an item is filed under. A store at one constant index leaves the others at hand."""
        touched = array, index if isinstance(index, Const) else None
        return array, self.versions.get(array, 0), self.versions.get(touched, 0), index

    def store(self, array: Array, index: Operand, value: Operand) -> None:
        if choice := either(array, index):
            test, yes, no = choice
            self.store(array, yes, self.make("select", test, value, self.load(array, yes)))
            self.store(array, no, self.make("select", test, self.load(array, no), value))
            return
        self.code.append(Step("store", None, (index, value), array))
        for place in ((array, index), (array, None)) if isinstance(index, Const) else (array,):
            self.forget(place)
        self.at_hand[self.item(array, index)] = value

    def step(self, step: Step) -> None:
        args = tuple([self.renamed.get(arg, arg) for arg in step.args])
        target, array = step.target, step.array
        if step.op == "store" and array:
            self.store(array, *args)
        elif target is None:
            if step.op != "tally" or ZERO not in args[1:]:
                self.code.append(Step(step.op, None, args, array))
        elif target.mutable:
            self.code.append(copy(target, args[0]))
            self.at_hand[target, self.forget(target)] = args[0]
        elif array:
            self.renamed[target] = self.load(array, args[0])
        elif step.op == "copy":
            self.renamed[target] = self.fetch(args[0])
        else:
            self.renamed[target] = self.make(step.op, *args)

    def fetch(self, source: Operand) -> Operand:
        if isinstance(source, Const) or not source.mutable:
            return source
        key = source, self.versions.get(source, 0)
        if key not in self.at_hand:
            self.at_hand[key] = value = self.define("copy", (source,), Var(source.type))
            value.low, value.high = source.low, source.high
        return self.at_hand[key]

    def load(self, array: Array, index: Operand) -> Operand:
        fixed = array.known and array not in self.changing
        if fixed and isinstance(index, Const) and 0 <= index.low < len(array.values):
            value = array.values[index.low]
            return integer(int(value)) if array.type == "int" else Const("float", float(value))
        if fixed and array.type == "int" and array not in self.ranges:
            signed = [integer(int(value)).low for value in array.distinct]
            self.ranges[array] = min(signed), max(signed)
            if all(map(eq, array.values, range(len(array.values)))):
                self.counting.add(array)
        if array in self.ranges and len(set(self.ranges[array])) == 1:
            return integer(self.ranges[array][0])
        if array in self.counting:
            return index
        if choice := either(array, index):
            return self.make("select", choice[0], *(self.load(array, at) for at in choice[1:]))
        key = self.item(array, index)
        if key not in self.at_hand:
            self.at_hand[key] = loaded = self.define("load", (index,), Var(array.type), array)
            loaded.low, loaded.high = self.ranges.get(array, (loaded.low, loaded.high))
        return self.at_hand[key]

    def control(self, statement: Statement) -> None:
        match statement:
            case If():
                self.branch(statement)
            case Block():
                self.block(statement)
            case Exit():
                block = self.blocks[statement.block]
                self.exits[block] += 1
                self.code.append(Exit(block))
            case Loop():
                self.loop(statement)
            case For():
                self.count(statement)

    def loop(self, loop: Loop) -> None:
        """A `while` is no loop if its test is known to fail at once: a replay, with no draws."""
        for statement in loop.body:
            if isinstance(statement, Step) and statement.target and not statement.target.mutable:
                self.step(statement)
                continue
            test = self.renamed.get(statement.test) if isinstance(statement, If) else None
            if isinstance(statement, If) and isinstance(test, Const):
                side = statement.then if test.value else statement.otherwise
                if side and isinstance(side[-1], Exit):
                    self.walk(side)
                    return
            break
        self.code.append(Loop(self.repeated(loop.body), loop.trips))

    def repeated(self, body: Code) -> Code:
        for place in written(body):
            self.forget(place)
        self.depth += 1
        code = self.apart(lambda: self.walk(body))
        self.depth -= 1
        return code

    def branch(self, statement: If) -> None:
        test = self.renamed.get(statement.test, statement.test)
        then, otherwise = statement.then, statement.otherwise
        if isinstance(test, Const):
            self.walk(then if test.value else otherwise)
            return
        if opposite := made_by("not", test):
            test, then, otherwise = opposite[0], otherwise, then
        sides = self.apart(lambda: self.walk(then)), self.apart(lambda: self.walk(otherwise))
        self.code.append(If(test, *sides))

    def block(self, old: Block) -> None:
        self.blocks[old] = block = Block([])
        self.exits[block] = 0
        outer, at_hand = self.code, dict(self.at_hand)
        self.code = block.body
        self.walk(old.body)
        self.code = outer
        last = block.body[-1] if block.body else None
        if self.exits[block] > (isinstance(last, Exit) and last.block is block):
            self.at_hand = at_hand
        if self.exits[block]:
            self.untangle(block.body, block)
        self.code += [block] if self.exits[block] else block.body

    def untangle(self, code: Code, block: Block) -> None:
        """Turn `if a: return` followed by more into `if a: ... else: more`, which needs no exit."""
        for place, statement in enumerate(code[:-1]):
            if isinstance(statement, If):
                sides = statement.then, statement.otherwise
                for side, other in sides, sides[::-1]:
                    if side and isinstance(side[-1], Exit) and side[-1].block is block:
                        other += code[place + 1 :]
                        del code[place + 1 :]
                if len(code) == place + 1:
                    break
        last = code[-1] if code else None
        if isinstance(last, Exit) and last.block is block:
            code.pop()
            self.exits[block] -= 1
            self.untangle(code, block)
        elif isinstance(last, (If, Block)):
            for inner in bodies(last):
                self.untangle(inner, block)

    def count(self, loop: For) -> None:
        count = self.renamed.get(loop.count, loop.count)
        if count.high <= 0:
            return
        if not self.unroll:
            self.renamed[loop.counter] = counter = Var("int")
            counter.low, counter.high = 0, count.high - 1
            self.code.append(For(counter, count, self.repeated(loop.body)))
            return
        if isinstance(count, Const) and (
            is_short(loop, count.low)
            or (self.thorough and is_plain(loop, count.low, self.depth > 0))
        ):
            for turn in range(count.low):
                self.renamed[loop.counter] = integer(turn)
                self.walk(loop.body)
                if always_leaves(self.code):
                    return
            return
        if isinstance(count, Const) and (parts := split(loop, count.low, self.changing)):
            self.walk(parts)
        elif isinstance(count, Const) and size(loop.body) <= DOUBLED_STEPS:
            self.walk(partly_unrolled(loop, count.low))
        else:
            self.walk(as_loop(loop, count))
