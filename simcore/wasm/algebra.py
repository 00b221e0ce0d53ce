"""What is known of an int's range, and the rewrites that make a step cheaper or needless."""

from collections.abc import Callable
from functools import partial, reduce
from math import frexp

from simcore.wasm.ir import (
    FALSE,
    HIGHEST,
    LOWEST,
    ONE,
    TRUE,
    ZERO,
    Array,
    Const,
    Operand,
    Var,
    integer,
)

Make = Callable[..., Operand]  # make(op, *args) gives the result of a step, itself simplified
ANY = LOWEST, HIGHEST
COMMUTATIVE = {"add", "mul", "mul_high", "and", "or", "xor", "min", "max", "eq", "ne"}
LONGEST_SUM = 24  # terms, among which a common factor is looked for


def bounds(op: str, args: tuple[Operand, ...]) -> tuple[int, int]:
    """The least and the most that a step which gives an int can give."""
    if op == "bit":
        return 0, 1
    if len(args) < 2:
        return ANY
    a, b = args[-2:]
    low, high = ANY
    if op == "add":
        low, high = a.low + b.low, a.high + b.high
    elif op == "sub":
        low, high = a.low - b.high, a.high - b.low
    elif op == "mul":
        corners = a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high
        low, high = min(corners), max(corners)
    elif op == "select":
        low, high = min(a.low, b.low), max(a.high, b.high)
    elif op == "min":
        low, high = min(a.low, b.low), min(a.high, b.high)
    elif op == "max":
        low, high = max(a.low, b.low), max(a.high, b.high)
    elif op in ("and", "min_u", "mul_high") and (a.low >= 0 or b.low >= 0):
        low, high = 0, min(each.high for each in (a, b) if each.low >= 0)
        high = max(high - 1, 0) if op == "mul_high" else high
    elif op in ("shl", "shr", "shr_u") and isinstance(b, Const) and 0 < b.low < 32:
        if op == "shl":
            low, high = a.low << b.low, a.high << b.low
        elif op == "shr" or a.low >= 0:
            low, high = a.low >> b.low, a.high >> b.low
        else:
            low, high = 0, 0xFFFF_FFFF >> b.low
    return (low, high) if low >= LOWEST and high <= HIGHEST else ANY


def made_by(op: str, value: Operand) -> tuple[Operand, ...]:
    """The arguments of the step that gave this value, if it was an `op`."""
    if isinstance(value, Var) and value.step and value.step.op == op:
        return value.step.args
    return ()


def either(array: Array, index: Operand) -> tuple[Operand, ...]:
    """The test and the two constants that it chooses this index from, if that is how it came."""
    choice = made_by("select", index)
    is_fixed = all(isinstance(at, Const) and 0 <= at.low < len(array.values) for at in choice[1:])
    return choice if is_fixed else ()


def rewrite(make: Make, op: str, args: tuple[Operand, ...]) -> Operand | None:
    """A better way to the same result, if one is known."""
    if op == "select":
        return _select(make, *args)
    if op == "not":
        return next(iter(made_by("not", args[0])), None)
    if len(args) != 2:
        return None
    a, b = args
    if a.type == "float":
        return _float(make, op, a, b)
    if op in COMMUTATIVE and isinstance(a, Const):
        return make(op, b, a)
    if op in ("eq", "ne", "lt", "le"):
        return _comparison(make, op, a, b)
    if isinstance(b, Const):
        return _logic(op, a, b) if b.type == "bool" else _with_constant(make, op, a, b)
    if op == "add":  # Constants move outwards, where they meet and merge.
        for term in a, b:
            if (inner := made_by("add", term)) and isinstance(inner[1], Const):
                rest = make("add", inner[0], b) if term is a else make("add", a, inner[0])
                return make("add", rest, inner[1])
        for term, other in (a, b), (b, a):  # SIMD takes a truth from a sum in one step.
            if made_by("select", term)[1:] == (ZERO, ONE):
                return make("add", make("sub", other, make("bit", made_by("select", term)[0])), ONE)
        if made_by("mul", b):
            return _factored(make, a, b)
    if op == "sub" and (inner := made_by("add", a)) and isinstance(inner[1], Const):
        return make("add", make("sub", inner[0], b), inner[1])
    if op == "mul":
        for factor, other in (a, b), (b, a):
            if test := made_by("bit", factor):
                return make("select", test[0], other, ZERO)
    return None


def _factored(make: Make, total: Operand, product: Operand) -> Operand | None:
    """Adds a product to an earlier term with the same factor: two games against one player."""
    factor, shared = made_by("mul", product)
    later: list[Operand] = []
    for _ in range(LONGEST_SUM):
        *earlier, term = made_by("add", total) or (total,)
        if made_by("mul", term)[1:] == (shared,):
            merged = make("mul", make("add", made_by("mul", term)[0], factor), shared)
            return reduce(partial(make, "add"), [*earlier, merged, *reversed(later)])
        if not earlier:
            break
        total = earlier[0]
        later.append(term)
    return None


def _float(make: Make, op: str, a: Operand, b: Operand) -> Operand | None:
    """Only what changes no bit: dividing by a power of two is multiplying by its inverse."""
    if op == "fdiv" and isinstance(b, Const) and frexp(b.value)[0] == 0.5 and 1 <= b.value <= 2**64:
        return make("fmul", a, Const("float", 1 / b.value))
    return a if op == "fmul" and b == Const("float", 1.0) else None


def _logic(op: str, a: Operand, b: Const) -> Operand | None:
    if op == "xor":
        return None if b.value else a
    return a if b.value == (op == "and") else b


def _with_constant(make: Make, op: str, a: Operand, b: Const) -> Operand | None:
    value = b.low
    if op == "divide":
        return _quotient(make, a, value)
    if op == "sub":
        return make("add", a, integer(-value))
    if value == 0 and op in ("add", "or", "xor", "shl", "shr", "shr_u"):
        return a
    if value == 0 and op in ("mul", "mul_high", "and"):
        return ZERO
    if op == "and" and value == -1:
        return a
    if op == "add" and (inner := made_by("add", a)) and isinstance(inner[1], Const):
        return make("add", inner[0], integer(inner[1].low + value))
    if op == "mul" and (inner := made_by("mul", a)) and isinstance(inner[1], Const):
        return make("mul", inner[0], integer(inner[1].low * value))
    if op == "mul" and (inner := made_by("add", a)) and isinstance(inner[1], Const):
        return make("add", make("mul", inner[0], b), integer(inner[1].low * value))
    if value > 0 and value & (value - 1) == 0:
        if op == "mul":
            return make("shl", a, integer(value.bit_length() - 1))
        if op == "mul_high" and value > 1:
            return make("shr_u", a, integer(33 - value.bit_length()))
    if op in ("min", "min_u") and a.high <= value and (op == "min" or a.low >= 0):
        return a
    return a if op == "max" and a.low >= value else None


def _quotient(make: Make, dividend: Operand, divisor: int) -> Operand:
    """Multiply by the reciprocal, rounded up (Granlund and Montgomery, 1994)."""
    bits = divisor.bit_length()
    places = dividend.high.bit_length() + bits
    reciprocal = 2**places // divisor + 1
    if dividend.low >= 0 and places < 32 and dividend.high * reciprocal <= HIGHEST:
        return make("shr", make("mul", dividend, integer(reciprocal)), integer(places))
    product = make("mul_high", dividend, integer(2 ** (31 + bits) // divisor + 1))
    return make("shr_u", product, integer(bits - 1))


def _comparison(make: Make, op: str, a: Operand, b: Operand) -> Operand | None:
    if a is b:
        return TRUE if op in ("eq", "le") else FALSE
    if a.high < b.low:
        return FALSE if op == "eq" else TRUE
    if a.low > b.high:
        return TRUE if op == "ne" else FALSE
    if op == "lt" and a.low >= b.high:
        return FALSE
    if op == "le" and a.high <= b.low:
        return TRUE
    if op == "ne" and b == ZERO and (test := made_by("bit", a)):
        return test[0]
    # SIMD on x86 has only == and >. The `not` is most often absorbed by what comes next.
    if op == "ne":
        return make("not", make("eq", a, b))
    return make("not", make("lt", b, a)) if op == "le" else None


def _select(make: Make, test: Operand, yes: Operand, no: Operand) -> Operand | None:
    if isinstance(test, Const):
        return yes if test.value else no
    if yes == no:
        return yes
    if opposite := made_by("not", test):
        return make("select", opposite[0], no, yes)
    if (inner := made_by("select", yes)) and inner[0] is test:
        return make("select", test, inner[1], no)
    if (inner := made_by("select", no)) and inner[0] is test:
        return make("select", test, yes, inner[2])
    if yes.type == "bool":
        if isinstance(yes, Const):
            return make("or", test, no) if yes.value else make("and", make("not", test), no)
        if isinstance(no, Const):
            return make("or", make("not", test), yes) if no.value else make("and", test, yes)
    if made_by("lt", test) in ((yes, no), (no, yes)):
        return make("min" if made_by("lt", test)[0] == yes else "max", yes, no)
    if (yes, no) == (ONE, ZERO):
        return make("bit", test)
    for side, own in enumerate((yes, no)):  # A sum whose first term was chosen by the same test
        total = made_by("add", own)
        if total and (inner := made_by("select", total[0])) and inner[0] is test:
            own = make("add", inner[1 + side], total[1])
            return make("select", test, *((yes, own) if side else (own, no)))
    if (total := made_by("add", yes)) and total[0] is no:
        return make("add", no, make("select", test, total[1], ZERO))
    if (total := made_by("add", no)) and total[0] is yes:
        return make("add", yes, make("select", test, ZERO, total[1]))
    return None
