"""Tables that a module fills for itself."""

import pytest

from simcore.wasm.compile import compile_job
from simcore.wasm.source import Refused
from tests.wasm.engines import assert_engines_agree, load

JOB = """
@dataclass
class Job:
    out: Tally
    scale: list[float]
    def __post_init__(self):
        self.powers = Lookup(self.fill, {rows}, 7)
        self.other = Lookup(self.fill, {rows}, 7)
    def fill(self, number, row):
        for at in range(len(row)):
            row[at] = {item}
    def run(self, n):
        row = self.powers.row(n * 37 % {rows})
        self.out.add(0, row[0] + 2 * row[1] + 3 * row[2] + 5 * row[3] + 7 * row[6])
        if n % 3 == 0:
            for at in range(6):
                self.out.add(1, row[at + 1], times=at)
        self.out.add(2, self.powers.row({rows} - 1)[n % 7] + self.powers.row(0)[2] * n)
job = Job(Tally(3), [0.5, 1.25])
"""
ITEM = "int((number - 9) * self.scale[at % 2]) * (at + 1)"


@pytest.mark.parametrize("rows", [5, 5_000, 50_000, 50_003])
def test_a_lookup_holds_what_python_fills_in(rows):
    assert all(assert_engines_agree(load(JOB.format(rows=rows, item=ITEM))))


def test_a_large_lookup_is_neither_filled_by_python_nor_part_of_the_module():
    job = load(JOB.format(rows=50_000, item=ITEM))
    assert len(compile_job(job).code) < 10_000
    assert not job.powers._remembered


@pytest.mark.parametrize(
    ("item", "why"), [("number / 2", "only ints"), ("self.other.row(0)[0]", "from another")]
)
def test_what_a_lookup_cannot_hold_is_refused(item, why):
    with pytest.raises(Refused, match=why):
        compile_job(load(JOB.format(rows=50_000, item=item)))
