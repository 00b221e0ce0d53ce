"""The job's fields and lists: which are constants, and where the others are kept."""

from collections.abc import Hashable, Iterator
from dataclasses import fields, is_dataclass
from itertools import chain

from simcore.wasm.ir import Array, Var
from simcore.wasm.source import Refused
from simcore.wasm.subset import tallies
from simcore.wasm.values import (
    TOO_WIDE,
    Grid,
    Kind,
    Made,
    Number,
    Row,
    Value,
    common_kind,
    describe,
    is_number,
    kind_of,
    promoted,
    type_of,
)


class InferredKinds(dict[Hashable, Kind]):
    """What earlier readings found out: the kind that a field, list or variable really needs."""

    def __init__(self) -> None:
        self.lists: dict[Hashable, list[Value]] = {}  # those that rule code makes


class ReadAgain(Exception):
    """A field that was taken for a constant is written, or a variable needs a wider kind."""


class State:
    def __init__(self, job: object, inferred: InferredKinds) -> None:
        self.inferred = inferred
        self.tallies = {id(tally): Array("int", tally.counts) for tally in tallies(job)}
        self.variables: dict[Hashable, tuple[Number, Value]] = {}  # with their starting values
        self._taken_as_constant: set[Hashable] = set()
        self._rows: dict[int, Row | None] = {}
        self._keys: dict[Grid, int] = {}
        self._alive: list[object] = []  # An id names an object only for as long as it lives.
        found = list(_rectangular_lists(job, "", set()))
        self._hints = {id(nested): hint for nested, hint in found}
        # The deepest lists go first, so that a row that is also a field is found in its own grid.
        # A flat list can wait until a rule uses it.
        for nested, _ in sorted(found, key=lambda each: -len(shape(each[0]))):
            if len(shape(nested)) > 1:
                self.row(nested)

    def field(self, owner: object, name: str) -> Number | None:
        """The variable for a field, unless no rule has yet been seen to write it."""
        key = id(owner), name
        if key not in self.variables and key in self.inferred:
            kind = self.inferred[key]
            self.variables[key] = Number(Var(type_of(kind), True), kind), getattr(owner, name)
        if key in self.variables:
            return self.variables[key][0]
        self._taken_as_constant.add(key)
        return None

    def field_to_write(self, owner: object, name: str, value: Value) -> Number:
        declared = getattr(owner, "__dataclass_fields__", {}).get(name)
        if declared is None or owner.__dataclass_params__.frozen:  # type: ignore[attr-defined]
            raise Refused(f"`{name}` is not a field of a dataclass that can be changed")
        start = getattr(owner, name)
        if not is_number(start) or not is_number(value):
            culprit = describe(value if is_number(start) else start)
            raise Refused(f"only fields that hold numbers can be set, not one with {culprit}")
        key = id(owner), name
        old = self.inferred.get(key) or _hinted(kind_of(start), str(declared.type))
        kind = self.inferred[key] = _to_hold(old, value)
        if key in self._taken_as_constant or (key in self.variables and kind != old):
            raise ReadAgain
        variable = self.field(owner, name)
        assert variable
        return variable

    def prepare_to_store(self, grid: Grid, value: Value) -> None:
        if grid.shares_rows:
            raise Refused("this list is written to, but one of its rows is in two places")
        kind = _to_hold(grid.kind, value)
        if kind != grid.kind:
            if grid not in self._keys:
                raise Refused("a lookup holds only ints")
            self.inferred[self._keys[grid]] = kind
            raise ReadAgain

    def local_list(self, name: Hashable, sizes: tuple[int, ...]) -> list[Value]:
        """The same one at each reading, so that what was learnt of its kind still holds."""

        def zeros(sizes: tuple[int, ...]) -> Value:
            return [zeros(sizes[1:]) for _ in range(sizes[0])] if sizes else 0

        if (name, sizes) not in self.inferred.lists:
            self.inferred.lists[name, sizes] = zeros(sizes)
        self.row(made := self.inferred.lists[name, sizes])
        return made

    def row(self, value: Value) -> Row | None:
        """Where a rectangular nested list of numbers is kept. None for any other value."""
        if isinstance(value, Row):
            return value
        if not isinstance(value, (list, tuple)):
            return None
        if isinstance(value, Made) and any(isinstance(item, (list, tuple)) for item in value):
            return None  # The lists inside it are already laid out.
        if id(value) not in self._rows:
            self._alive.append(value)
            self._rows[id(value)] = None
            self._lay_out(value, self._hints.get(id(value), ""))
        return self._rows[id(value)]

    def _lay_out(self, nested: Value, hint: str) -> None:
        levels = _levels(nested)
        if levels is None:
            return
        numbers = levels.pop()
        kind = self.inferred.get(id(nested)) or _hinted(_kind_of_all(numbers), hint)
        if id(nested) in self._hints:  # The job's own lists outlive a reading.
            self.inferred[id(nested)] = kind
        grid = Grid(Array("float" if kind == "float" else "int", numbers), kind)
        self._keys[grid] = id(nested)
        self._rows[id(nested)] = Row(grid, 0, nested)
        for level in levels[1:]:
            if any(issubclass(each, list) for each in set(map(type, level))):
                for place, row in enumerate(level):
                    if earlier := self._rows.get(id(row)):
                        earlier.grid.shares_rows = grid.shares_rows = True
                    else:
                        self._rows[id(row)] = Row(grid, place * len(numbers) // len(level), row)


def shape(nested: Value) -> tuple[int, ...]:
    """The length of a nested list at each depth, going by its first items."""
    if not isinstance(nested, (list, tuple)):
        return ()
    return (len(nested), *shape(nested[0])) if nested else (0,)


def _levels(nested: Value) -> list[list[Value]] | None:
    """The items at each depth, down to the numbers. None unless the list is rectangular."""
    levels = [[nested]]
    while True:
        if _total(levels[-1]) is not None:
            return levels
        types = set(map(type, levels[-1]))
        if not all(issubclass(each, (list, tuple)) for each in types):
            return None
        if len(set(map(len, levels[-1]))) > 1:
            return None
        is_one = len(levels[-1]) == 1  # A long flat list is not worth copying.
        levels.append(levels[-1][0] if is_one else list(chain.from_iterable(levels[-1])))


def _rectangular_lists(value: Value, hint: str, seen: set[int]) -> Iterator[tuple[Value, str]]:
    """The outermost rectangular lists that a job holds, each with its field's annotation."""
    if id(value) in seen:
        return
    seen.add(id(value))
    if is_dataclass(value):
        for field in fields(value):
            yield from _rectangular_lists(getattr(value, field.name, None), str(field.type), seen)
    elif isinstance(value, (list, tuple)):
        if (value and isinstance(value[0], (int, float))) or _levels(value):
            yield value, hint
        else:
            for item in value:
                yield from _rectangular_lists(item, hint, seen)


def _total(items: list[Value]) -> float | None:
    """None unless all are numbers. Adding up is the quickest way through half a million."""
    try:
        total = sum(items)
    except TypeError:
        return None
    return total if isinstance(total, (int, float)) else None


def _kind_of_all(numbers: list[Value]) -> Kind:
    if isinstance(_total(numbers), float):
        return "float"
    if numbers and all(isinstance(number, bool) for number in numbers):
        return "bool"
    distinct = set(numbers) if any(numbers) else {0}
    return common_kind(kind_of(int(min(distinct))), kind_of(int(max(distinct))))


def _hinted(kind: Kind, annotation: str) -> Kind:
    """A starting value of 0 does not tell an int from a word or a float. The annotation does."""
    if kind == "natural" and ("Word" in annotation or "'word'" in annotation):
        return "word"
    if "float" in annotation and "int" not in annotation:
        return "float"
    return promoted(kind)


def _to_hold(kind: Kind, value: Value) -> Kind:
    kind = promoted(common_kind(kind, kind_of(value)))
    if kind == "wide":
        raise Refused(f"{TOO_WIDE}, and keep it where a Word is declared")
    return kind
