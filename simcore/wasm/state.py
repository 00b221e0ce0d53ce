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
    roomy,
    type_of,
)


class Lessons:
    """What earlier readings of a job found out: the kind of each thing that they got wrong."""

    def __init__(self) -> None:
        self.kinds: dict[Hashable, Kind] = {}


class ReadAgain(Exception):
    """A field that was taken for a constant is written, or a variable needs a wider kind."""


class State:
    def __init__(self, job: object, lessons: Lessons) -> None:
        self.lessons = lessons
        self.tallies = {id(tally): Array("int", tally.counts) for tally in tallies(job)}
        self.variables: dict[Hashable, tuple[Number, Value]] = {}  # with their starting values
        self._taken_as_constant: set[Hashable] = set()
        self._rows: dict[int, Row | None] = {}
        self._keys: dict[Grid, int] = {}
        self._alive: list[object] = []  # An id names an object only for as long as it lives.
        # The deepest nests go first, so that a row which is also a field is found inside its nest.
        for nest, hint in sorted(_nests(job, "", set()), key=lambda found: -len(shape(found[0]))):
            self.row(nest, hint)

    def field(self, owner: object, name: str) -> Number | None:
        """The variable for a field, unless no rule has yet been seen to write it."""
        key = id(owner), name
        if key not in self.variables and key in self.lessons.kinds:
            kind = self.lessons.kinds[key]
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
        old = self.lessons.kinds.get(key) or _hinted(kind_of(start), str(declared.type))
        kind = self.lessons.kinds[key] = _to_hold(old, value)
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
            self.lessons.kinds[self._keys[grid]] = kind
            raise ReadAgain

    def row(self, value: Value, hint: str = "") -> Row | None:
        """Where a rectangular nest of numbers lies. None for any other value."""
        if isinstance(value, Row):
            return value
        if not isinstance(value, (list, tuple)):
            return None
        if isinstance(value, Made) and any(isinstance(item, (list, tuple)) for item in value):
            return None  # Its lists have their places already.
        if id(value) not in self._rows:
            self._alive.append(value)
            self._rows[id(value)] = None
            self._lay_out(value, hint)
        return self._rows[id(value)]

    def _lay_out(self, nest: Value, hint: str) -> None:
        levels = _levels(nest)
        if levels is None:
            return
        numbers = levels.pop()
        kind = self.lessons.kinds.get(id(nest)) or _hinted(_kind_of_all(numbers), hint)
        grid = Grid(Array("float" if kind == "float" else "int", numbers), kind)
        self._keys[grid] = id(nest)
        self._rows[id(nest)] = Row(grid, 0, nest)
        for level in levels[1:]:
            if any(issubclass(each, list) for each in set(map(type, level))):
                for place, row in enumerate(level):
                    if earlier := self._rows.get(id(row)):
                        earlier.grid.shares_rows = grid.shares_rows = True
                    else:
                        self._rows[id(row)] = Row(grid, place * len(numbers) // len(level), row)


def shape(nest: Value) -> tuple[int, ...]:
    """The length of a nest at each depth, going by its first items."""
    if not isinstance(nest, (list, tuple)):
        return ()
    return (len(nest), *shape(nest[0])) if nest else (0,)


def _levels(nest: Value) -> list[list[Value]] | None:
    """All that lies at each depth of a rectangular nest, down to its numbers."""
    levels = [[nest]]
    while True:
        types = set(map(type, levels[-1]))
        if all(issubclass(each, (int, float)) for each in types):
            return levels
        if not all(issubclass(each, (list, tuple)) for each in types):
            return None
        if len(set(map(len, levels[-1]))) > 1:
            return None
        levels.append(list(chain.from_iterable(levels[-1])))


def _nests(value: Value, hint: str, seen: set[int]) -> Iterator[tuple[Value, str]]:
    """The outermost rectangular nests that a job holds, each with its field's annotation."""
    if id(value) in seen:
        return
    seen.add(id(value))
    if is_dataclass(value):
        for field in fields(value):
            yield from _nests(getattr(value, field.name, None), str(field.type), seen)
    elif isinstance(value, (list, tuple)):
        if _levels(value):
            yield value, hint
        else:
            for item in value:
                yield from _nests(item, hint, seen)


def _kind_of_all(numbers: list[Value]) -> Kind:
    types = set(map(type, numbers))
    if any(issubclass(each, float) for each in types):
        return "float"
    if types == {bool}:
        return "bool"
    low, high = min(numbers, default=0), max(numbers, default=0)
    return common_kind(kind_of(int(low)), kind_of(int(high)))


def _hinted(kind: Kind, annotation: str) -> Kind:
    """A starting value of 0 does not tell an int from a word or a float. The annotation does."""
    if kind == "natural" and ("Word" in annotation or "'word'" in annotation):
        return "word"
    if "float" in annotation and "int" not in annotation:
        return "float"
    return roomy(kind)


def _to_hold(kind: Kind, value: Value) -> Kind:
    kind = roomy(common_kind(kind, kind_of(value)))
    if kind == "wide":
        raise Refused(f"{TOO_WIDE}, and keep it where a Word is declared")
    return kind
