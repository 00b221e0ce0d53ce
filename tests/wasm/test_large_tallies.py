"""A large tally counts in bytes, which carry into its counters."""

from simcore.wasm.scalar import FEWEST_COUNTED_IN_BYTES as SIZE
from tests.wasm.engines import assert_engines_agree, load

JOB = f"""
@dataclass
class Job:
    before: Tally
    large: Tally
    def run(self, n):
        self.before.add(n % 3)
        self.large.add(0)
        self.large.add({SIZE} - 1 - n % 2)
        self.large.add({SIZE} - 1, 3)
        if n % 5 == 0:
            for at in range(n % 7):
                self.large.add(n % 3 + at + 1)
job = Job(Tally(3), Tally({SIZE}))
"""


def test_counts_are_exact_past_a_byte_in_each_batch():
    counts = assert_engines_agree(load(JOB), batches=((0, 2_003), (7, 3), (50, 256)))
    assert (counts[3], counts[-2], counts[-1]) == (2_003, 1_001, 1_002 + 3 * 2_003)
