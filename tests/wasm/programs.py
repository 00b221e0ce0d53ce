"""Writes random rule code that stays in the subset, in its lists and in 32 bits."""

from textwrap import indent

STORED = 1000  # an int that is kept is no larger than about this, either way
LISTS = {"self.items": 5, "self.same_items": 5, "self.middle": 3, "self.part.items": 4}
FIELDS = ["self.count", "self.part.count", "self.same_part.count", "self.other.count"]
FRAME = """\
@dataclass
class Part:
    items: list[int]
    step: int
    count: int = 0

    def bump(self, by=1):
        self.count = (self.count + by * self.step) % 97
        return self.count

    @property
    def doubled(self):
        return 2 * self.count


@dataclass
class Job:
    out: Tally
    dice: Dice
    items: list[int]
    same_items: list[int]
    grid: list[list[int]]
    middle: list[int]
    fixed: tuple[int, ...]
    reals: list[float]
    flags: list[bool]
    marks: list[int]
    part: Part
    same_part: Part
    other: Part
    parts: list[Part]
    setting: int
    count: int = 0
    real: float = 0.0
    word: Word = 0

    def worth(self, outcome):
        return {worths[0]} if outcome == 2 else {worths[1]} if outcome == 1 else {worths[2]}

    def first_below(self, limit):
        while True:
            drawn = self.dice.below(6)
            if drawn < limit:
                return drawn

{helpers}

    def run(self, number):
        self.dice.start(number)
        self.count, self.part.count, self.other.count = 1, number % 7, 3
        self.real, self.word = 0.25, self.dice.word()
        self.part.items[:] = (4, 3, 2, 1)
        self.marks[:] = (0, 0)
        for place in range(5):
            self.items[place] = {first_item}
        for row in range(3):
            self.reals[row], self.flags[row] = row / 4, row == 1
            for column in range(3):
                self.grid[row][column] = row - column
        self.out.add(0, self.helper{last}(self.dice.below(9), 2))
        for place, value in enumerate(self.items):
            self.out.add(place, value, number + 1)
        for row in range(3):
            self.out.add(5, int(self.reals[row] * 4096) + self.flags[row], number + row)
            self.out.add(6, sum(value for value in self.grid[row]), number + row)
        self.out.add(7, self.count + 3 * self.part.count + 5 * self.other.count)
        self.out.add(9, self.part.items[1])
        self.out.add(10, self.marks[0] + 7 * self.marks[1], number + 1)
        self.out.add(8, (self.word >> 8) + int(self.real * 4096))


items, grid = [0] * 5, [[0] * 3 for _ in range(3)]
part, other = Part([0] * 4, 2), Part([9] * 4, 5)
job = Job(
    Tally(12), seeded_dice(7), items, items, grid, grid[1], (2, -7, 0, 11), [0.0] * 3,
    [False] * 3, [0, 0], part, part, other, [part, other], {setting},
)
"""
START = "c, x, flag, w = 0, 0.5, False, self.word\nrow = self.grid[0]"


class Writer:
    def __init__(self, random):
        self.random = random
        self.helpers = 0
        self.names = []
        self.loops = 0

    def pick(self, *choices):
        """One of the choices, called if it is a function."""
        choice = self.random.choice(choices)
        return choice() if callable(choice) else choice

    def program(self):
        helpers = []
        for number in range(self.random.randint(1, 3)):
            self.helpers = number
            self.names = ["a", "b", "c"]
            ending = "return (a + 2 * b + 3 * c + flag + (w >> 24) + int(x * 64) + row[0]) % 999"
            body = indent("\n".join([START, self.block(3), self.block(2), ending]), "    ")
            helpers.append(f"def helper{self.helpers}(self, a, b=3):\n{body}")
        return FRAME.format(
            helpers=indent("\n\n".join(helpers), "    "),
            last=self.helpers,
            first_item=self.pick("self.dice.below(19) - 9", "place"),
            setting=self.pick(0, 1, 5),
            worths=self.pick((2, 1, 0), (3, 1, 0), (-1, 0, 1), (5, 4, 3)),
        )

    def index(self, size):
        return self.pick(
            lambda: self.random.randrange(-size, size),
            lambda: f"({self.number(1)} % {size})",
            f"self.dice.below({size})",
        )

    def cell(self):
        name = self.pick(*LISTS)
        return self.pick(
            lambda: f"{name}[{self.index(LISTS[name])}]",
            lambda: f"self.grid[{self.index(3)}][{self.index(3)}]",
            lambda: f"row[{self.index(3)}]",
        )

    def number(self, depth):
        """An int of at most STORED."""
        if depth <= 0:
            return self.pick(
                lambda: f"({self.random.randint(-9, 9)})",
                *self.names,
                lambda: self.pick(*FIELDS, "self.setting", "self.part.doubled", "flag"),
                lambda: self.pick(
                    "self.dice.below(5)", "self.part.bump()", "self.other.bump(by=2)"
                ),
            )

        def part():
            return self.number(depth - self.random.randint(1, 2))

        def divisor():
            return self.pick(1, 2, 3, 7, 8, 100, -1, -4, -5, lambda: f"({part()} or 3)")

        return self.pick(
            lambda: f"(({part()} {self.pick(*'+-*&|^')} {part()}) % 201 - 100)",
            lambda: f"(({part()} {self.pick(*'+-')} {part()}) // 2)",
            lambda: f"({part()} {self.pick('//', '%')} {divisor()})",
            lambda: f"({part()} >> {self.pick(0, 1, 40, lambda: f'{part()} % 40')})",
            lambda: f"(({part()} << {part()} % 8) % 199)",
            lambda: f"({part()} * {self.test(depth - 1)})",
            lambda: f"({part()} if {self.test(depth - 1)} else {part()})",
            lambda: f"({part()} {self.pick('and', 'or')} {part()})",
            lambda: f"{self.pick('min', 'max')}({part()}, {part()})",
            lambda: f"{self.pick('abs', '-', 'int')}({part()})",
            lambda: f"(~{part()} // 2)",
            lambda: f"{self.pick('int', 'math.floor')}({self.real(depth - 1)})",
            lambda: f"({self.word(depth - 1)} * {part()} >> 32)",
            lambda: f"self.fixed[{self.index(4)}]",
            lambda: f"({part()}, {part()}, 4)[{self.index(3)}]",
            lambda: f"({self.pick('sum', 'min', 'max')}(v ^ {part()} for v in self.items) % 99)",
            lambda: f"sum(1 for r in self.grid for v in r if v > {part()})",
            lambda: self.call(part),
            lambda: f"self.worth({self.test(0)} + {self.test(0)} + {self.pick(0, 0, 1, -1)})",
            lambda: f"self.first_below({self.pick(1, 3)})",
            self.cell,
            self.cell,
            part,
        )

    def call(self, part):
        if not self.helpers or self.loops > 1:
            return part()
        second = self.pick("", lambda: f", b={part()}")
        return f"self.helper{self.random.randrange(self.helpers)}({part()}{second})"

    def real(self, depth):
        """A float of at most STORED."""
        if depth <= 0:
            return self.pick("x", "self.real", "0.1", "self.dice.fraction()", "self.reals[1]")

        def part():
            return self.pick(lambda: self.real(depth - 1), lambda: self.number(depth - 1))

        return self.pick(
            lambda: f"(({part()} {self.pick(*'+-')} {part()}) / 3)",
            lambda: f"max(-99.5, min({part()} * {self.real(depth - 1)}, 99))",
            lambda: f"({part()} / (1 + abs({part()})))",
            lambda: f"math.sqrt(abs({part()}))",
            lambda: f"({self.real(depth - 1)} if {self.test(depth - 1)} else {part()})",
            lambda: f"({self.word(depth - 1)} / 2**30)",
            lambda: f"self.reals[{self.index(3)}]",
        )

    def word(self, depth):
        if depth <= 0:
            return self.pick("w", "self.word", "self.dice.word()")

        def part():
            return self.word(depth - 1)

        return self.pick(
            lambda: f"(({part()} {self.pick(*'+-*')} {part()}) & WORD_MASK)",
            lambda: f"(({part()} * 0x9E3779B9 + {self.number(depth - 1)}) & WORD_MASK)",
            lambda: f"({part()} ^ {part()} >> {self.number(depth - 1)} % 40)",
            lambda: f"(({part()} << {self.number(depth - 1)} % 40) & WORD_MASK)",
            lambda: f"({part()} * {part()} >> 32)",
            part,
        )

    def test(self, depth):
        def sign():
            return self.pick("<", "<=", "==", "!=", ">", ">=")

        def part():
            return self.number(depth - 1)

        if depth <= 0:
            return self.pick("flag", "(self.dice.below(3) == 0)", lambda: f"({part()} {sign()} 1)")
        return self.pick(
            lambda: f"({part()} {sign()} {part()})",
            lambda: f"({part()} {sign()} {part()} {sign()} {part()})",
            lambda: f"({self.real(depth - 1)} {sign()} {part()})",
            lambda: f"({self.word(depth - 1)} {sign()} {self.pick(part, lambda: self.word(0))})",
            lambda: f"({self.test(depth - 1)} {self.pick('and', 'or', '^', '==')} {self.test(0)})",
            lambda: f"(not {part()})",
            lambda: f"({part()} {self.pick('in', 'not in')} {self.pick('(1, a)', 'self.items')})",
            lambda: f"{self.pick('any', 'all')}(v {sign()} {part()} for v in self.items)",
            lambda: f"self.flags[{self.index(3)}]",
            # Only the test keeps this index inside the list.
            "(0 <= a * 99991 < 5 and self.items[a * 99991] > 0)",
            lambda: self.test(0),
        )

    def target(self):
        return self.pick("a", "b", "c", self.cell, lambda: self.pick(*FIELDS))

    def block(self, depth):
        return "\n".join(self.statement(depth) for _ in range(self.random.randint(1, 3)))

    def suite(self, head, depth):
        ending = self.pick("", "", "", self.jump)
        return f"{head}:\n" + indent(f"{self.block(depth - 1)}\n{ending}", "    ")

    def jump(self):
        return self.pick(*["break", "continue"] * self.loops, lambda: f"return {self.number(1)}")

    def loop(self, depth):
        name = f"turn{depth}"
        head = self.pick(
            lambda: f"for {name} in range({self.pick(0, 1, 2, 3, 6, 13)})",
            lambda: f"for {name} in range({self.number(1)} % 3, {self.number(1)} % 6)",
            lambda: (
                f"for {name} in range({self.number(0)} % 7, -1, {self.pick(-1, -2, '-1 - flag')})"
            ),
            f"for {name} in {self.pick('self.items', 'reversed(row)', 'self.fixed')}",
            "for c in range(a % 4)",
            "for part in self.parts",
            "while",
        )
        first = ""
        if head == "while":
            head = f"while {name} < 4 and {self.pick('True', lambda: self.test(1))}"
            first = f"{name} += 1\n"
        elif "parts" in head:
            first = f"{name} = part.bump()\n"
        self.names.append(name)
        self.loops += 1
        body = indent(first + self.block(depth - 1), "    ")
        self.loops -= 1
        self.names.pop()
        return f"{name} = 0\n{head}:\n{body}\nb = (b + {name}) // 2"

    def statement(self, depth):
        simple = [
            lambda: f"{self.target()} = {self.number(2)}",
            lambda: f"{self.target()} {self.pick('%=', '//=')} {self.number(1)} or 5",
            lambda: f"{self.target()}, {self.target()} = {self.target()}, {self.target()}",
            lambda: (
                f"{self.pick('x', 'self.real', f'self.reals[{self.index(3)}]')} = {self.real(2)}"
            ),
            lambda: f"{self.pick('flag', f'self.flags[{self.index(3)}]')} = {self.test(2)}",
            lambda: f"{self.pick('w', 'self.word')} = {self.word(2)}",
            lambda: f"self.out.add({self.index(12)}, {self.number(1)}, {self.pick(1, 'a', 2**30)})",
            lambda: (
                f"if {self.test(1)}: row = self.grid[{self.index(3)}]" if not self.loops else "pass"
            ),
            lambda: f"if {self.test(0)} and c < 9: c += 1",
            lambda: f"self.marks[{self.pick(0, 1)}] {self.pick('=', '+=')} {self.pick(1, 2)}",
            lambda: f"{self.cell()} {self.pick('+=', '-=')} {self.test(0)}",
            lambda: f"self.items[a % 5] = {self.pick(0, 'b')} if {self.test(0)} else {self.cell()}",
            lambda: f"self.items[a % 5] = {self.cell()} if {self.test(0)} else 0",
            lambda: f"if {self.test(1)}: {self.jump()}",
        ]
        nested = [
            lambda: self.suite(f"if {self.test(1)}", depth),
            lambda: self.suite(f"if {self.test(1)}", depth) + "\n" + self.suite("else", depth),
            lambda: self.loop(depth),
        ]
        return self.pick(*simple, *nested * 3 * (depth > 0))
